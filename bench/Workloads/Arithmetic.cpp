// Math functions, n-body forces and integer hashing.

#include "Workloads/Workloads.h"

#include <bit>
#include <cmath>

namespace bench {
namespace {

void blackScholes(Job &J) {
  size_t N = J.scaled(1 << 20, 128);
  auto Price = J.random<float>(N, 5, 30), Strike = J.random<float>(N, 1, 100);
  auto Years = J.random<float>(N, 0.25, 10);
  auto Call = J.output<float>(N);
  J.launch({N}, {128}, Price, Strike, Years, Call, 0.02f, 0.3f);
  auto Reference = [=](size_t I) {
    auto Normal = [](double D) { return std::erfc(-D / std::sqrt(2)) / 2; };
    double S = Price[I], K = Strike[I], T = Years[I];
    double Spread = 0.3 * std::sqrt(T);
    double D = (std::log(S / K) + 0.065 * T) / Spread;
    return S * Normal(D) - K * std::exp(-0.02 * T) * Normal(D - Spread);
  };
  J.expect(Call, Reference, {1e-4});
}

void haversine(Job &J) {
  int N = J.scaled(500000, 1);
  auto Lat = J.random<double>(N, -1.5, 1.5), Lon = J.random<double>(N, -3, 3);
  auto Out = J.output<double>(N);
  J.launch({roundUp(N, 63)}, {63}, Lat, Lon, Out, 0.9, 0.2, N);
  auto Reference = [=](size_t I) {
    double A = std::sin((Lat[I] - 0.9) / 2), B = std::sin((Lon[I] - 0.2) / 2);
    return 12742 * std::asin(std::sqrt(A * A + std::cos(0.9) *
                                                   std::cos(Lat[I]) * B * B));
  };
  J.expect(Out, Reference, {1e-11});
}

void toneMap(Job &J) {
  size_t N = J.scaled(1 << 18, 256);
  auto In = J.random<float>(4 * N, 0, 2);
  auto Out = J.output<float>(4 * N);
  J.launch({N}, {}, In, Out, 1.5f, 2.2f);
  auto Reference = [=](size_t I) {
    return I % 4 == 3 ? In[I] : std::pow(std::tanh(In[I] * 1.5), 1 / 2.2);
  };
  J.expect(Out, Reference, {1e-5});
}

double squaredDistance(Array<float> Points, size_t A, size_t B) {
  double Sum = 0;
  for (int Axis : {0, 1, 2}) {
    double Difference = Points[4 * A + Axis] - Points[4 * B + Axis];
    Sum += Difference * Difference;
  }
  return Sum;
}

void nbody(Job &J) {
  size_t N = J.scaled(4096, 128, 2);
  auto Bodies = J.random<float>(4 * N, 0, 10);
  auto Out = J.output<float>(4 * N);
  J.launch({N}, {128}, Bodies, Out, LocalBytes{128 * 16}, int(N), 0.5f);
  auto Reference = [=](size_t I) {
    double Sum = 0;
    for (size_t K = 0; K != N && I % 4 != 3; ++K) {
      double R2 = squaredDistance(Bodies, I / 4, K) + 0.5;
      Sum += (Bodies[4 * K + I % 4] - Bodies[I]) * Bodies[4 * K + 3] /
             (R2 * std::sqrt(R2));
    }
    return Sum;
  };
  J.expect(Out, Reference, {1e-2});
}

void lennardJones(Job &J) {
  int N = J.scaled(30000, 1), Count = 96;
  auto Atoms = J.random<float>(4 * N, 0, 4);
  auto Neighbours = J.input<int>(size_t(N) * Count, [&](size_t I) {
    return (I + J.randomBits() % 1000) % N;
  });
  auto Energy = J.output<float>(N);
  J.launch({roundUp(N, 128)}, {128}, Atoms, Neighbours, Energy, N, Count, 9.f);
  auto Reference = [=](size_t I) {
    double Sum = 0;
    for (size_t K = I; K < Neighbours.size(); K += N) {
      double R2 = squaredDistance(Atoms, I, Neighbours[K]) + 1;
      double R6 = 1 / (R2 * R2 * R2);
      Sum += R2 < 9 ? 4 * R6 * (R6 - 1) : 0;
    }
    return Sum;
  };
  J.expect(Energy, Reference, {1e-4, 0.002});
}

uint32_t sha1Word(Array<uint32_t> Block, uint32_t Nonce) {
  uint32_t W[80];
  for (int I = 0; I != 80; ++I)
    W[I] = I < 16 ? Block[I] ^ (I ? 0 : Nonce)
                  : std::rotl(W[I - 3] ^ W[I - 8] ^ W[I - 14] ^ W[I - 16], 1);
  uint32_t A = 0x67452301, B = 0xefcdab89, C = 0x98badcfe, D = 0x10325476,
           E = 0xc3d2e1f0;
  for (int I = 0; I != 80; ++I) {
    uint32_t Mixed[] = {
        ((B & C) | (~B & D)) + 0x5a827999, (B ^ C ^ D) + 0x6ed9eba1,
        ((B & C) | (B & D) | (C & D)) + 0x8f1bbcdc, (B ^ C ^ D) + 0xca62c1d6};
    uint32_t Next = std::rotl(A, 5) + Mixed[I / 20] + E + W[I];
    E = D;
    D = C;
    C = std::rotl(B, 30);
    B = A;
    A = Next;
  }
  return A + 0x67452301;
}

void sha1(Job &J) {
  size_t N = J.scaled(1 << 19, 256);
  auto Block = J.randomBits<uint32_t>(16);
  auto Out = J.output<uint32_t>(N);
  J.launch({N}, {}, Block, Out);
  J.expect(Out, [=](size_t I) { return sha1Word(Block, I); });
}

void philox(Job &J) {
  size_t N = J.scaled(1 << 14, 256);
  auto Hits = J.output<uint32_t>(N);
  J.launch({N}, {256}, Hits, 77, 128);
  J.expect(Hits, [](size_t I) {
    int Count = 0;
    for (uint32_t Sample = 0; Sample != 128; ++Sample) {
      uint32_t X = I, Y = Sample;
      for (uint32_t Round = 0; Round != 10; ++Round) {
        uint64_t Product = uint64_t(X) * 0xd256d193;
        X = Product >> 32 ^ (77 + Round * 0x9e3779b9) ^ Y;
        Y = Product;
      }
      Count += (X >> 17) * (X >> 17) + (Y >> 17) * (Y >> 17) < 1 << 30;
    }
    return Count;
  });
}

uint32_t shiftByte(uint32_t Remainder) {
  for (int Bit = 0; Bit != 8; ++Bit)
    Remainder = Remainder >> 1 ^ (Remainder & 1 ? 0xedb88320 : 0);
  return Remainder;
}

void crc32(Job &J) {
  size_t N = J.scaled(80000, 100), Length = 60;
  auto Data = J.randomBits<uint8_t>(N * Length);
  auto Out = J.output<uint32_t>(N);
  J.launch({N}, {100}, Data, J.input<uint32_t>(256, shiftByte), Out,
           int(Length));
  J.expect(Out, [=](size_t I) {
    uint32_t Remainder = ~0u;
    for (uint8_t Byte : Data.subspan(I * Length, Length))
      Remainder = shiftByte(Remainder ^ Byte);
    return ~Remainder;
  });
}

} // namespace

Workloads arithmeticWorkloads() {
  return {{"math/black_scholes", "black_scholes", blackScholes},
          {"math/haversine", "haversine", haversine},
          {"math/tone_map", "tone_map", toneMap},
          {"nbody/gravity", "nbody", nbody},
          {"nbody/lennard_jones", "lennard_jones", lennardJones},
          {"hash/sha1", "sha1", sha1},
          {"hash/philox", "philox", philox},
          {"hash/crc32", "crc32", crc32}};
}

} // namespace bench
