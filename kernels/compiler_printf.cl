// `one` is 1, which the compiler does not know.

#define PRINTF_TEST(NAME, CALL)                                                \
  kernel void NAME(global int *status, int one) { *status = CALL; }

PRINTF_TEST(compiler_printf_result, printf("%d line\n", one))

kernel void compiler_printf_divergent(global int *status, int one) {
  int i = get_global_id(0);
  for (int k = 0; k < i % 3; k += one)
    if (i % 2)
      printf("%s:%d:%v2hld\n", "odd", i, (int2)(k, i * i));
    else
      printf("even:%d:%d,%ld\n", i, k, (long)i * i);
}
