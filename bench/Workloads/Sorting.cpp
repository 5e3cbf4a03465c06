// Sorting, histograms and compaction.

#include "Workloads/Workloads.h"

#include <algorithm>
#include <memory>

namespace bench {
namespace {

/// Each \p Length keys of \p Out are those of \p In, in order.
void expectSorted(Job &J, Array<uint32_t> In, Array<uint32_t> Out,
                  size_t Length) {
  auto Runs =
      std::make_shared<std::vector<std::vector<uint32_t>>>(In.size() / Length);
  J.expect(Out, [=](size_t I) {
    std::vector<uint32_t> &Run = (*Runs)[I / Length];
    if (Run.empty()) {
      Run.assign(&In[I - I % Length], &In[I - I % Length] + Length);
      std::sort(Run.begin(), Run.end());
    }
    return Run[I % Length];
  });
}

void describeGroupSort(Job &J, int Groups, size_t Length) {
  size_t N = J.scaled(Groups, 1) * Length;
  auto In = J.randomBits<uint32_t>(N);
  auto Out = J.output<uint32_t>(N);
  J.launch({N}, {Length}, In, Out, LocalBytes{Length * sizeof(uint32_t)});
  expectSorted(J, In, Out, Length);
}

void localBitonic(Job &J) { describeGroupSort(J, 1024, 256); }

void rankSort(Job &J) { describeGroupSort(J, 4000, 99); }

void globalBitonic(Job &J) {
  size_t Length = 1 << 16, N = J.scaled(2, 1) * Length;
  auto Keys = J.restored(J.randomBits<uint32_t>(N));
  for (unsigned Block = 2; Block <= Length; Block *= 2)
    for (unsigned Distance = Block / 2; Distance; Distance /= 2)
      J.launch({N / 2}, {}, Keys, unsigned(Block % Length), Distance);
  expectSorted(J, Keys, Keys, Length);
}

template <typename T, typename F>
void expectHistogram(Job &J, Array<T> In, Array<uint32_t> Bins, F BinOf) {
  std::vector<uint32_t> Counts(Bins.size());
  for (T Value : In)
    ++Counts[BinOf(Value)];
  J.expect(Bins, [=](size_t I) { return Counts[I]; });
}

void localHistogram(Job &J) {
  int N = J.scaled(4000000, 1);
  auto In = J.randomBits<uint8_t>(N);
  auto Bins = J.zeroed<uint32_t>(256);
  J.launch({size_t(J.scaled(64 * 128, 128))}, {128}, In, Bins, N);
  expectHistogram(J, In, Bins, [](uint8_t Value) { return Value; });
}

void globalHistogram(Job &J) {
  size_t N = J.scaled(1 << 19, 1024);
  auto In = J.random<float>(N, 0, 1);
  auto Bins = J.zeroed<uint32_t>(4096);
  J.launch({N}, {}, In, Bins, 4096);
  expectHistogram(J, In, Bins, [](float Value) { return int(Value * 4096); });
}

void compact(Job &J) {
  size_t N = J.scaled(1 << 21, 256);
  uint32_t Limit = 1 << 30;
  auto In = J.randomBits<uint32_t>(N);
  auto Out = J.zeroed<uint32_t>(N), Total = J.zeroed<uint32_t>(1);
  J.launch({N}, {256}, In, Out, Total, Limit);

  size_t Kept = std::ranges::count_if(In, [=](auto V) { return V < Limit; });
  J.expect(Total, [=](size_t) { return Kept; });
  // The order is free, so compare a sum of hashes of the values kept.
  auto Digest = [=](const void *Data, size_t Count) -> double {
    uint32_t Sum = 0;
    for (uint32_t V : std::span(static_cast<const uint32_t *>(Data), Count))
      Sum += V < Limit ? V * V ^ V >> 7 : 0;
    return Sum;
  };
  J.Checks.push_back({Out.Index, 1,
                      [=](const void *D, size_t) { return Digest(D, Kept); },
                      [=](size_t) { return Digest(In.data(), N); }});
}

} // namespace

Workloads sortWorkloads() {
  return {{"sort/bitonic_local", "bitonic_local", localBitonic},
          {"sort/bitonic_global", "bitonic_global", globalBitonic},
          {"sort/rank", "rank_sort", rankSort},
          {"atomic/histogram_local", "histogram_local", localHistogram},
          {"atomic/histogram_global", "histogram_global", globalHistogram},
          {"atomic/compact", "compact", compact}};
}

} // namespace bench
