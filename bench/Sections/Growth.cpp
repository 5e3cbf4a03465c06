// Generated sources that are long, wide or deep, each at a size and at ten
// times that. The ratio is 1 where the time to SPIR-V grows in proportion.

#include "Harness/Contest.h"
#include "Host/System.h"
#include "Sections/Sections.h"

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
  {"long/condition", 700, "if («o[#] > x && »1) x++;"},
  {"long/builtins", 700, "«f = clamp(sin(f), 0.f, p[#]);»"},
  {"long/guards", 1000, "«if (x > #) o[#] = x;»"},
  {"long/returns", 700, "«int v# = o[#]; if (v# == x) return;»"},
  {"long/loops", 500, "«for (int i = 0; i < x; i++) f += p[i + #];»"},
  {"long/breaks", 700, "while (x) {«if (o[#] == x) break; x++;»}"},
  {"long/barriers", 1000, "«if (x > #) { o[#]++; barrier(1); }»"},
  {"long/gotos", 200,
   "«a#: if (x & o[#]) goto b#; x++;»«b#: if (x-- & o[#]) goto a#;»"},
  {"wide/switch", 1000, "switch (x) {«case #: f += p[#];»}"},
  {"wide/variables", 400, "«float v# = p[#];»«if (o[#]) v# *= 2;»«f += v#;»"},
  {"wide/array", 1000, "float a[#];«a[#] = p[#];»«f += a[#];»"},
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

void growthSection(Session &Run) {
  Contenders Field = {{{"10 n", /*IsOurs=*/true}}, {{"n, ten times"}}};
  Table Results(Run, "Processor time to SPIR-V", Milliseconds,
                columnsOf(Field));
  for (const Shape &Each : Shapes) {
    auto Measure = [&](const Contender &Self) {
      int Size = Self.IsOurs ? 10 * Each.Size : Each.Size;
      std::string Source = expand(Each.Declarations, Size) +
                           "kernel void k(global int *o, global float *p) {"
                           "int x = o[get_global_id(0)]; float f = *p;" +
                           expand(Each.Body, Size) + "*o = x; *p = f; }";
      runCommand({compilerPath(), "-w", "-", "-o", "/dev/null"}, Source);
      return secondsOfChildren() * (Self.IsOurs ? 1 : 10);
    };
    if (Run.Given.selects(Each.Name))
      Results.add(Each.Name, measureAfresh(Run.Given, Field, Measure));
  }
}

} // namespace bench
