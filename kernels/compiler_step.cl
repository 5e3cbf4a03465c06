// step(edge, x) with a vector edge (step) and with a scalar edge (stepf).

#define STEP(NAME, EDGE, T)                                                    \
  kernel void compiler_##NAME##_##T(global const EDGE *edge,                   \
                                    global const T *x, global T *result) {     \
    size_t i = get_global_id(0);                                               \
    result[i] = step(edge[i], x[i]);                                           \
  }

#define BOTH_FORMS(SCALAR, T) STEP(step, T, T) STEP(stepf, SCALAR, T)

BOTH_FORMS(float, float)
BOTH_FORMS(float, float2)
BOTH_FORMS(float, float3)
BOTH_FORMS(float, float4)
BOTH_FORMS(float, float8)
BOTH_FORMS(float, float16)
