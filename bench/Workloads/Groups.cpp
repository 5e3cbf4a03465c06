// Reductions and scans, by hand and with work-group functions.

#include "Workloads/Workloads.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bench {
namespace {

constexpr size_t Group = 256;

template <typename... Scratch> void describeSums(Job &J, Scratch... Local) {
  size_t N = J.scaled(2000000, 1), Global = roundUp(N, Group);
  auto In = J.random<float>(N, 0, 1);
  auto Sums = J.output<float>(Global / Group);
  J.launch({Global}, {Group}, In, Sums, Local..., int(N));
  auto Reference = [=](size_t I) {
    auto Part = In.subspan(I * Group, std::min(Group, N - I * Group));
    return std::accumulate(Part.begin(), Part.end(), 0.0);
  };
  J.expect(Sums, Reference, {1e-5});
}

void treeSums(Job &J) { describeSums(J, LocalBytes{Group * sizeof(float)}); }

void groupSums(Job &J) { describeSums(J); }

void dotProduct(Job &J) {
  size_t N = J.scaled(3000000, 1), Global = J.scaled(128 * 240, 128);
  auto X = J.random<float>(N, 0, 1), Y = J.random<float>(N, 0, 1);
  auto Sums = J.output<float>(Global / 128);
  J.launch({Global}, {128}, X, Y, Sums, int(N));
  auto Reference = [=](size_t I) {
    double Sum = 0;
    for (size_t Start = I * 128; Start < N; Start += Global)
      for (size_t K = Start; K != std::min(Start + 128, N); ++K)
        Sum += X[K] * Y[K];
    return Sum;
  };
  J.expect(Sums, Reference, {1e-5});
}

void argmax(Job &J) {
  size_t Width = 500, Rows = J.scaled(6000, 1);
  auto In = J.random<float>(Width * Rows, -1, 1);
  auto Out = J.output<int>(Rows);
  J.launch({64 * Rows}, {64}, In, Out, int(Width));
  J.expect(Out, [=](size_t I) {
    const float *Row = &In[I * Width];
    return std::max_element(Row, Row + Width) - Row;
  });
}

template <typename... Scratch>
void describeScan(Job &J, bool IsInclusive, size_t PerItem, Scratch... Local) {
  size_t N = J.scaled(1 << 21, Group);
  auto In = J.randomBits<uint32_t>(N);
  auto Out = J.output<uint32_t>(N);
  J.launch({N / PerItem}, {Group / PerItem}, In, Out, Local...);
  J.expect(Out, [=](size_t I) {
    return std::accumulate(&In[I - I % Group], &In[I] + IsInclusive, 0u);
  });
}

void stepScan(Job &J) { describeScan(J, true, 1, LocalBytes{Group * 4}); }

void sweepScan(Job &J) { describeScan(J, false, 2); }

void groupScan(Job &J) { describeScan(J, true, 1); }

void softmax(Job &J) {
  size_t Width = 1000, Rows = J.scaled(1500, 1);
  auto In = J.random<float>(Width * Rows, -4, 4);
  auto Out = J.output<float>(In.size());
  J.launch({96 * Rows}, {96}, In, Out, int(Width));
  auto Reference = [=](size_t I) {
    double Sum = 0;
    for (float Value : In.subspan(I - I % Width, Width))
      Sum += std::exp(Value);
    return std::exp(In[I]) / Sum;
  };
  J.expect(Out, Reference, {1e-7});
}

} // namespace

Workloads groupWorkloads() {
  return {{"reduce/tree", "reduce_tree", treeSums},
          {"reduce/dot", "dot_product", dotProduct},
          {"reduce/argmax", "argmax", argmax},
          {"scan/step", "scan_step", stepScan},
          {"scan/sweep", "scan_sweep", sweepScan},
          {"group/reduce", "group_reduce", groupSums, "-cl-std=CL3.0"},
          {"group/scan", "group_scan", groupScan, "-cl-std=CL3.0"},
          {"group/softmax", "group_softmax", softmax, "-cl-std=CL3.0"}};
}

} // namespace bench
