#include <stdio.h>
#include <stdlib.h>

#define EXPECT(holds)                                                          \
  ((holds) ? (void)0                                                           \
           : (fprintf(stderr, "line %d: %s\n", __LINE__, #holds), exit(1)))
#define RANGE(...) (&(oclc_range){__VA_ARGS__})
