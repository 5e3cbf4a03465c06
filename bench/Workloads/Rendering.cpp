// Against ISPC: the Mandelbrot set, noise, ambient occlusion and a volume.

#include "Workloads/Calls.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <utility>

namespace bench {
namespace {

struct Vector {
  double X, Y, Z;

  Vector operator+(Vector B) const { return {X + B.X, Y + B.Y, Z + B.Z}; }
  Vector operator-(Vector B) const { return *this + B * -1; }
  Vector operator*(double S) const { return {X * S, Y * S, Z * S}; }
  double dot(Vector B) const { return X * B.X + Y * B.Y + Z * B.Z; }
  Vector cross(Vector B) const {
    return {Y * B.Z - Z * B.Y, Z * B.X - X * B.Z, X * B.Y - Y * B.X};
  }
  Vector unit() const { return *this * (1 / std::sqrt(dot(*this))); }
};

/// Blends what \p Corner gives for the corners of a cube, each 0 or 1.
template <typename F> double blend(Vector T, F Corner) {
  double Sum = 0;
  for (int Z : {0, 1})
    for (int Y : {0, 1})
      for (int X : {0, 1})
        Sum += (X ? T.X : 1 - T.X) * (Y ? T.Y : 1 - T.Y) * (Z ? T.Z : 1 - T.Z) *
               Corner(X, Y, Z);
  return Sum;
}

double perlin(std::span<const int> Order, Vector Point) {
  static constexpr Vector Gradients[] = {
      {1, 1, 0},  {-1, 1, 0},  {1, -1, 0}, {-1, -1, 0}, {1, 0, 1},  {-1, 0, 1},
      {1, 0, -1}, {-1, 0, -1}, {0, 1, 1},  {0, -1, 1},  {0, 1, -1}, {0, -1, -1},
      {1, 1, 0},  {0, -1, 1},  {-1, 1, 0}, {0, -1, -1}};
  auto Fade = [](double T) { return T * T * T * (T * (T * 6 - 15) + 10); };
  Vector Cell = {std::floor(Point.X), std::floor(Point.Y), std::floor(Point.Z)};
  Vector T = Point - Cell;
  return blend({Fade(T.X), Fade(T.Y), Fade(T.Z)}, [&](int X, int Y, int Z) {
    Vector Offset = {double(X), double(Y), double(Z)}, Corner = Cell + Offset;
    int Hash = 0;
    for (double Coordinate : {Corner.X, Corner.Y, Corner.Z})
      Hash = Order[(Hash + int(Coordinate)) & 255];
    return Gradients[Hash & 15].dot(T - Offset);
  });
}

constexpr float Spheres[][4] = {
    {-1.6F, 0, -3, 0.5F}, {-0.3F, 0, -2.4F, 0.5F}, {0.9F, 0, -1.8F, 0.5F}};

struct Hit {
  double Distance;
  Vector Normal;
};

std::optional<Hit> trace(Vector Origin, Vector Direction) {
  std::optional<Hit> Nearest;
  if (Direction.Y < 0)
    Nearest = {(-0.5 - Origin.Y) / Direction.Y, {0, 1, 0}};
  for (auto [X, Y, Z, Radius] : Spheres) {
    Vector Offset = Origin - Vector{X, Y, Z};
    double B = Offset.dot(Direction);
    double T = -B - std::sqrt(B * B - Offset.dot(Offset) + Radius * Radius);
    if (T > 0 && (!Nearest || T < Nearest->Distance))
      Nearest = {T, (Offset + Direction * T).unit()};
  }
  return Nearest;
}

double openness(Vector View, uint32_t State) {
  constexpr int Samples = 64;
  std::optional<Hit> Seen = trace({}, View);
  if (!Seen)
    return 0;
  Vector Normal = Seen->Normal, Point = View * Seen->Distance + Normal * 1e-3;
  Vector Axis = std::abs(Normal.X) < 0.6 ? Vector{1, 0, 0} : Vector{0, 1, 0};
  Vector U = Axis.cross(Normal).unit(), V = Normal.cross(U);
  auto Draw = [&] {
    State = State * 1664525 + 1013904223;
    return (State >> 8) * 0x1p-24;
  };
  double Open = 0;
  for (int I = 0; I != Samples; ++I) {
    double Square = Draw(), Angle = 2 * std::numbers::pi * Draw();
    Open += !trace(Point, (U * std::cos(Angle) + V * std::sin(Angle)) *
                                  std::sqrt(Square) +
                              Normal * std::sqrt(1 - Square));
  }
  return Open / Samples;
}

struct Smoke {
  static constexpr int Cells = 64;
  std::span<const float> Grid;

  /// A ragged ball, with clear air around it.
  static float make(size_t I) {
    size_t Row = I / Cells, Plane = Row / Cells;
    Vector P = Vector{double(I % Cells), double(Row % Cells), double(Plane)} *
                   (1.0 / (Cells - 1)) -
               Vector{0.5, 0.5, 0.5};
    double Radius = 0.42 + 0.08 * std::sin(17 * P.X) * std::sin(13 * P.Y + 1) *
                               std::sin(19 * P.Z + 2);
    return float(std::max(0.0, 40 * (Radius - std::sqrt(P.dot(P)))));
  }

  double density(Vector Point) const {
    auto Place = [](double C) {
      return std::clamp(C * (Cells - 1), 0.0, Cells - 1.001);
    };
    Vector P = {Place(Point.X), Place(Point.Y), Place(Point.Z)};
    int I = int(P.X), J = int(P.Y), K = int(P.Z);
    return blend({P.X - I, P.Y - J, P.Z - K}, [&](int X, int Y, int Z) {
      return Grid[((K + Z) * Cells + J + Y) * Cells + I + X];
    });
  }

  static bool holds(Vector P) {
    return std::min({P.X, P.Y, P.Z}) >= 0 && std::max({P.X, P.Y, P.Z}) <= 1;
  }

  double sunlight(Vector Point) const {
    constexpr double Step = 0.06;
    Vector Stride = Vector{0.48, 0.8, -0.36} * Step;
    double Depth = 0;
    for (Vector P = Point + Stride * 0.5; holds(P); P = P + Stride)
      Depth += Step * density(P);
    return std::exp(-Depth);
  }

  double light(Vector Entry) const {
    constexpr double Step = 0.02;
    Vector Stride = (Entry - Vector{0.5, 0.5, -3}).unit() * Step;
    double Light = 0, Clear = 1;
    for (Vector P = Entry + Stride * 0.5; holds(P) && Clear > 0.01;
         P = P + Stride)
      if (double Depth = Step * density(P); Depth > 0) {
        Light += Clear * Depth * sunlight(P);
        Clear *= std::exp(-Depth);
      }
    return Light;
  }
};

/// Calls \p Shade with the coordinates of a pixel.
template <typename F> auto pixels(size_t Width, F Shade) {
  return [=](size_t I) -> double {
    size_t Row = I / Width;
    return Shade(double(I % Width), double(Row));
  };
}

} // namespace

void mandelbrotCalls(Calls &J) {
  constexpr int Limit = 256;
  size_t Height = J.scaled(1024, 8, 2), Width = Height * 3 / 2;
  float Step = 2.F / float(Height);
  auto Out = J.output<int>(Width * Height);
  J.call("mandelbrot", {Width, Height}, Out, int(Width), int(Height), Step,
         Limit);
  auto EscapeTime = [=](double X, double Y) {
    std::complex<double> C(-2 + X * Step, -1 + Y * Step), Z = C;
    int Time = 0;
    for (; Time != Limit && std::norm(Z) <= 4; ++Time)
      Z = Z * Z + C;
    return Time;
  };
  J.expect(Out, pixels(Width, EscapeTime), {0, 0.01});
}

void noiseCalls(Calls &J) {
  constexpr float Step = 1.F / 64, Z = 0.6F;
  size_t Size = J.scaled(512, 4, 2);
  std::vector<int> Shuffled(256);
  for (size_t I = 0; I != Shuffled.size(); ++I)
    Shuffled[I] = std::exchange(Shuffled[J.randomBits() % (I + 1)], int(I));
  auto Order = J.input<int>(512, [&](size_t I) { return Shuffled[I % 256]; });
  auto Out = J.output<float>(Size * Size);
  J.call("turbulence", {Size, Size}, Order, Out, int(Size), Step, Z);
  auto Turbulence = [=](double X, double Y) {
    double Sum = 0;
    for (int Frequency = 1; Frequency != 256; Frequency *= 2)
      Sum +=
          std::abs(perlin(Order, Vector{X * Step, Y * Step, Z} * Frequency)) /
          Frequency;
    return Sum;
  };
  J.expect(Out, pixels(Size, Turbulence), {1e-5});
}

void occlusionCalls(Calls &J) {
  size_t Size = J.scaled(384, 2, 2);
  auto Scene =
      J.input<float>(12, [](size_t I) { return Spheres[I / 4][I % 4]; });
  auto Out = J.output<float>(Size * Size);
  J.call("occlusion", {Size, Size}, Scene, Out, int(Size));
  auto Shade = [=](double X, double Y) {
    Vector View = {(2 * X + 1) / Size - 1, 1 - (2 * Y + 1) / Size, -1};
    return openness(View.unit(), uint32_t(Y * Size + X) * 2654435761U);
  };
  J.expect(Out, pixels(Size, Shade), {1e-6, 0.01});
}

void volumeCalls(Calls &J) {
  size_t Size = J.scaled(128, 8, 2);
  auto Grid =
      J.input<float>(Smoke::Cells * Smoke::Cells * Smoke::Cells, Smoke::make);
  auto Out = J.output<float>(Size * Size);
  J.call("render", {Size, Size}, Grid, Out, Smoke::Cells, int(Size));
  auto Shade = [=](double X, double Y) {
    return Smoke{Grid}.light({(X + 0.5) / Size, (Y + 0.5) / Size, 0});
  };
  J.expect(Out, pixels(Size, Shade), {1e-5, 0.005});
}

} // namespace bench
