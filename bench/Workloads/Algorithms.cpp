// Textbook algorithms on graphs, video, bit strings, equations and keys.

#include "Workloads/Workloads.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace bench {
namespace {

void shortestPaths(Job &J) {
  uint32_t N = J.scaled(256, 16, 3);
  auto Distance = J.restored(J.random<uint32_t>(N * N, 1, 1000));
  std::vector<uint32_t> Wanted(Distance.begin(), Distance.end());
  for (uint32_t K = 0; K != N; ++K) {
    J.launch({N, N}, {16, 16}, Distance, N, K);
    for (size_t From = 0; From != Wanted.size(); From += N)
      for (size_t To = 0; To != N; ++To)
        Wanted[From + To] =
            std::min(Wanted[From + To], Wanted[From + K] + Wanted[K * N + To]);
  }
  J.expect(Distance, [=](size_t I) { return Wanted[I]; });
}

void videoToRGB(Job &J) {
  int W = J.scaled(1920, 2, 2), H = J.scaled(1080, 2, 2);
  auto Frame = J.randomBits<uint8_t>(W * H * 3 / 2);
  auto Out = J.output<uint8_t>(4 * W * H);
  J.launch({roundUp(W, 32), roundUp(H, 8)}, {32, 8}, Frame, Out, W, H);
  auto Reference = [=](int I) {
    int Pixel = I / 4, Pair = (H + Pixel / W / 2) * W + Pixel % W / 2 * 2;
    double Luma = 1.164 * (Frame[Pixel] - 16);
    double U = Frame[Pair] - 128, V = Frame[Pair + 1] - 128;
    double Colour[] = {Luma + 1.596 * V, Luma - 0.392 * U - 0.813 * V,
                       Luma + 2.017 * U, 255};
    return std::lround(std::clamp(Colour[I % 4], 0.0, 255.0));
  };
  J.expect(Out, Reference, {0, 0.005});
}

void matchFeatures(Job &J) {
  size_t N = J.scaled(4000, 1), Count = 2000;
  auto Queries = J.randomBits<uint32_t>(8 * N);
  auto Known = J.randomBits<uint32_t>(8 * Count);
  auto Match = J.output<int>(N);
  J.launch({N}, {}, Queries, Known, Match, int(Count));
  J.expect(Match, [=](size_t I) {
    std::vector<int> Distances(Count);
    for (size_t K = 0; K != Known.size(); ++K)
      Distances[K / 8] += std::popcount(Queries[8 * I + K % 8] ^ Known[K]);
    return std::ranges::min_element(Distances) - Distances.begin();
  });
}

void tridiagonal(Job &J) {
  size_t N = J.scaled(16000, 64), Size = 48, All = N * Size;
  auto Diagonal = J.random<double>(All, 3, 4);
  auto Solution = J.random<double>(All, -1, 1);
  auto Right = J.input<double>(All, [&](size_t I) {
    return Diagonal[I] * Solution[I] - (I >= N ? Solution[I - N] : 0) -
           (I + N < All ? Solution[I + N] : 0);
  });
  auto X = J.output<double>(All);
  J.launch({N}, {64}, Diagonal, Right, X, int(Size));
  J.expect(X, [=](size_t I) { return Solution[I]; }, {1e-12});
}

void radixCount(Job &J) {
  size_t N = J.scaled(1 << 14, 64), Length = 200;
  auto Keys = J.randomBits<uint32_t>(N * Length);
  auto Counts = J.output<uint32_t>(16 * N);
  J.launch({N}, {64}, Keys, Counts, LocalBytes{4096}, 8, int(Length));
  J.expect(Counts, [=](size_t I) {
    return std::ranges::count_if(
        Keys.subspan(I % N * Length, Length),
        [&](uint32_t Key) { return (Key >> 8 & 15) == I / N; });
  });
}

} // namespace

Workloads algorithmWorkloads() {
  return {{"paths/floyd_warshall", "shortest_paths", shortestPaths},
          {"video/nv12", "video_to_rgb", videoToRGB},
          {"vision/hamming", "match_features", matchFeatures},
          {"solver/tridiagonal", "tridiagonal", tridiagonal},
          {"radix/count", "radix_count", radixCount}};
}

} // namespace bench
