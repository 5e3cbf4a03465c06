// Layers of neural networks, and kernels on pictures, shapes and particles.

#include "Workloads/Workloads.h"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

void convolutionLayer(Job &J) {
  int Size = 56, Channels = 32, Plane = Size * Size;
  int Filters = J.scaled(32, 1), Total = Filters * Plane;
  auto In = J.random<float>(Channels * Plane, -1, 1);
  auto Weights = J.random<float>(Filters * Channels * 9, -1, 1);
  auto Out = J.output<float>(Total);
  J.launch({roundUp(Total, 256)}, {256}, In, Weights, Out, Channels, Size,
           Total);
  auto Reference = [=](int I) {
    double Sum = 0;
    for (int Tap = 0; Tap != Channels * 9; ++Tap) {
      int X = I % Size + Tap % 3 - 1, Y = I / Size % Size + Tap / 3 % 3 - 1;
      if (std::min(X, Y) >= 0 && std::max(X, Y) < Size)
        Sum += In[Tap / 9 * Plane + Y * Size + X] *
               Weights[I / Plane * Channels * 9 + Tap];
    }
    return std::max(Sum, 0.0);
  };
  J.expect(Out, Reference, {1e-4});
}

void quantizedProduct(Job &J) {
  size_t Rows = J.scaled(2048, 1), Columns = 4096, Blocks = Columns / 32;
  // A block is nine ushorts. The first is a half from 1/16 to 1/8.
  auto Matrix = J.input<uint16_t>(Rows * Blocks * 9, [&](size_t I) {
    return I % 9 ? J.randomBits() : 0x2c00 + J.randomBits() % 1024;
  });
  auto X = J.random<float>(Columns, -1, 1);
  auto Y = J.output<float>(Rows);
  J.launch({Rows * 32}, {32}, Matrix, X, Y, LocalBytes{128}, int(Columns));
  auto Reference = [=](size_t Row) {
    double Sum = 0;
    for (size_t K = 0; K != Columns; ++K) {
      const uint16_t *Block = &Matrix[(Row * Blocks + K / 32) * 9];
      int Nibble = Block[1 + K % 16 / 2] >> (K % 2 * 8 + K % 32 / 16 * 4) & 15;
      Sum += (1 + Block[0] % 1024 / 1024.0) / 16 * (Nibble - 8) * X[K];
    }
    return Sum;
  };
  J.expect(Y, Reference, {1e-3});
}

void median(Job &J) {
  int W = J.scaled(480, 16, 2), H = J.scaled(320, 16, 2);
  auto In = J.randomBits<uint8_t>(W * H);
  auto Out = J.output<uint8_t>(W * H);
  J.launch({size_t(W), size_t(H)}, {16, 4}, In, Out, W, H);
  J.expect(Out, [=](int I) {
    uint8_t Window[25];
    for (int K = 0; K != 25; ++K)
      Window[K] = In[std::clamp(I / W + K / 5 - 2, 0, H - 1) * W +
                     std::clamp(I % W + K % 5 - 2, 0, W - 1)];
    std::ranges::sort(Window);
    return Window[12];
  });
}

void boxQuery(Job &J) {
  // Each level halves the boxes along alternate axes, down to a grid of cells.
  static constexpr int Side = 128, Leaves = Side * Side;
  auto Boxes = J.input<float>(8 * Leaves, [](size_t I) {
    float Box[] = {0, 0, Side, Side};
    size_t Node = std::max<size_t>(I / 4, 1);
    for (int Bit = std::ilogb(Node), Axis = 0; Bit--; Axis ^= 1)
      Box[Node >> Bit & 1 ? Axis : Axis + 2] = (Box[Axis] + Box[Axis + 2]) / 2;
    return Box[I % 4];
  });
  size_t N = J.scaled(40000, 64);
  float Corner[2] = {};
  auto Queries = J.input<float>(4 * N, [&](size_t I) {
    float &Along = Corner[I % 2];
    return Along = I % 4 < 2 ? J.randomBits() % (Side - 4) + 0.5F
                             : Along + J.randomBits() % 4;
  });
  auto Out = J.output<int>(N);
  J.launch({N}, {64}, Boxes, Queries, Out, Leaves);
  J.expect(Out, [=](size_t I) {
    const float *Box = &Queries[4 * I];
    return (Box[2] - Box[0] + 1) * (Box[3] - Box[1] + 1);
  });
}

void deposit(Job &J) {
  size_t N = J.scaled(200000, 1), Size = 512;
  auto Places = J.random<float>(2 * N, 0, Size - 2);
  auto Charges = J.random<float>(N, 0, 1);
  auto Grid = J.zeroed<float>(Size * Size);
  J.launch({N}, {}, Places, Charges, Grid, int(Size));
  std::vector<double> Wanted(Size * Size);
  for (size_t I = 0; I != N; ++I)
    for (size_t Corner = 0; Corner != 4; ++Corner) {
      double X = Places[2 * I], Y = Places[2 * I + 1];
      size_t Column = size_t(X) + Corner % 2, Row = size_t(Y) + Corner / 2;
      Wanted[Row * Size + Column] +=
          Charges[I] * (1 - std::abs(X - Column)) * (1 - std::abs(Y - Row));
    }
  J.expect(Grid, [=](size_t I) { return Wanted[I]; }, {1e-4});
}

} // namespace

Workloads modelWorkloads() {
  return {{"network/convolution", "conv_layer", convolutionLayer},
          {"network/quantized_gemv", "quantized_gemv", quantizedProduct},
          {"filter/median", "median", median},
          {"geometry/box_query", "box_query", boxQuery},
          {"particles/deposit", "deposit", deposit}};
}

} // namespace bench
