// Generated sources that are long, wide or deep, each at a size and at ten
// times that, for every target. The ratio is 1 where cost grows in proportion.

#include "Harness/Contest.h"
#include "Host/Error.h"
#include "Host/System.h"
#include "Sections/Sections.h"

#include <sstream>
#include <sys/resource.h>

using namespace utest;

namespace bench {
namespace {

/// In each text, the part between « and » is repeated. There # stands for the
/// number of the repeat and @ for the next; outside, # is the number of
/// repeats.
struct Shape {
  const char *Name;
  int Size;
  const char *Body, *Declarations = "";
};

// clang-format off
constexpr Shape Shapes[] = {
  {"long/statements", 2000, "«x = x * 3 + o[#];»"},
  {"long/sum", 1500, "f = «p[#] * f + »0;"},
  {"long/neighbours", 1000, "«f += p[i + #] * p[i + 2 * #];»"},
  {"long/gathers", 500, "«f += o[i + #] & 1 ? p[o[i * 3 + #]] : 0;»"},
  {"long/condition", 700, "if («o[#] > x && »1) x++;"},
  {"long/builtins", 700, "«f = clamp(sin(f), 0.f, p[#]);»"},
  {"long/exp", 400, "double d = f; «d += exp(d * f - #.5 / d);» f = d;"},
  {"long/guards", 1000, "«if (x > #) o[i + #] = x;»"},
  {"long/returns", 700, "«int v# = o[#]; if (v# == x) return;»"},
  {"long/loops", 500, "«for (int i = 0; i < x; i++) f += p[i + #];»"},
  {"long/breaks", 700, "while (x) {«if (o[#] == x) break; x++;»}"},
  {"long/barriers", 300, "«o[i + #] += x; barrier(1); x += o[i ^ #];»"},
  {"long/if_barriers", 200,
   "«f *= p[i + #]; if (n > #) { p[i] = f; barrier(1); f += p[i ^ #]; }»"},
  {"long/if_id_barriers", 1000, "«if (x > #) { o[#]++; barrier(1); }»"},
  {"long/gotos", 200,
   "«a#: if (x & o[#]) goto b#; x++;»«b#: if (x-- & o[#]) goto a#;»"},
  {"wide/switch", 1000, "switch (x) {«case #: f += p[#];»}"},
  {"wide/cases", 1000, "switch (x) {«case #: x = x * @ + o[i + 1]; break;»}"},
  {"wide/switch_table", 1000, "switch (x) {«case #: x = # * # % 977; break;»}"},
  {"wide/variables", 400, "«float v# = p[#];»«if (o[#]) v# *= 2;»«f += v#;»"},
  {"wide/array", 1000, "float a[#];«a[#] = p[#];»«f += a[#];»"},
  {"wide/indexed_array", 1000, "float a[#];«a[#] = p[i + #];» f = a[x];"},
  {"wide/table", 10000, "x = t[x];", "constant int t[] = {«#,»};"},
  {"wide/functions", 700, "«x = g#(x);»", "«int g#(int x) { return x * #; }»"},
  {"wide/kernels", 400, "", "«kernel void k#(global int *o) { *o = #; }»"},
  {"deep/calls", 100, "x = g#(x);",
   "int g0(int x) { return x; }«int g@(int x) { return g#(x) + 1; }»"},
  {"deep/branches", 100, "«if (o[#] > x) { x += #;»«}»"},
  {"deep/loops", 50, "«for (int i# = 0; i# < x; i#++) { f += p[i#];»«}»"},
  {"deep/else_if", 500, "«if (o[#] == x) f += #; else »;"},
};
// clang-format on

struct Target {
  const char *Name, *Options;
  /// Of a shape's size. Machine code takes far longer than SPIR-V.
  int Divisor;
};

constexpr Target Targets[] = {{"spirv", "--target=spirv64", 1},
                              {"cpu", "--target=native", 10},
                              {"cpu-O0", "--target=native -O0", 2},
                              {"neon", "--target=aarch64", 10},
                              {"nvidia", "--target=nvptx64", 10},
                              {"amd", "--target=amdgcn -mcpu=gfx1030", 10}};

/// Of the cost, for ten times the size.
constexpr double MaxGrowth = 15;
constexpr unsigned TimeLimit = 60;

struct Cost {
  Cell Seconds, Bytes;
};

struct Row {
  std::string Name;
  Cost Large, Small;
};

} // namespace

static std::string numbered(std::string_view Text, int Number) {
  std::string Result;
  for (char C : Text)
    Result += C == '#' || C == '@' ? std::to_string(Number + (C == '@'))
                                   : std::string(1, C);
  return Result;
}

static std::string expand(std::string_view Text, int Size) {
  constexpr std::string_view Open = "«", Close = "»";
  size_t Start = Text.find(Open), End = Text.find(Close);
  std::string Result = numbered(Text.substr(0, Start), Size);
  if (Start == std::string_view::npos)
    return Result;
  Start += Open.size();
  for (int I = 0; I < Size; ++I)
    Result += numbered(Text.substr(Start, End - Start), I) + "\n";
  return Result + expand(Text.substr(End + Close.size()), Size);
}

static Cost compile(const Shape &What, int Size, const Target &For) {
  auto Measure = [&](const std::string &) {
    std::vector<std::string> Command = splitWords(For.Options);
    Command.insert(Command.begin(), {compilerPath(), "-w", "-", "-o/dev/null"});
    runCommand(Command,
               expand(What.Declarations, Size) +
                   "kernel void k(global int *o, global float *p, int n) {"
                   "int i = get_global_id(0), x = o[i]; float f = p[i];" +
                   expand(What.Body, Size) + "o[i] = x; p[i] = f; }");
    rusage Usage;
    getrusage(RUSAGE_CHILDREN, &Usage);
    return format("%g %ld", secondsOfChildren(), Usage.ru_maxrss * 1024);
  };
  try {
    double Seconds, Bytes;
    std::istringstream(Server({}, Measure, TimeLimit).ask("")) >> Seconds >>
        Bytes;
    return {{Seconds}, {Bytes}};
  } catch (const Failure &Fault) {
    return {{{}, Fault.Message}, {{}, Fault.Message}};
  }
}

/// Returns the rows that grow too fast.
static std::string tabulate(Session &Run, const std::string &Title, Unit Shown,
                            const std::vector<Row> &Rows, Cell Cost::*Which) {
  Table Results(Run, Title, Shown,
                {{"10 n", /*IsOurs=*/true}, {"n, ten times"}});
  std::string Steep;
  for (const Row &Each : Rows) {
    Cell Large = Each.Large.*Which, Small = Each.Small.*Which;
    if (Large.Value && Small.Value && *Large.Value > MaxGrowth * *Small.Value)
      Steep += format("%s: %s grows %.0f times\n", Title.c_str(),
                      Each.Name.c_str(), *Large.Value / *Small.Value);
    if (Small.Value)
      *Small.Value *= 10;
    Results.add(Each.Name, {Large, Small});
  }
  return Steep;
}

void growthSection(Session &Run) {
  std::string Steep;
  for (const Target &For : Targets) {
    std::vector<Row> Rows;
    for (const Shape &Each : Shapes) {
      std::string Name = format("%s/%s", For.Name, Each.Name);
      int Size = Each.Size / For.Divisor;
      if (Run.Given.selects(Name))
        Rows.push_back(
            {Name, compile(Each, 10 * Size, For), compile(Each, Size, For)});
    }
    Steep +=
        tabulate(Run, "Processor time", Milliseconds, Rows, &Cost::Seconds);
    Steep += tabulate(Run, "Peak memory", Mebibytes, Rows, &Cost::Bytes);
  }
  if (!Steep.empty())
    printf("\nMore than %g times for ten times the size:\n%s", MaxGrowth,
           Steep.c_str());
}

} // namespace bench
