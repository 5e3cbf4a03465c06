// C's <float.h>. Every kernel has its macros already.
