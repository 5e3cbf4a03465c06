// The hot kernels of programs in several fields: data mining, graphs, fluids,
// codecs and text.

#include "Workloads/Workloads.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace bench {
namespace {

void kmeans(Job &J) {
  int N = J.scaled(100000, 1), Features = 12, K = 20;
  auto Points = J.random<float>(N * Features, 0, 1);
  auto Centres = J.random<float>(K * Features, 0, 1);
  auto Nearest = J.output<int>(N);
  J.launch({roundUp(N, 256)}, {256}, Points, Centres, Nearest, N, Features, K);
  auto Reference = [=](int I) {
    std::vector<double> Distances(K);
    for (int At = 0; At != K * Features; ++At)
      Distances[At / Features] +=
          std::pow(Points[I * Features + At % Features] - Centres[At], 2);
    return std::ranges::min_element(Distances) - Distances.begin();
  };
  J.expect(Nearest, Reference, {0, 1e-3});
}

void breadthFirst(Job &J) {
  int N = J.scaled(300000, 1), Levels = 12, End = 0, Count = 0;
  auto Nodes = J.input<int>(2 * N, [&](size_t I) {
    return I % 2 ? Count = 1 + J.randomBits() % 11 : End += Count;
  });
  auto Edges = J.random<int>(End + Count, 0, N);
  auto Depth = J.restored(J.input<int>(N, [](size_t I) { return I ? -1 : 0; }));
  std::vector<int> Wanted(Depth.begin(), Depth.end());
  for (int Level = 0; Level != Levels; ++Level) {
    J.launch({roundUp(N, 256)}, {256}, Nodes, Edges, Depth, Level, N);
    for (size_t I = 0; I != Wanted.size(); ++I)
      if (Wanted[I] == Level)
        for (int Next : Edges.subspan(Nodes[2 * I], Nodes[2 * I + 1]))
          Wanted[Next] = Wanted[Next] < 0 ? Level + 1 : Wanted[Next];
  }
  J.expect(Depth, [=](size_t I) { return Wanted[I]; });
}

void lattice(Job &J) {
  static constexpr int DX[] = {0, 1, 0, -1, 0, 1, -1, -1, 1};
  static constexpr int DY[] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
  int N = J.scaled(512, 16, 2);
  auto In = J.random<float>(9 * N * N, 0.05, 0.15);
  auto Solid =
      J.input<uint8_t>(N * N, [&](size_t) { return J.randomBits() % 50 == 0; });
  auto Out = J.output<float>(9 * N * N);
  J.launch({size_t(N), size_t(N)}, {}, In, Solid, Out, N, N, 1.5F);
  auto Reference = [=](int I) {
    int Cell = I / 9, Way = I % 9;
    double Speeds[9], Density = 0, UX = 0, UY = 0;
    for (int K = 0; K != 9; ++K) {
      int From = (Cell / N - DY[K] + N) % N * N + (Cell - DX[K] + N) % N;
      Density += Speeds[K] = In[9 * From + K];
      UX += Speeds[K] * DX[K];
      UY += Speeds[K] * DY[K];
    }
    UX /= Density;
    UY /= Density;
    double U = UX * DX[Way] + UY * DY[Way];
    double Weight = (DX[Way] ? 1 : 4) * (DY[Way] ? 1 : 4) / 36.0;
    double Settled = Weight * Density *
                     (1 + 3 * U + 4.5 * U * U - 1.5 * (UX * UX + UY * UY));
    return Speeds[Way] + (Solid[Cell] ? 0 : 1.5 * (Settled - Speeds[Way]));
  };
  J.expect(Out, Reference, {1e-5});
}

void cosineTransform(Job &J) {
  size_t W = J.scaled(1920, 8, 2), H = J.scaled(1080, 8, 2);
  auto In = J.randomBits<uint8_t>(W * H);
  auto Basis = J.input<float>(64, [](int I) {
    int Place = I / 8, Frequency = I % 8;
    return std::cos((2 * Place + 1) * Frequency * std::numbers::pi / 16) *
           std::sqrt(Frequency ? 0.25 : 0.125);
  });
  auto Out = J.output<float>(W * H);
  J.launch({W, H}, {8, 8}, In, Basis, Out, LocalBytes{256}, uint32_t(W));
  auto Reference = [=](size_t I) {
    size_t X = I % 8, Y = I / W % 8, Corner = I - X - Y * W;
    double Sum = 0;
    for (size_t K = 0; K != 64; ++K)
      Sum += Basis[K % 8 * 8 + X] * Basis[K / 8 * 8 + Y] *
             (In[Corner + K / 8 * W + K % 8] - 128.0);
    return Sum;
  };
  J.expect(Out, Reference, {1e-3});
}

void editDistance(Job &J) {
  size_t N = J.scaled(60000, 100), Room = 32, Length = 20;
  auto Words = J.input<char>(N * Room, [&](size_t I) {
    bool Ends = I % Room == Room - 1 || (I % Room > 8 && !(J.randomBits() % 9));
    return Ends ? 0 : 'a' + J.randomBits() % 6;
  });
  auto Query = J.random<char>(Length, 'a', 'g');
  auto Out = J.output<uint16_t>(N);
  J.launch({N}, {100}, Words, Query, Out, int(Length));
  J.expect(Out, [=](size_t I) {
    std::vector<int> Above(Length + 1), Row(Length + 1);
    std::iota(Above.begin(), Above.end(), 0);
    for (char Letter : std::string_view(&Words[I * Room])) {
      Row[0] = Above[0] + 1;
      for (size_t K = 0; K != Length; ++K)
        Row[K + 1] = std::min(
            {Row[K] + 1, Above[K + 1] + 1, Above[K] + (Letter != Query[K])});
      Above.swap(Row);
    }
    return Above.back();
  });
}

} // namespace

Workloads domainWorkloads() {
  return {{"mining/kmeans", "kmeans", kmeans},
          {"graph/bfs", "bfs", breadthFirst},
          {"physics/lattice", "lattice", lattice},
          {"codec/dct", "dct", cosineTransform},
          {"text/edit_distance", "edit_distance", editDistance}};
}

} // namespace bench
