// LLVM's lowering of shuffles goes round in circles on some that spread bytes.
// RUN: timeout 60 oclc --target=x86_64 -mcpu=znver5 -fvector-width=64 %s -o %t
// RUN: timeout 60 oclc --target=x86_64 -mcpu=x86-64-v4 -fvector-width=64 %s -o %t
// RUN: timeout 60 oclc --target=x86_64 -mcpu=haswell -fvector-width=32 %s -o %t

#define STRIDE(T, N)                                                           \
  kernel void T##_##N(global T *out, global const int *in,                     \
                      global short *wide) {                                    \
    size_t i = get_global_id(0);                                               \
    out[N * i] = (T)wide[i] ^ (T)(in[i] < 7);                                  \
  }
#define STRIDES(T) STRIDE(T, 2) STRIDE(T, 3) STRIDE(T, 4)
STRIDES(char) STRIDES(short)
