// Divergent loops, searches and sparse gathers.

#include "Workloads/Workloads.h"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

void mandelbrot(Job &J) {
  size_t N = J.scaled(640, 16, 2);
  auto Out = J.output<int>(N * N);
  J.launch({N, N}, {}, Out, int(N), 256);
  auto Reference = [=](size_t I) {
    size_t Row = I / N;
    double CX = -2 + 2.5 * (I % N) / N, CY = -1.25 + 2.5 * Row / N;
    double X = 0, Y = 0;
    int Steps = 0;
    for (; Steps < 256 && X * X + Y * Y <= 4; ++Steps) {
      double Next = X * X - Y * Y + CX;
      Y = 2 * X * Y + CY;
      X = Next;
    }
    return Steps;
  };
  J.expect(Out, Reference, {0, 0.02});
}

void raymarch(Job &J) {
  size_t N = J.scaled(384, 8, 2);
  auto Depth = J.output<float>(N * N);
  J.launch({N, N}, {8, 8}, Depth, int(N));
  auto Reference = [=](size_t I) {
    size_t Row = I / N;
    double DX = double(I % N) / N - 0.5, DY = -double(Row) / N;
    double Norm = std::hypot(DX, DY, 1.0), T = 0;
    auto Wrap = [](double V) { return V - 2 * std::floor(V / 2) - 1; };
    for (int Step = 0; Step != 64 && T <= 30; ++Step) {
      double X = 0.3 + T * DX / Norm, Y = 1.5 + T * DY / Norm, Z = T / Norm;
      double Distance = std::min(std::hypot(Wrap(X), Y, Wrap(Z)) - 0.6, Y + 1);
      if (Distance < 0.001)
        break;
      T += Distance;
    }
    return std::min(T, 30.0);
  };
  J.expect(Depth, Reference, {1e-3, 0.01});
}

void collatz(Job &J) {
  size_t N = J.scaled(1 << 17, 64);
  auto Out = J.output<uint32_t>(N);
  J.launch({N}, {64}, Out);
  J.expect(Out, [](size_t I) {
    int Steps = 0;
    for (uint64_t V = I + 1; V != 1; V = V % 2 ? 3 * V + 1 : V / 2)
      ++Steps;
    return Steps;
  });
}

void binarySearch(Job &J) {
  int Size = 100000;
  size_t N = J.scaled(1 << 18, 256);
  auto Sorted = J.input<uint32_t>(
      Size, [&](size_t I) { return 3 * I + J.randomBits() % 3; });
  auto Keys = J.random<uint32_t>(N, 0, 3 * Size);
  auto Out = J.output<int>(N);
  J.launch({N}, {256}, Sorted, Keys, Out, Size);
  J.expect(Out, [=](size_t I) {
    int Place = Keys[I] / 3;
    return Sorted[Place] == Keys[I] ? Place : -1;
  });
}

void spmv(Job &J) {
  int Rows = J.scaled(150000, 1), End = 0;
  auto Starts = J.input<int>(
      Rows + 1, [&](size_t I) { return End += I ? J.randomBits() % 28 : 0; });
  auto Columns = J.random<int>(End, 0, Rows);
  auto Values = J.random<float>(End, -1, 1), X = J.random<float>(Rows, -1, 1);
  auto Y = J.output<float>(Rows);
  J.launch({roundUp(Rows, 128)}, {128}, Starts, Columns, Values, X, Y, Rows);
  auto Reference = [=](size_t I) {
    double Sum = 0;
    for (int K = Starts[I]; K != Starts[I + 1]; ++K)
      Sum += Values[K] * X[Columns[K]];
    return Sum;
  };
  J.expect(Y, Reference, {1e-5});
}

void findText(Job &J) {
  size_t N = J.scaled(3000000, 1000);
  int Length = 12;
  auto Text = J.random<uint8_t>(N + Length, 'a', 'e');
  auto Pattern = J.random<uint8_t>(Length, 'a', 'e');
  auto Out = J.output<uint8_t>(N);
  J.launch({N}, {}, Text, Pattern, Out, Length);
  J.expect(Out, [=](size_t I) {
    return std::mismatch(Pattern.begin(), Pattern.end(), &Text[I]).second -
           &Text[I];
  });
}

} // namespace

Workloads irregularWorkloads() {
  return {{"divergent/mandelbrot", "mandelbrot", mandelbrot},
          {"divergent/raymarch", "raymarch", raymarch},
          {"divergent/collatz", "collatz", collatz},
          {"search/binary", "binary_search", binarySearch},
          {"search/spmv", "spmv", spmv},
          {"search/text", "find_text", findText}};
}

} // namespace bench
