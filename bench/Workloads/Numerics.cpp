// Against ISPC: options, a stencil, a matrix product and a sort.

#include "Workloads/Calls.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bench {

constexpr float Rate = 0.02F, Volatility = 0.3F;

static double callPrice(double Price, double Strike, double Term) {
  auto Normal = [](double D) {
    return std::erfc(-D / std::numbers::sqrt2) / 2;
  };
  double Spread = Volatility * std::sqrt(Term);
  double D = (std::log(Price / Strike) + Rate * Term) / Spread + Spread / 2;
  return Price * Normal(D) -
         Strike * std::exp(-Rate * Term) * Normal(D - Spread);
}

/// The tree's leaves, each with its binomial weight.
static double putPrice(double Price, double Strike, double Term) {
  constexpr int Steps = 64;
  double Up = std::exp(Volatility * std::sqrt(Term / Steps));
  double Chance = (std::exp(Rate * Term / Steps) - 1 / Up) / (Up - 1 / Up);
  double Sum = 0, Weight = std::pow(1 - Chance, Steps);
  for (int Ups = 0; Ups <= Steps; ++Ups) {
    Sum +=
        Weight * std::max(0.0, Strike - Price * std::pow(Up, 2 * Ups - Steps));
    Weight *= Chance / (1 - Chance) * (Steps - Ups) / (Ups + 1);
  }
  return Sum * std::exp(-Rate * Term);
}

void optionCalls(Calls &J) {
  auto Describe = [&](const char *Name, size_t Count, auto *Reference) {
    auto Prices = J.random<float>(Count, 5, 30),
         Strikes = J.random<float>(Count, 5, 30),
         Terms = J.random<float>(Count, 0.25, 5);
    auto Out = J.output<float>(Count);
    J.call(Name, {Count}, Prices, Strikes, Terms, Out, Rate, Volatility,
           int(Count));
    J.expect(
        Out,
        [=](size_t I) { return Reference(Prices[I], Strikes[I], Terms[I]); },
        {5e-5});
  };
  // The two take about the same time.
  Describe("black_scholes", J.scaled(1 << 20, 4096), callPrice);
  Describe("binomial", J.scaled(1 << 15, 4096), putPrice);
}

void stencilCalls(Calls &J) {
  constexpr size_t Radius = 3;
  constexpr float Coefficients[] = {-49.F / 6, 1.5F, -0.15F, 1.F / 90};
  size_t Size = J.scaled(192, 8, 3), Inner = Size - 2 * Radius,
         Count = Size * Size * Size;
  auto Even = J.restored(J.random<float>(Count, -1, 1)),
       Odd = J.restored(J.random<float>(Count, -1, 1));
  auto Speed = J.random<float>(Count, 0.05, 0.15);
  auto Weights = J.input<float>(4, [&](size_t I) { return Coefficients[I]; });
  J.call("wave", {Inner, Inner, Inner}, Even, Odd, Speed, Weights, int(Size));
  J.call("wave", {Inner, Inner, Inner}, Odd, Even, Speed, Weights, int(Size));

  auto Advance = [=](size_t I, auto Now, double Before) {
    double Curve = Weights[0] * Now(I);
    for (size_t Stride : {Size * Size, Size, size_t(1)}) {
      if (size_t At = I / Stride % Size; At < Radius || At >= Size - Radius)
        return Before;
      for (size_t R = 1; R <= Radius; ++R)
        Curve += Weights[R] * (Now(I - R * Stride) + Now(I + R * Stride));
    }
    return 2 * Now(I) - Before + Speed[I] * Curve;
  };
  auto First = [=](size_t I) {
    return Advance(I, [&](size_t K) { return double(Even[K]); }, Odd[I]);
  };
  J.expect(Even, [=](size_t I) { return Advance(I, First, Even[I]); }, {1e-5});
}

void productCalls(Calls &J) {
  size_t N = J.scaled(960, 64, 3);
  auto A = J.random<float>(N * N, -1, 1), B = J.random<float>(N * N, -1, 1);
  auto C = J.output<float>(N * N);
  J.call("product", {64, N / 8, N / 64}, A, B, C, int(N));
  J.expect(C, productOf(A, B, N), {1e-4});
}

void sortCalls(Calls &J) {
  constexpr int Strips = 128;
  int Length = J.scaled(8000, 1);
  auto Keys = J.restored(J.randomBits<uint32_t>(Strips * Length));
  auto From = Keys, To = J.output<uint32_t>(Keys.size());
  auto Places = J.output<int>(256 * Strips);
  for (int Shift = 0; Shift != 32; Shift += 8) {
    J.call("count", {Strips}, From, Places, Strips, Length, Shift);
    J.call("accumulate", {1}, Places, Strips);
    J.call("scatter", {Strips}, From, To, Places, Strips, Length, Shift);
    std::swap(From, To);
  }
  std::vector<uint32_t> Sorted(Keys.begin(), Keys.end());
  std::ranges::sort(Sorted);
  J.expect(Keys, [Sorted](size_t I) { return Sorted[I]; });
}

} // namespace bench
