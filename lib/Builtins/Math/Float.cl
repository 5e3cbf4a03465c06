// The math functions in single precision.
//
// Each table lists, lowest degree first, a minimax polynomial, or the two of a
// minimax quotient, found by the Remez algorithm. Its comment gives the
// function that it stands for, the interval, and the greatest relative error
// that it causes in the result.

#include "Builtins/Generic.h"
#include "Builtins/Math/FloatTables.h"

#define REAL float
#define FRACTION_BITS 23
#define BIAS 127

/// Up to here, the terms of Pi reduce an angle accurately.
static constant float LargestPlainAngle = 0x1p18f;
/// From here on, erf rounds to 1 and erfc to 0.
static constant float ErfLimit = 3.93f, ErfcLimit = 10.1f;

// e^r, |r| <= ln(2)/2; 2^r, |r| <= 1/2: 2^-23.4
static constant float Exp[] = {1.0f,        0.9999997f,   0.49999148f,
                               0.16667654f, 0.041898206f, 0.008289111f};
static constant float Exp2[] = {1.0f,        0.693147f,    0.24022247f,
                                0.05550711f, 0.009671291f, 0.0013269521f};
// 10^r, |r| <= log10(2)/2: 2^-28.0
static constant float Exp10[] = {1.0f, 2.3025851f, 2.6509488f, 2.0346594f, 1.1712933f, 0.541681f, 0.20610975f};
// (e^r - 1 - r) / r^2, |r| <= ln(2)/2: 2^-26.1
static constant float Expm1[] = {0.49999997f, 0.16666546f, 0.04166743f,
                                 0.008366263f, 0.001387103f};
// (sinh r - r) / r^3 and (cosh r - 1) / r^2 in r^2, |r| <= ln(2)/2: 2^-26.2
static constant float Sinh[] = {0.16666543f, 0.008366546f};
static constant float Cosh[] = {0.5f, 0.04166646f, 0.001393543f};

// (ln(1 + f) - f) / f^2, 1 + f in [sqrt(1/2), sqrt(2)]: 2^-25.0
static constant float Log[] = {-0.4999999f,  0.33333945f,  -0.25001764f,
                               0.19962245f,  -0.16570602f, 0.14916503f,
                               -0.14305887f, 0.08736392f};
// 2 (atanh s - s) / (s^3 ln 2) in s^2, |s| <= 0.1716: 2^-30.2
static constant float WideLog2[] = {0.96179825f, 0.5767565f, 0.43090302f};
// (1 / sqrt(1 - e) - 1) / e, e in [-0.033, 0.094]: 2^-25.5
static constant float Rsqrt[] = {0.5000012f, 0.37496248f, 0.31113032f,
                                 0.3158485f};
// The same for |e| <= 2^-13: 2^-27.4
static constant float RsqrtOfEstimate[] = {0.5f};
// cbrt(1 + f), 1 + f in [sqrt(1/2), sqrt(2)]: 2^-10.6
static constant float Cbrt[] = {0.9998908f, 0.33870816f, -0.10747716f};

// (sin r - r) / r^3 in r^2, |r| <= 1.6: 2^-27.0
static constant float Sin[] = {-0.16666658f, 0.00833303f, -0.00019806842f,
                               2.599466e-06f};
// sin(pi r) / r in r^2, |r| <= 1/2: 2^-25.1
static constant float SinPi[] = {3.1415927f, -5.167715f, 2.550145f, -0.598633f,
                                 0.07824121f};
// tan r / r in r^2, |r| <= 0.82: 2^-25.3. Both begin with a 1, left out here.
static constant float TanAbove[] = {-0.09582947f};
static constant float TanBelow[] = {-0.42916346f, 0.009726428f};
// (asin s - s) / s^3 in s^2, |s| <= 1/2: 2^-27.6
static constant float Asin[] = {0.16666754f, 0.07495252f, 0.045476038f,
                                0.024152124f, 0.04221173f};
// (atan t - t) / t^3 in t^2, |t| <= 1: 2^-25.8
static constant float Atan[] = {-0.33333153f,  0.19993769f,  -0.14211024f,
                                0.106658906f,  -0.07551981f, 0.04320917f,
                                -0.016366297f, 0.002920289f};

// erf x / x in x^2, |x| <= ErfLimit: 2^-24.0
static constant float ErfAbove[] = {1.1283791f,     0.19158532f,
                                    0.053093433f,   0.0038646006f,
                                    0.00029519087f, 2.147182e-06f};
static constant float ErfBelow[] = {1.0f,         0.5031199f,    0.11476639f,
                                    0.015165447f, 0.0012014204f, 3.963907e-05f};
// e^(x^2) erfc x, x in [0, ErfcLimit]: 2^-25.9
static constant float ErfcAbove[] = {1.0f, 1.2364564f, 0.7295333f, 0.2282238f,
                                     0.032583892f};
static constant float ErfcBelow[] = {1.0f,       2.364836f,  2.3979568f,
                                     1.3214998f, 0.4045433f, 0.057752725f};
// Gamma(t) e^t / t^(t - 1/2) in 1/t, t in [1, 250]: 2^-23.7
static constant float GammaAbove[] = {2.5066285f, 0.59193546f, 0.22281308f};
static constant float GammaBelow[] = {1.0f, 0.15282094f, 0.072607346f,
                                      -0.0035618704f};
// ln Gamma(x) / ((x - 1) (x - 2)) in x - 1/2, x in [1/2, 8]: 2^-23.5
static constant float LogGammaAbove[] = {0.7631532f, 1.8394723f, 1.1782403f,
                                         0.19893903f, 0.0057651238f};
static constant float LogGammaBelow[] = {
    1.0f, 3.1742022f, 3.0281246f, 0.96009994f, 0.08580905f, 0.0012599581f};
// x (ln Gamma(x) - (x - 1/2) ln x + x - ln(2 pi)/2) in 1/x^2, x >= 8: 2^-32.3
static constant float Stirling[] = {0.083333276f, -0.0027626508f};

#include "Builtins/Math/Families.inc"
