// RUN: oclc -Wall -Werror -fsyntax-only %s && oclc -Werror -fsyntax-only --target=spirv32 %s
// RUN: oclc -Werror -fsyntax-only -cl-std=CLC++2021 %s && oclc -Werror -fsyntax-only -cl-std=c++ %s
#include <float.h>
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CHECK(condition) _Static_assert(condition, #condition)
#define CHECK_WIDTH(N)                                                         \
  CHECK(sizeof(int##N##_t) * CHAR_BIT == N && (int##N##_t)-1 < 0);             \
  CHECK((uint##N##_t)-1 == UINT##N##_MAX && UINT##N##_MAX / 2 == INT##N##_MAX); \
  CHECK(INT_LEAST##N##_MIN + INT_FAST##N##_MAX == -1);                         \
  CHECK(sizeof UINT##N##_C(1) == sizeof(+(uint##N##_t)1))
CHECK_WIDTH(8);
CHECK_WIDTH(16);
CHECK_WIDTH(32);
CHECK_WIDTH(64);
CHECK(SIZE_MAX == (size_t)-1 && UINTPTR_MAX / 2 == INTPTR_MAX);

struct Pair { bool flag; uint32_t value; };
CHECK(offsetof(struct Pair, value) == 4 && __bool_true_false_are_defined);

#if UINT64_MAX < INT64_MAX || INT64_MIN > 0
#error the limits must work in the preprocessor
#endif
