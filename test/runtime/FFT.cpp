// clFFT, unchanged and with user callbacks, against FFTW.
//
// A pre-callback multiplies each input by a number from its user data, and a
// post-callback each output. For planar data the number is a struct's sum.

#include "Fixture.h"

#include <clFFT.h>
#include <complex>
#include <fftw3.h>
#include <random>

using namespace utest;

namespace {

using Complex = std::complex<double>;

enum Mode {
  Double = 1,
  Planar = 2,
  Inverse = 4,
  OutOfPlace = 8,
  /// Real input for a forward transform, real output for an inverse one.
  Real = 16,
  Strided = 32,
  Pre = 64,
  Post = 128,
};

struct Transform {
  std::vector<size_t> Lengths;
  int Modes;
  size_t Batch = 1;
};

/// The input or the output of a transform.
class Side {
public:
  Side(const Transform &Job, bool IsInput);

  clfftLayout layout() const;
  /// Where the element with a dense index lies.
  size_t offset(size_t Index) const;
  int weight(size_t Index) const;

  void write(const std::vector<Complex> &Values);
  std::vector<Complex> read(const std::vector<cl_mem> &From) const;
  void addCallback(clfftPlanHandle Plan);

  std::vector<size_t> Lengths, Strides;
  size_t Distance, Count;
  std::vector<cl_mem> Planes;

private:
  std::string callbackSource() const;
  size_t scalarSize() const { return IsDouble ? 8 : 4; }
  /// Scalars of one element that lie side by side.
  size_t parts() const { return IsReal || IsPlanar ? 1 : 2; }

  bool IsInput, IsDouble, IsReal, IsHermitian, IsPlanar, HasCallback;
  /// Elements of all batches, with the gaps between them.
  size_t Span;
  std::vector<Buffer> Owned;
  std::string Source;
};

} // namespace

Side::Side(const Transform &Job, bool IsInput)
    : Lengths(Job.Lengths), IsInput(IsInput), IsDouble(Job.Modes & Double),
      IsReal((Job.Modes & Real) && IsInput != bool(Job.Modes & Inverse)),
      IsHermitian((Job.Modes & Real) && !IsReal),
      IsPlanar((Job.Modes & Planar) && !IsReal),
      HasCallback(Job.Modes & (IsInput ? Pre : Post)) {
  if (IsHermitian)
    Lengths[0] = Lengths[0] / 2 + 1;
  size_t Gap = !(Job.Modes & Strided) ? 0 : IsInput ? 1 : 2;
  Distance = 1 + Gap;
  for (size_t Length : Lengths) {
    Strides.push_back(Distance);
    Distance = Distance * Length + Gap;
  }
  Count = product(Lengths) * Job.Batch;
  Span = Distance * Job.Batch;
}

clfftLayout Side::layout() const {
  if (IsHermitian)
    return IsPlanar ? CLFFT_HERMITIAN_PLANAR : CLFFT_HERMITIAN_INTERLEAVED;
  return IsReal     ? CLFFT_REAL
         : IsPlanar ? CLFFT_COMPLEX_PLANAR
                    : CLFFT_COMPLEX_INTERLEAVED;
}

size_t Side::offset(size_t Index) const {
  size_t Offset = 0;
  for (size_t Dim = 0; Dim < Lengths.size(); Index /= Lengths[Dim++])
    Offset += Index % Lengths[Dim] * Strides[Dim];
  return Offset + Index * Distance;
}

static int weightAt(size_t Offset) { return 1 + Offset * 7 % 5; }

int Side::weight(size_t Index) const {
  return HasCallback ? weightAt(offset(Index)) : 1;
}

void Side::write(const std::vector<Complex> &Values) {
  for (int Plane = 0; Plane <= IsPlanar; ++Plane) {
    std::vector<double> Wide(Span * parts());
    for (size_t I = 0; I < Values.size(); ++I)
      for (size_t Part = 0; Part < parts(); ++Part)
        Wide[offset(I) * parts() + Part] =
            Plane + Part ? Values[I].imag() : Values[I].real();
    std::vector<float> Narrow(Wide.begin(), Wide.end());
    const void *Data =
        IsDouble ? static_cast<void *>(Wide.data()) : Narrow.data();
    Planes.push_back(
        Owned.emplace_back(device(), Data, Wide.size() * scalarSize()).get());
  }
}

std::vector<Complex> Side::read(const std::vector<cl_mem> &From) const {
  std::vector<Complex> Values(Count);
  for (int Plane = 0; Plane <= IsPlanar; ++Plane) {
    Ints Raw = readInts(From[Plane], Span * parts() * scalarSize() / 4);
    auto Scalar = [&](size_t At) -> double {
      return IsDouble ? std::bit_cast<double>(
                            std::array{Raw[2 * At], Raw[2 * At + 1]})
                      : std::bit_cast<float>(Raw[At]);
    };
    for (size_t I = 0; I < Count; ++I)
      for (size_t Part = 0; Part < parts(); ++Part)
        Values[I] += Scalar(offset(I) * parts() + Part) *
                     (Plane + Part ? Complex(0, 1) : 1);
  }
  return Values;
}

std::string Side::callbackSource() const {
  std::string Scalar = IsDouble ? "double" : "float";
  std::string Element = IsReal ? Scalar : Scalar + "2";
  const char *S = Scalar.c_str(), *E = Element.c_str();
  if (!IsPlanar)
    return IsInput
               ? format(
                     "%s pre(global void *In, uint At, global void *Data) {\n"
                     "  return ((global %s *)In)[At] * ((global int "
                     "*)Data)[At];\n}\n",
                     E, E)
               : format("void post(global void *Out, uint At, global void "
                        "*Data, %s V) {\n"
                        "  ((global %s *)Out)[At] = V * ((global int "
                        "*)Data)[At];\n}\n",
                        E, E);
  const char *Name = IsInput ? "pre" : "post";
  std::string Weight = format("typedef struct { int A, B, C; } %s_terms;\n"
                              "int %s_weight(global %s_terms *T, uint At) {\n"
                              "  return T[At].A + T[At].B + T[At].C;\n}\n",
                              Name, Name, Name);
  return Weight +
         (IsInput
              ? format("%s pre(global void *Re, global void *Im, uint At, "
                       "global void *Data) {\n"
                       "  return (%s)(((global %s *)Re)[At], ((global %s "
                       "*)Im)[At]) *\n"
                       "         pre_weight(Data, At);\n}\n",
                       E, E, S, S)
              : format(
                    "void post(global void *Re, global void *Im, uint At, "
                    "global void *Data, %s X, %s Y) {\n"
                    "  ((global %s *)Re)[At] = X * post_weight(Data, At);\n"
                    "  ((global %s *)Im)[At] = Y * post_weight(Data, At);\n}\n",
                    S, S, S, S));
}

void Side::addCallback(clfftPlanHandle Plan) {
  if (!HasCallback)
    return;
  Ints Data;
  for (size_t Offset = 0; Offset < Span; ++Offset)
    if (IsPlanar)
      Data.insert(Data.end(), {weightAt(Offset) + 3, -5, 2});
    else
      Data.push_back(weightAt(Offset));
  cl_mem Handle = Owned.emplace_back(bufferOf(Data)).get();
  // clFFT keeps the pointer.
  Source = callbackSource();
  OCL_CALL(clfftSetPlanCallback, Plan, IsInput ? "pre" : "post", Source.c_str(),
           0, IsInput ? PRECALLBACK : POSTCALLBACK, &Handle, 1);
}

/// What clFFT should give, before the post-callback.
static std::vector<Complex> reference(const Transform &Job,
                                      std::vector<Complex> Input,
                                      size_t OutputCount) {
  // FFTW's last dimension is the fastest.
  Ints Sizes(Job.Lengths.rbegin(), Job.Lengths.rend());
  std::vector<Complex> Output(OutputCount);
  std::vector<double> Reals(std::max(Input.size(), OutputCount));
  auto *In = reinterpret_cast<fftw_complex *>(Input.data());
  auto *Out = reinterpret_cast<fftw_complex *>(Output.data());
  auto Run = [&](auto Planner, auto *From, auto *To, auto... Sign) {
    fftw_plan Plan =
        Planner(Sizes.size(), Sizes.data(), Job.Batch, From, nullptr, 1,
                Input.size() / Job.Batch, To, nullptr, 1,
                OutputCount / Job.Batch, Sign..., FFTW_ESTIMATE);
    fftw_execute(Plan);
    fftw_destroy_plan(Plan);
  };
  bool Backward = Job.Modes & Inverse;
  if (!(Job.Modes & Real)) {
    Run(fftw_plan_many_dft, In, Out, Backward ? FFTW_BACKWARD : FFTW_FORWARD);
  } else if (Backward) {
    Run(fftw_plan_many_dft_c2r, In, Reals.data());
    Output.assign(Reals.begin(), Reals.begin() + OutputCount);
  } else {
    std::ranges::transform(Input, Reals.begin(),
                           [](Complex C) { return C.real(); });
    Run(fftw_plan_many_dft_r2c, Reals.data(), Out);
  }
  // Unlike FFTW, clFFT scales an inverse transform.
  for (Complex &Value : Output)
    Value /= Backward ? product(Job.Lengths) : 1;
  return Output;
}

/// Random data as the transform should see it, after the pre-callback.
static std::vector<Complex> makeInput(const Transform &Job, size_t Count) {
  // Only the spectrum of real data is a valid input for that inverse.
  if ((Job.Modes & Real) && (Job.Modes & Inverse)) {
    Transform Forward = {Job.Lengths, Real, Job.Batch};
    return reference(Forward, makeInput(Forward, Side(Forward, true).Count),
                     Count);
  }
  std::mt19937 Random(Count);
  std::uniform_real_distribution<double> Part(-1, 1);
  std::vector<Complex> Values(Count);
  for (Complex &Value : Values)
    Value = {Part(Random), Part(Random)};
  return Values;
}

static void check(const Transform &Job) {
  SCOPED_TRACE(testing::PrintToString(Job.Lengths) +
               format(" in modes %d", Job.Modes));
  Side In(Job, true), Out(Job, false);
  std::vector<Complex> Values = makeInput(Job, In.Count);
  std::vector<Complex> Expected = reference(Job, Values, Out.Count);
  for (size_t I = 0; I < In.Count; ++I)
    Values[I] /= In.weight(I);
  In.write(Values);
  bool InPlace = !(Job.Modes & OutOfPlace);
  if (!InPlace)
    Out.write({});

  clfftPlanHandle Plan;
  auto Dimensions = clfftDim(Job.Lengths.size());
  OCL_CALL(clfftCreateDefaultPlan, &Plan, context(), Dimensions,
           Job.Lengths.data());
  OCL_CALL(clfftSetPlanPrecision, Plan,
           Job.Modes & Double ? CLFFT_DOUBLE : CLFFT_SINGLE);
  OCL_CALL(clfftSetLayout, Plan, In.layout(), Out.layout());
  OCL_CALL(clfftSetResultLocation, Plan,
           InPlace ? CLFFT_INPLACE : CLFFT_OUTOFPLACE);
  OCL_CALL(clfftSetPlanBatchSize, Plan, Job.Batch);
  OCL_CALL(clfftSetPlanInStride, Plan, Dimensions, In.Strides.data());
  OCL_CALL(clfftSetPlanOutStride, Plan, Dimensions, Out.Strides.data());
  OCL_CALL(clfftSetPlanDistance, Plan, In.Distance, Out.Distance);
  In.addCallback(Plan);
  Out.addCallback(Plan);
  cl_command_queue Queue = queue();
  OCL_CALL(clfftEnqueueTransform, Plan,
           Job.Modes & Inverse ? CLFFT_BACKWARD : CLFFT_FORWARD, 1, &Queue,
           NO_EVENTS, In.Planes.data(), Out.Planes.data(), nullptr);

  Values = Out.read(InPlace ? In.Planes : Out.Planes);
  double Error = 0, Energy = 0;
  for (size_t I = 0; I < Out.Count; ++I) {
    Error += norm(Values[I] / double(Out.weight(I)) - Expected[I]);
    Energy += norm(Expected[I]);
  }
  EXPECT_LT(std::sqrt(Error / Energy), Job.Modes & Double ? 2e-15 : 1e-6);
  OCL_CALL(clfftDestroyPlan, &Plan);
}

static void checkAll(const std::vector<Transform> &Jobs) {
  for (const Transform &Job : Jobs) {
    // clFFT would take a kernel with another callback from its own cache.
    OCL_CALL(clfftSetup, nullptr);
    check(Job);
    checkStatus(clfftTeardown(), "clfftTeardown");
  }
}

/// Each length with each callback, and in turn with each layout and precision.
TEST(FFT, PowersOfTwo) {
  std::vector<Transform> Jobs;
  for (size_t Power = 1; Power <= 12; ++Power)
    Jobs.push_back(
        {{size_t(1) << Power}, int(Power % 4) | Pre | Post, 1 + Power % 3});
  checkAll(Jobs);
}

TEST(FFT, PreCallbackAlone) {
  checkAll({{{1024}, Pre},
            {{1024}, Pre | Planar},
            {{1024}, Pre, 2},
            {{128}, Pre},
            {{256}, Pre | Double | Planar, 5}});
}

TEST(FFT, PostCallbackAloneOrNone) {
  checkAll({{{1024}, Post}, {{256}, Post | Planar | Double, 3}, {{1024}, 0}});
}

TEST(FFT, OtherRadices) {
  checkAll(
      {{{60}, Pre | Post, 7}, {{343}, Pre | Planar}, {{143}, Post | Double}});
}

TEST(FFT, InverseOutOfPlaceAndStrided) {
  checkAll({{{512}, Inverse | Pre | Post, 2},
            {{128}, OutOfPlace | Planar | Pre | Post},
            {{256}, OutOfPlace | Strided | Pre | Post, 3},
            {{64}, OutOfPlace | Strided | Inverse | Planar | Double | Pre, 3}});
}

TEST(FFT, TwoAndThreeDimensions) {
  checkAll({{{64, 32}, Pre | Post, 2},
            {{20, 12}, OutOfPlace | Strided | Planar | Double | Inverse | Pre},
            {{16, 8, 4}, Pre | Post | OutOfPlace, 2}});
}

TEST(FFT, RealData) {
  constexpr int Both = Real | OutOfPlace;
  checkAll({{{1024}, Both | Pre | Post, 3},
            {{256}, Both | Inverse | Double | Pre | Post, 2},
            {{128}, Both | Planar | Pre | Post},
            {{32, 16}, Both | Pre},
            {{8, 8, 4}, Both | Inverse}});
}
