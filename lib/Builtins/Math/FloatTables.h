// The tables of Float.cl that the GPUs' own functions use too.

#ifndef OCLC_BUILTINS_MATH_FLOATTABLES_H
#define OCLC_BUILTINS_MATH_FLOATTABLES_H

// Constants as sums of ever smaller terms, positive in Pi and Log10Of2.
static constant float Pi[] = {3.1415925f, 1.5099579e-07f, 1.0780606e-14f};
static constant float Ln2[] = {0.6931472f, -1.9046542e-09f};
static constant float Log10Of2[] = {0.30102998f, 1.5481334e-08f};
static constant float Log2OfE[] = {1.442695f, 1.925963e-08f};

// (ln(1 + f) - f) / f^2, 1 + f in [3/4, 3/2]: 2^-27.6
static constant float Log1p[] = {-0.5f,        0.33333448f,  -0.25000095f,
                                 0.19990923f,  -0.16647385f, 0.14477733f,
                                 -0.13159958f, 0.10464103f,  -0.04509911f};

#endif
