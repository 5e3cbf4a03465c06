// Matrix products, transposition and Fourier transforms.

#include "Workloads/Workloads.h"

#include <cmath>
#include <numbers>

namespace bench {
namespace {

void describeProduct(Job &J, size_t N, size_t Global, const Range &Local) {
  auto A = J.random<float>(N * N, -1, 1), B = J.random<float>(N * N, -1, 1);
  auto C = J.output<float>(N * N);
  J.launch({Global, Global}, Local, A, B, C, int(N));
  J.expect(C, productOf(A, B, N), {1e-3});
}

void naiveProduct(Job &J) {
  size_t N = J.scaled(300, 1, 3);
  describeProduct(J, N, roundUp(N, 15), {15, 15});
}

void tiledProduct(Job &J) {
  size_t N = J.scaled(384, 16, 3);
  describeProduct(J, N, N, {16, 16});
}

void blockedProduct(Job &J) {
  size_t N = J.scaled(512, 64, 3);
  describeProduct(J, N, N / 4, {16, 16});
}

void describeTranspose(Job &J, size_t RowsPerItem, const Range &Local) {
  size_t W = J.scaled(2080, 32, 2), H = J.scaled(1504, 32, 2);
  auto In = J.random<float>(W * H, 0, 1);
  auto Out = J.output<float>(W * H);
  J.launch({W, H / RowsPerItem}, Local, In, Out, int(W), int(H));
  J.expect(Out, [=](size_t I) { return In[I % H * W + I / H]; });
}

void naiveTranspose(Job &J) { describeTranspose(J, 1, {}); }

void tiledTranspose(Job &J) { describeTranspose(J, 4, {32, 8}); }

/// The roots of unity of a forward transform, real and imaginary parts in turn.
Array<float> twiddles(Job &J, size_t Length) {
  return J.input<float>(2 * Length, [=](size_t I) {
    size_t Power = I / 2;
    double Angle = -2 * std::numbers::pi * Power / Length;
    return I % 2 ? std::sin(Angle) : std::cos(Angle);
  });
}

void expectTransforms(Job &J, Array<float> In, Array<float> Out,
                      Array<float> Roots) {
  size_t Length = Roots.size() / 2;
  auto Reference = [=](size_t I) {
    const float *Row = &In[I - I % (2 * Length)];
    double Sum = 0;
    for (size_t K = 0; K != Length; ++K) {
      const float *X = &Row[2 * K], *W = &Roots[2 * (I / 2 * K % Length)];
      Sum += I % 2 ? X[0] * W[1] + X[1] * W[0] : X[0] * W[0] - X[1] * W[1];
    }
    return Sum;
  };
  J.expect(Out, Reference, {1e-3});
}

void globalTransform(Job &J) {
  size_t Length = 1024, Rows = J.scaled(256, 1);
  auto In = J.random<float>(2 * Length * Rows, -1, 1), From = In;
  Array<float> Stages[] = {J.output<float>(In.size()),
                           J.output<float>(In.size())};
  for (int Pass = 0; size_t(1) << Pass != Length; ++Pass) {
    J.launch({Length / 2, Rows}, {}, From, Stages[Pass % 2], 1 << Pass);
    From = Stages[Pass % 2];
  }
  expectTransforms(J, In, From, twiddles(J, Length));
}

void localTransform(Job &J) {
  size_t Length = 256, Rows = J.scaled(4096, 1);
  auto In = J.random<float>(2 * Length * Rows, -1, 1);
  auto Out = J.output<float>(In.size()), Roots = twiddles(J, Length);
  J.launch({Length / 4 * Rows}, {Length / 4}, In, Out, Roots);
  expectTransforms(J, In, Out, Roots);
}

} // namespace

Workloads matrixWorkloads() {
  return {{"matrix/gemm_naive", "gemm_naive", naiveProduct},
          {"matrix/gemm_tiled", "gemm_tiled", tiledProduct},
          {"matrix/gemm_blocked", "gemm_blocked", blockedProduct},
          {"transpose/naive", "transpose_naive", naiveTranspose},
          {"transpose/tiled", "transpose_tiled", tiledTranspose},
          {"fft/global", "fft_global", globalTransform},
          {"fft/local", "fft_local", localTransform}};
}

} // namespace bench
