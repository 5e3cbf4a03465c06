// The time of one call to each math function, and to some of each other family.
// The utests check what they return.

#include "Harness/Contest.h"
#include "Host/Error.h"
#include "Host/Kernel.h"
#include "Host/System.h"
#include "Sections/Sections.h"

#include <fcntl.h>
#include <memory>
#include <unistd.h>

using namespace utest;

namespace bench {
namespace {

constexpr Unit Picoseconds = {"ps", 1e12};
constexpr size_t GroupSize = 64, Stride = 16;
constexpr size_t LargestElement = 32, ImageWidth = 64;

struct Interval {
  double Low = -8, High = 8;
};

/// One case for bench/kernels/builtin.cl.
struct Call {
  std::string Name;
  /// If it is "x", "x, y" or "x, y, z", those are the arguments of Name.
  std::string Expression = "x";
  Interval First = {}, Others = {};
  std::string Type = "float";
  /// Empty if it is Type.
  std::string Result = "";
  int Turns = 256;
};

constexpr Interval Sine = {-1, 1}, Positive = {0.01, 100}, Count = {1, 30};
constexpr Interval Large = {-2e9, 2e9}, Byte = {0, 255};

// clang-format off
const Call Math[] = {
  {"acos", "x", Sine}, {"acosh", "x", {1, 100}}, {"acospi", "x", Sine},
  {"asin", "x", Sine}, {"asinh"}, {"asinpi", "x", Sine},
  {"atan"}, {"atan2", "x, y"}, {"atan2pi", "x, y"}, {"atanh", "x", Sine},
  {"atanpi"}, {"cbrt"}, {"ceil"}, {"copysign", "x, y"},
  {"cos"}, {"cosh"}, {"cospi"}, {"erf", "x", {-4, 4}}, {"erfc"},
  {"exp"}, {"exp2"}, {"exp10"}, {"expm1"}, {"fabs"}, {"fdim", "x, y"},
  {"floor"}, {"fma", "x, y, z"}, {"fmax", "x, y"}, {"fmin", "x, y"},
  {"fmod", "x, y", {-1000, 1000}, Count},
  {"fract", "fract(x, &second) * second"},
  {"frexp", "frexp(x, &exponent) * exponent"},
  {"hypot", "x, y"}, {"ilogb"}, {"ldexp", "ldexp(x, (int)y)"},
  {"lgamma", "x", Positive},
  {"lgamma_r", "lgamma_r(x, &exponent) * exponent", {-20, 20}},
  {"log", "x", Positive}, {"log2", "x", Positive}, {"log10", "x", Positive},
  {"log1p", "x", Positive}, {"logb"}, {"mad", "x, y, z"},
  {"maxmag", "x, y"}, {"minmag", "x, y"},
  {"modf", "modf(x, &second) * second"},
  {"nan", "nan((uint)(int)x)", Count}, {"nextafter", "x, y"},
  {"pow", "x, y", Positive}, {"pown", "pown(x, (int)y)", Positive},
  {"powr", "x, y", Positive}, {"remainder", "x, y", {-1000, 1000}, Count},
  {"remquo", "remquo(x, y, &exponent) * exponent", {-1000, 1000}, Count},
  {"rint"}, {"rootn", "rootn(x, (int)y)", Positive, Count}, {"round"},
  {"rsqrt", "x", Positive}, {"sin"},
  {"sin_huge", "sin(x)", {1e15, 1e20}},
  {"sincos", "sincos(x, &second) * second"}, {"sinh"}, {"sinpi"},
  {"sqrt", "x", Positive}, {"tan"}, {"tanh"}, {"tanpi"},
  {"sinh_small", "sinh(x)", Sine}, {"tgamma_small", "tgamma(x)", {0.5, 4}},
  {"tgamma", "x", {-20, 20}}, {"trunc"},
};

/// Each has a half_ and a native_ form.
const Call Approximate[] = {
  {"cos"}, {"divide", "x, y"}, {"exp"}, {"exp2"}, {"exp10"},
  {"log", "x", Positive}, {"log2", "x", Positive}, {"log10", "x", Positive},
  {"powr", "x, y", Positive}, {"recip"}, {"rsqrt", "x", Positive}, {"sin"},
  {"sqrt", "x", Positive}, {"tan"},
};

const Call OtherFamilies[] = {
  {"vector/exp4", "exp(x * (float4)(1, 2, 3, 4))", {}, {}, "float", "float4"},
  {"vector/log4", "log(x * (float4)(1, 2, 3, 4))", Positive, {}, "float", "float4"},
  {"vector/sin4", "sin(x * (float4)(1, 2, 3, 4))", {}, {}, "float", "float4"},
  {"vector/pow4", "pow(x, y)", Positive, {}, "float4"},
  {"half/exp", "x", {}, {}, "half"},
  {"half/fma", "x, y, z", {}, {}, "half"},
  {"common/clamp", "clamp(x, y, y + 1)"},
  {"common/mix", "x, y, z"},
  {"common/sign"},
  {"common/smoothstep", "smoothstep(y, y + 4, x)"},
  {"common/step", "x, y"},
  {"integer/abs_diff", "x, y", Large, Large, "int", "uint"},
  {"integer/add_sat", "x, y", Large, Large, "int"},
  {"integer/clz", "x", Large, {}, "int"},
  {"integer/hadd", "x, y", Byte, Byte, "uchar"},
  {"integer/mad24", "x, y, z", Byte, Byte, "int"},
  {"integer/mad_sat", "x, y, z", Large, {}, "int"},
  {"integer/mul_hi", "x, y", Large, Large, "int"},
  {"integer/mul_hi_long", "mul_hi(x, y)", {-1e18, 1e18}, {-1e18, 1e18}, "long"},
  {"integer/popcount", "x", Large, {}, "int"},
  {"integer/rotate", "x, y", Large, Count, "int"},
  {"geometric/cross", "x, y", {}, {}, "float4"},
  {"geometric/distance", "x, y", {}, {}, "float4", "float"},
  {"geometric/dot", "x, y", {}, {}, "float4", "float"},
  {"geometric/fast_normalize", "x", {}, {}, "float4"},
  {"geometric/length", "x", {}, {}, "float4", "float"},
  {"geometric/normalize", "x", {}, {}, "float4"},
  {"relational/any", "any(x > y)", {}, {}, "float4", "int"},
  {"relational/bitselect", "x, y, z", Large, Large, "int"},
  {"relational/isnormal", "x", {}, {}, "float", "int"},
  {"relational/select", "select(x, y, isless(x, z))"},
  {"relational/shuffle", "shuffle(x, as_uint4(y))", {}, {}, "float4"},
  {"convert/convert_uchar_sat_rte", "x", {-50, 300}, {}, "float", "uchar"},
  {"convert/convert_int_sat", "x", {-3e9, 3e9}, {}, "float", "int"},
  {"convert/convert_float_rtz", "x", Large, {}, "int", "float"},
  {"convert/convert_long", "x", Large, {}, "double", "long"},
  {"data/vload4", "vload4(j, (global const float *)xs)", {}, {}, "float4"},
  {"data/vload_half", "vload_half(j, (global const half *)xs)", Byte, {}, "ushort", "float"},
  {"data/vstore_half", "vstore_half(x, i, (global half *)scratch), x"},
  {"data/vstore_half_rtz", "vstore_half_rtz(x, i, (global half *)scratch), x"},
  {"data/async_copy", "barrier(CLK_LOCAL_MEM_FENCE), "
   "event = async_work_group_copy(shared, xs + j - lid, GROUP_SIZE, 0), "
   "wait_group_events(1, &event), shared[lid]"},
  {"atomic/global_add", "atomic_add(scratch + i, x)", {}, {}, "int", "", 32},
  {"atomic/global_cmpxchg", "atomic_cmpxchg(scratch + i, x, y)", {}, {}, "int", "", 32},
  {"atomic/local_max", "atomic_max(shared + x, y)", Count, {}, "int", "", 32},
  {"group/work_group_any", "work_group_any(x > 7)", {}, {}, "int"},
  {"group/work_group_broadcast", "work_group_broadcast(x, 5)"},
  {"group/work_group_reduce_add"},
  {"group/work_group_scan_inclusive_add", "x", {}, {}, "int"},
  {"group/sub_group_reduce_max"},
  {"group/sub_group_scan_exclusive_add", "x", {}, {}, "int"},
  {"group/sub_group_broadcast", "sub_group_broadcast(x, 1)"},
  {"image/read_nearest", "read_imagef(image, Nearest, (int2)(x, y))", {0, 70}, {0, 70}, "int", "float4", 32},
  {"image/read_linear", "read_imagef(image, Linear, (float2)(x, y))", {}, {}, "float", "float4", 32},
  {"printf/printf", R"(printf("%d %f\n", (int)y, x))", {}, {}, "float", "int", 1},
};
// clang-format on

std::string definitionsFor(const Call &C) {
  std::string Expression = C.Expression;
  if (std::string_view("x, y, z").starts_with(Expression))
    Expression = C.Name.substr(C.Name.find('/') + 1) + "(" + Expression + ")";
  return format("#define T %s\n#define R %s\n#define EXPRESSION %s\n"
                "#define LOW %#gf\n#define HIGH %#gf\n"
                "#define OTHER_LOW %#gf\n#define OTHER_HIGH %#gf\n"
                "#define GROUP_SIZE %zu\n#define STRIDE %zu\n%s",
                C.Type.c_str(), (C.Result.empty() ? C.Type : C.Result).c_str(),
                Expression.c_str(), C.First.Low, C.First.High, C.Others.Low,
                C.Others.High, GroupSize, Stride,
                C.Name.starts_with("image/") ? "#define USES_IMAGE\n" : "");
}

/// Keeps what kernels print out of the report.
class SilentOutput {
public:
  SilentOutput() {
    int Null = open("/dev/null", O_WRONLY);
    dup2(Null, STDOUT_FILENO);
    close(Null);
  }
  SilentOutput(const SilentOutput &) = delete;
  ~SilentOutput() {
    fflush(stdout);
    dup2(Saved, STDOUT_FILENO);
    close(Saved);
  }

private:
  int Saved = dup(STDOUT_FILENO);
};

class Timer {
public:
  Timer(const Device &Target, cl_program Program, const Call &C, double Scale)
      : Target(Target), Run(Target, Program, "run"), Turns(C.Turns),
        Items(GroupSize * std::max<size_t>(1, 64 * Scale)) {
    size_t Elements = Items + Turns * Stride;
    std::vector<char> Zeros(Elements * LargestElement);
    for (unsigned I = 0; I != 5; ++I)
      Run.set(I, Buffers.emplace_back(Target, Zeros.data(), Zeros.size()));
    Run.set(5, Turns);
    if (C.Name.starts_with("image/")) {
      cl_image_format Format = {CL_RGBA, CL_UNORM_INT8};
      cl_image_desc Shape = {CL_MEM_OBJECT_IMAGE2D, ImageWidth, ImageWidth};
      Image = OwnedMemory(OCL_CREATE(clCreateImage, Target.context(),
                                     CL_MEM_COPY_HOST_PTR, &Format, &Shape,
                                     Zeros.data()));
      Run.set(6, Image.get());
    }
    Kernel(Target, Program, "fill")
        .run({{Elements}}, Buffers[0], Buffers[1], Buffers[2]);
  }

  double secondsPerCall() {
    constexpr int Launches = 4;
    SilentOutput Quiet;
    OCL_CALL(clFinish, Target.queue());
    double Start = now();
    for (int I = 0; I != Launches; ++I)
      Run.enqueue({{Items}, {GroupSize}});
    OCL_CALL(clFinish, Target.queue());
    return (now() - Start) / Launches / Items / Turns;
  }

private:
  const Device &Target;
  Kernel Run;
  int Turns;
  size_t Items;
  std::vector<Buffer> Buffers;
  OwnedMemory Image;
};

std::string sourceOf(const Options &Given, const Call &C) {
  return definitionsFor(C) + readFile(Given.KernelFolder + "/builtin.cl");
}

std::string optionsOf(const Options &Given, const Call &C,
                      const Contender &Self) {
  return std::string(C.Name.starts_with("group/") ? "-cl-std=CL3.0 " : "") +
         Self.BuildOptions + " " +
         (Self.IsOurs || !Self.BuildOptions.empty() ? Given.BuildOptions : "");
}

std::string ptxName(const Call &C, const Contender &Self) {
  std::string Name = C.Name + Self.BuildOptions + ".ptx";
  Name[Name.find('/')] = '-';
  return Name;
}

std::string ptxOf(const Options &Given, const Call &C, const Contender &Self) {
  if (!Given.Precompiled.empty())
    return readFile(Given.Precompiled + "/" + ptxName(C, Self));
  std::vector<std::string> Command =
      splitWords(optionsOf(Given, C, Self) + " --target=nvptx64 - -o -");
  Command.insert(Command.begin(), compilerPath());
  return runCommand(Command, sourceOf(Given, C));
}

void compareCalls(Session &Run, const std::string &Title,
                  const Contenders &Field, const std::vector<Call> &Calls) {
  const Options &Given = Run.Given;
  std::vector<Case> Cases;
  Cases.reserve(Calls.size());
  for (const Call &C : Calls)
    Cases.push_back(
        {C.Name,
         [&Given, C](const Device &Target, const Contender &Self) -> Trial {
           OwnedProgram Program =
               Self.Via == Route::PTX
                   ? Target.buildBinary(ptxOf(Given, C, Self))
                   : Target.buildSource(sourceOf(Given, C),
                                        optionsOf(Given, C, Self));
           auto State =
               std::make_shared<Timer>(Target, Program.get(), C, Given.Scale);
           return {[State] { return State->secondsPerCall(); }};
         }});
  compare(Run, Title, Picoseconds, Field, Cases);
}

std::vector<Call> mathCalls() {
  std::vector<Call> Calls;
  for (std::string Type : {"float", "double"})
    for (Call C : Math) {
      C.Type = Type;
      C.Name = Type + "/" + C.Name;
      Calls.push_back(C);
    }
  return Calls;
}

std::vector<Call> allCalls() {
  std::vector<Call> Calls = mathCalls();
  for (const char *Prefix : {"approximate/half_", "approximate/native_"})
    for (Call C : Approximate) {
      C.Name = Prefix + C.Name;
      Calls.push_back(C);
    }
  Calls.insert(Calls.end(), std::begin(OtherFamilies), std::end(OtherFamilies));
  return Calls;
}

Contender withLibclc(Contender Ours) {
  Ours.Name = "libclc";
  Ours.IsOurs = false;
  Ours.BuildOptions = "--builtins=libclc";
  return Ours;
}

} // namespace

void builtinSection(Session &Run) {
  compareCalls(Run, "One call of a builtin", cpuContenders(Run.Given),
               allCalls());
}

void libclcSection(Session &Run) {
  compareCalls(Run, "One call of a builtin",
               {ourPlatform(), withLibclc(ourPlatform())}, allCalls());
}

void ptxMathSection(Session &Run) {
  Contenders Field = nvidiaContenders();
  compareCalls(Run, "One call of a math function on NVIDIA's driver", Field,
               mathCalls());
  compareCalls(Run, "The same against libclc", {Field[0], withLibclc(Field[0])},
               mathCalls());
}

void precompileMath(const Options &Given) {
  writeFile(Given.CompileTo + "/builtin.cl",
            readFile(Given.KernelFolder + "/builtin.cl"));
  Contender Ours = nvidiaContenders()[0];
  for (const Call &C : mathCalls())
    for (const Contender &Self : {Ours, withLibclc(Ours)})
      if (Given.selects(C.Name))
        writeFile(Given.CompileTo + "/" + ptxName(C, Self),
                  ptxOf(Given, C, Self));
}

} // namespace bench
