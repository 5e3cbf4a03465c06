// A description of some work for an OpenCL device, and of its right results.
#pragma once

#include "Framework/Random.h"
#include "Host/Kernel.h"

#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace bench {

/// A buffer or an image of a Job. Indexing gives its contents before the run.
template <typename T> struct Array : std::span<const T> {
  size_t Index;
};

using utest::LocalBytes;

struct Tolerance {
  /// The error that a value may have, relative to its size if that is above 1.
  double Error = 0;
  /// The share of values that may be off by more, where rounding decides a
  /// branch.
  double Outliers = 0;
};

/// An empty local size is left to the runtime.
using Range = std::vector<size_t>;

class Job {
public:
  /// A 2D RGBA image of floats or of normalised bytes.
  struct ImageShape {
    size_t Width, Height;
    bool IsFloat;
  };

  struct Memory {
    std::vector<char> Initial;
    /// Each run needs the initial contents again.
    bool IsRestored = false;
    std::optional<ImageShape> Image;
  };

  struct Argument {
    enum { Value, Memory, Local } Kind;
    size_t Size;
    uint64_t Bits; ///< The value, or the memory's index.
  };

  struct Launch {
    Range Global, Local;
    std::vector<Argument> Arguments;
  };

  struct Check {
    size_t Memory, Count;
    std::function<double(const void *, size_t)> Actual;
    std::function<double(size_t)> Expected;
    Tolerance Allowed;

    /// Says what is wrong with \p Result, or returns "". Unless \p Thorough, it
    /// stops after a spread of values if the reference is slow.
    std::string findFault(const void *Result, bool Thorough) const;
  };

  /// \p Scale multiplies the amount of work.
  explicit Job(double Scale) : Scale(Scale) {}

  /// \p Size for a job whose work grows as its \p Power, scaled and rounded to
  /// a multiple of \p Unit.
  int scaled(int Size, int Unit, int Power = 1) const;

  uint32_t randomBits() { return Generator.bits(); }

  /// Element I is \p Generate(I).
  template <typename T, typename F> Array<T> input(size_t Count, F Generate) {
    Array<T> Result = allocate<T>(Count, 0);
    T *Data = const_cast<T *>(Result.data());
    for (size_t I = 0; I != Count; ++I)
      Data[I] = Generate(I);
    return Result;
  }

  /// Values in [Low, High).
  template <typename T> Array<T> random(size_t Count, double Low, double High) {
    return input<T>(Count, [&](size_t) {
      return T(Low + (High - Low) * 0x1p-24 * (randomBits() >> 8));
    });
  }

  template <typename T> Array<T> randomBits(size_t Count) {
    return input<T>(Count, [&](size_t) { return T(randomBits()); });
  }

  /// Filled with bytes that make no plausible result.
  template <typename T> Array<T> output(size_t Count) {
    return allocate<T>(Count, '\xfb');
  }

  template <typename T> Array<T> zeroed(size_t Count) {
    return restored(allocate<T>(Count, 0));
  }

  /// For data that the kernel changes in place.
  template <typename T> Array<T> restored(Array<T> Data) {
    Memories[Data.Index].IsRestored = true;
    return Data;
  }

  template <typename T> Array<T> image(Array<T> Texels, size_t Width) {
    Memories[Texels.Index].Image = {Width, Texels.size() / 4 / Width,
                                    sizeof(T) == sizeof(float)};
    return Texels;
  }

  template <typename... Types>
  void launch(const Range &Global, const Range &Local, Types... Arguments) {
    Launches.push_back({Global, Local, {toArgument(Arguments)...}});
  }

  /// Element I of \p Result must be \p Reference(I) after the run.
  template <typename T>
  void expect(Array<T> Result, std::function<double(size_t)> Reference,
              Tolerance Allowed = {}) {
    auto Actual = [](const void *Data, size_t I) -> double {
      return static_cast<const T *>(Data)[I];
    };
    Checks.push_back(
        {Result.Index, Result.size(), Actual, std::move(Reference), Allowed});
  }

  std::vector<Memory> Memories;
  std::vector<Launch> Launches;
  std::vector<Check> Checks;
  /// How often one run repeats the launches.
  unsigned Repeats = 1;

private:
  template <typename T> Array<T> allocate(size_t Count, char Fill) {
    Memories.push_back({std::vector<char>(Count * sizeof(T), Fill)});
    auto *Data = reinterpret_cast<const T *>(Memories.back().Initial.data());
    return {{Data, Count}, Memories.size() - 1};
  }

  template <typename T> static Argument toArgument(Array<T> Data) {
    return {Argument::Memory, sizeof(void *), Data.Index};
  }
  static Argument toArgument(LocalBytes Bytes) {
    return {Argument::Local, Bytes.Size, 0};
  }
  template <typename T> static Argument toArgument(T Value) {
    static_assert(sizeof Value <= sizeof(uint64_t));
    Argument Result = {Argument::Value, sizeof Value, 0};
    std::memcpy(&Result.Bits, &Value, sizeof Value);
    return Result;
  }

  double Scale;
  utest::Random Generator{1};
};

inline size_t roundUp(size_t Size, size_t Unit) {
  return (Size + Unit - 1) / Unit * Unit;
}

/// The reference for a product of square matrices.
inline auto productOf(Array<float> A, Array<float> B, size_t N) {
  return [=](size_t I) {
    double Sum = 0;
    for (size_t K = 0; K != N; ++K)
      Sum += A[I / N * N + K] * B[K * N + I % N];
    return Sum;
  };
}

} // namespace bench
