#include <stdio.h>
#include <stdlib.h>

#define EXPECT(holds)                                                          \
  ((holds) ? (void)0                                                           \
           : (fprintf(stderr, "line %d: %s\n", __LINE__, #holds), exit(1)))
#define RANGE(...) (&(oclc_range){__VA_ARGS__})

static inline int countThreads(void) {
  FILE *status = fopen("/proc/self/status", "r");
  char line[256];
  int count = 0;
  while (fgets(line, sizeof line, status))
    sscanf(line, "Threads: %d", &count);
  fclose(status);
  return count;
}
