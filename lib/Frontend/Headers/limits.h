// C's <limits.h>. Every kernel has its macros already.
