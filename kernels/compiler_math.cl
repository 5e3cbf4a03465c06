// The search for a float function's worst argument.

// How far `result` is from `exact`, in units that grow as an ulp does.
double errorOf(float result, double exact) {
  double binade = as_double(as_ulong(exact) & 0x7ff0000000000000);
  double error = fabs(result - exact) / fmax(binade, 0x1p-126);
  bool same = as_uint(result) == as_uint((float)exact) && (isinf(result) || result == 0);
  if (same || (isnan(result) && isnan(exact)))
    return 0;
  return isnan(error) || signbit(result) != signbit(exact) ? INFINITY : error;
}

// Of the floats whose top 16 bits are BLOCK, stores the one for which FUNCTION
// is furthest from its double overload, and the result there.
#define FIND_WORST(FUNCTION, BLOCK, ARGUMENT, RESULT)                          \
  double worst = -1;                                                           \
  float worstX, worstY;                                                        \
  for (uint low = 0; low < 1 << 16; low++) {                                   \
    float x = as_float((uint)BLOCK << 16 | low), y = FUNCTION(x);              \
    double error = errorOf(y, FUNCTION((double)x));                            \
    if (error > worst)                                                         \
      worst = error, worstX = x, worstY = y;                                   \
  }                                                                            \
  *ARGUMENT = worstX, *RESULT = worstY
