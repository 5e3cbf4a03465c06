// How many registers of lanes a kernel gets.
// RUN: oclc --target=x86_64 -mcpu=znver3 --report %s -o %t.bin 2>&1 | FileCheck %s

#define MIX(name, count)                                                       \
  kernel void name(global uint *out) {                                         \
    uint w[count];                                                             \
    _Pragma("unroll") for (int i = 0; i < count; ++i)                          \
      w[i] = get_global_id(0) * (2 * i + 3);                                   \
    _Pragma("unroll") for (int i = 0; i < 96; ++i)                             \
      w[i % count] ^= rotate(w[(i + count - 1) % count], 5U);                  \
    out[get_global_id(0)] = w[95 % count];                                     \
  }

// CHECK-LABEL: kernel few_values
// CHECK-NEXT:  vector width: 16
MIX(few_values, 4)

// CHECK-LABEL: kernel more_values_than_registers
// CHECK-NEXT:  vector width: 8
MIX(more_values_than_registers, 24)

// CHECK-LABEL: kernel chained_gathers
// CHECK-NEXT:  vector width: 32
kernel void chained_gathers(global uint *out, global uint *table, int n) {
  uint x = get_global_id(0);
  for (int i = 0; i < n; ++i)
    x = table[table[x]];
  out[get_global_id(0)] = x;
}

// CHECK-LABEL: kernel free_gathers
// CHECK-NEXT:  vector width: 1{{$}}
kernel void free_gathers(global uint *out, global uint *table, int n) {
  uint x = out[get_global_id(0)], sum = 0;
  for (int i = 0; i < n; ++i)
    sum += table[x * i] * table[x ^ i];
  out[get_global_id(0)] = sum;
}
