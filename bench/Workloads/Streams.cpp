// Streaming, stencils and image sampling.

#include "Workloads/Workloads.h"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

void describeSaxpy(Job &J, int N, size_t Global, const Range &Local) {
  auto X = J.random<float>(N, -1, 1), Y = J.random<float>(N, -1, 1);
  auto Out = J.output<float>(N);
  J.launch({Global}, Local, X, Y, Out, 2.5f, N);
  J.expect(Out, [=](size_t I) { return 2.5 * X[I] + Y[I]; }, {1e-6});
}

void saxpy(Job &J) {
  int N = J.scaled(1 << 22, 1024);
  describeSaxpy(J, N, N, {});
}

void smallSaxpy(Job &J) {
  describeSaxpy(J, 20000, roundUp(20000, 128), {128});
  J.Repeats = 200;
}

void triad(Job &J) {
  int N = J.scaled(1 << 20, 1);
  auto B = J.random<float>(4 * N, -1, 1), C = J.random<float>(4 * N, -1, 1);
  auto A = J.output<float>(4 * N);
  J.launch({size_t(J.scaled(1 << 16, 256))}, {256}, B, C, A, 3.f, N);
  J.expect(A, [=](size_t I) { return B[I] + 3.0 * C[I]; }, {1e-6});
}

void blend(Job &J) {
  int N = J.scaled(1920 * 1080, 1);
  auto Top = J.randomBits<uint8_t>(4 * N);
  auto Bottom = J.randomBits<uint8_t>(4 * N);
  auto Out = J.output<uint8_t>(4 * N);
  J.launch({roundUp(N, 125)}, {125}, Top, Bottom, Out, N);
  J.expect(Out, [=](size_t I) {
    int Alpha = Top[I | 3];
    return int((Top[I] * Alpha + Bottom[I] * (255 - Alpha) + 127) / 255);
  });
}

void gray(Job &J) {
  int W = J.scaled(3000, 1, 2), H = J.scaled(2000, 1, 2);
  auto RGB = J.randomBits<uint8_t>(size_t(3) * W * H);
  auto Out = J.output<uint8_t>(W * H);
  J.launch({roundUp(W, 32), roundUp(H, 8)}, {32, 8}, RGB, Out, W, H);
  J.expect(Out, [=](size_t I) {
    return (77 * RGB[3 * I] + 150 * RGB[3 * I + 1] + 29 * RGB[3 * I + 2]) >> 8;
  });
}

void heat(Job &J) {
  int N = J.scaled(160, 8, 3);
  size_t Side = N, Plane = Side * Side;
  auto In = J.random<float>(Plane * N, 0, 1);
  auto Out = J.output<float>(Plane * N);
  J.launch({Side, Side, Side}, {}, In, Out, N, N, N);
  auto Reference = [=](size_t I) -> double {
    double Sum = 0.4 * In[I];
    for (size_t Stride : {size_t(1), Side, Plane}) {
      size_t At = I / Stride % Side;
      if (At == 0 || At == Side - 1)
        return In[I];
      Sum += 0.1 * (In[I - Stride] + In[I + Stride]);
    }
    return Sum;
  };
  J.expect(Out, Reference, {1e-6});
}

/// The index of a point of a W by H picture whose edges extend for ever.
size_t clampedIndex(int X, int Y, int W, int H) {
  return size_t(std::clamp(Y, 0, H - 1)) * W + std::clamp(X, 0, W - 1);
}

void convolve(Job &J) {
  int W = J.scaled(1000, 1, 2), H = J.scaled(600, 1, 2);
  auto In = J.random<float>(W * H, 0, 1), Filter = J.random<float>(49, 0, 1);
  auto Out = J.output<float>(W * H);
  J.launch({roundUp(W, 16), roundUp(H, 16)}, {16, 16}, In, Filter, Out, W, H,
           3);
  auto Reference = [=](int I) {
    double Sum = 0;
    for (int Tap = 0; Tap != 49; ++Tap)
      Sum += Filter[Tap] *
             In[clampedIndex(I % W + Tap % 7 - 3, I / W + Tap / 7 - 3, W, H)];
    return Sum;
  };
  J.expect(Out, Reference, {1e-5});
}

void sobel(Job &J) {
  int W = J.scaled(1920, 16, 2), H = J.scaled(1088, 16, 2);
  auto In = J.randomBits<uint8_t>(W * H);
  auto Out = J.output<uint8_t>(W * H);
  J.launch({size_t(W), size_t(H)}, {16, 16}, In, Out, W, H);
  J.expect(Out, [=](int I) {
    int GX = 0, GY = 0;
    for (int DY : {-1, 0, 1})
      for (int DX : {-1, 0, 1}) {
        int Value = In[clampedIndex(I % W + DX, I / W + DY, W, H)];
        GX += Value * DX * (DY ? 1 : 2);
        GY += Value * DY * (DX ? 1 : 2);
      }
    return std::min((std::abs(GX) + std::abs(GY)) / 4, 255);
  });
}

void rotateImage(Job &J) {
  int N = J.scaled(768, 16, 2);
  auto In = J.image(J.randomBits<uint8_t>(4 * N * N), N);
  auto Out = J.image(J.output<float>(4 * N * N), N);
  J.launch({size_t(N), size_t(N)}, {}, In, Out, 0.8f, 0.6f);
  auto Reference = [=](int I) {
    int Column = I / 4 % N, Row = I / 4 / N;
    double Centre = (N - 1) / 2.0, X = Column - Centre, Y = Row - Centre;
    double U = 0.8 * X - 0.6 * Y + Centre, V = 0.6 * X + 0.8 * Y + Centre;
    int Left = std::floor(U), Top = std::floor(V);
    double Sum = 0;
    for (int SY : {Top, Top + 1})
      for (int SX : {Left, Left + 1})
        Sum += (1 - std::abs(U - SX)) * (1 - std::abs(V - SY)) *
               In[4 * clampedIndex(SX, SY, N, N) + I % 4];
    return Sum / 255;
  };
  // Texture units interpolate with eight-bit weights.
  J.expect(Out, Reference, {1e-2});
}

void blurImage(Job &J) {
  int W = J.scaled(900, 1, 2), H = J.scaled(500, 1, 2);
  auto In = J.image(J.random<float>(4 * W * H, 0, 1), W);
  auto Out = J.image(J.output<float>(4 * W * H), W);
  J.launch({roundUp(W, 16), roundUp(H, 16)}, {16, 16}, In, Out, W, H);
  auto Reference = [=](int I) {
    double Sum = 0;
    for (int DY : {-1, 0, 1})
      for (int DX : {-1, 0, 1})
        Sum +=
            In[4 * clampedIndex(I / 4 % W + DX, I / 4 / W + DY, W, H) + I % 4];
    return Sum / 9;
  };
  J.expect(Out, Reference, {1e-5});
}

} // namespace

Workloads streamWorkloads() {
  return {{"stream/saxpy", "saxpy", saxpy},
          {"stream/saxpy_small", "saxpy", smallSaxpy},
          {"stream/triad", "triad", triad},
          {"stream/blend", "blend", blend},
          {"stream/gray", "gray", gray},
          {"stencil/heat", "heat", heat},
          {"stencil/convolve", "convolve", convolve},
          {"stencil/sobel", "sobel", sobel},
          {"image/rotate", "rotate_image", rotateImage},
          {"image/blur", "blur_image", blurImage}};
}

} // namespace bench
