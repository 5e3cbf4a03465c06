// Blurs a binary PPM image, with no OpenCL at run time:
//
//   oclc --target=native --standalone blur.cl -o blur.o --header=blur.h
//   cc main.c blur.o -I. -pthread -o blur
//   ./blur 3 < in.ppm > out.ppm

#include "blur.h"

#include <stdio.h>
#include <stdlib.h>

enum { MaxSide = 16384, MaxRadius = 1000 };

static int fail(const char *reason) {
  fprintf(stderr, "blur: %s\n", reason);
  return 1;
}

int main(int argc, char **argv) {
  int radius = argc == 2 ? atoi(argv[1]) : 0;
  if (radius < 1 || radius > MaxRadius)
    return fail("usage: blur RADIUS < in.ppm > out.ppm");
  size_t width, height;
  int levels;
  if (scanf("P6 %zu %zu %d%*c", &width, &height, &levels) != 3 ||
      levels != 255 || width - 1 >= MaxSide || height - 1 >= MaxSide)
    return fail("the input is no binary PPM image of 8 bits without comments");
  size_t size = 3 * width * height;
  uint8_t *in = malloc(size), *out = malloc(size);
  if (!in || !out || fread(in, 1, size, stdin) != size)
    return fail("cannot read the pixels");

  oclc_range range = {.global = {3 * width, height}};
  int status = blur(&range, in, out, radius);
  if (status != 0)
    return fail(oclc_status_text(status));

  printf("P6\n%zu %zu\n255\n", width, height);
  fwrite(out, 1, size, stdout);
  free(in);
  free(out);
  return fclose(stdout) == 0 ? 0 : fail("cannot write the pixels");
}
