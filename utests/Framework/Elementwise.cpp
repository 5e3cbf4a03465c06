#include "Framework/Elementwise.h"

#include <algorithm>
#include <cmath>
#include <memory>

namespace utest {

void Case::reject(const std::string &Wanted, unsigned Output, unsigned Lane) {
  if (Rejection.empty())
    Rejection = format("result r%u%s\nexpected: %s\nactual:   %s", Output,
                       Lane ? format(", lane %u", Lane).c_str() : "",
                       Wanted.c_str(), Out[Output][Lane].str().c_str());
}

void Case::expect(Scalar Value, unsigned Output, unsigned Lane) {
  Checked = true;
  if (!Out[Output][Lane].matches(Value))
    reject(Value.str(), Output, Lane);
}

void Case::expectThat(bool Holds, const char *Wanted, unsigned Output,
                      unsigned Lane) {
  Checked = true;
  if (!Holds)
    reject(Wanted, Output, Lane);
}

/// How far Result is from the finite Value; NaN if Result is.
static Real distance(Scalar Result, Real Value) {
  Real Actual = Result.real();
  if (!std::isinf(Actual))
    return std::fabs(Actual - Value);
  Real Overflow = std::scalbn(Real(1), Result.type().maxExponent() + 1);
  return std::fmax(0, Overflow - (Actual > 0 ? Value : -Value));
}

void Case::expectNear(Real Value, Real Tolerance, unsigned Output,
                      unsigned Lane) {
  Scalar Result = Out[Output][Lane];
  Scalar Rounded = Result.type().round(Value);
  if (!std::isfinite(Value))
    return expect(Rounded, Output, Lane);
  Checked = true;
  Real Error = distance(Result, Value), Ulp = Result.type().ulp(Value);
  if (!(Error <= Tolerance) && !Result.matches(Rounded))
    reject(format("%s within %.4Lg ulp, but it is %.4Lg ulp away",
                  Rounded.str().c_str(), Tolerance / Ulp, Error / Ulp),
           Output, Lane);
}

void Case::expectUlps(Real Value, double Ulps, unsigned Output, unsigned Lane) {
  Scalar Result = Out[Output][Lane];
  Real Ulp = Result.type().ulp(Value);
  expectNear(Value, Ulps * Ulp, Output, Lane);
  if (std::isfinite(Value))
    WorstUlps = std::fmax(WorstUlps, distance(Result, Value) / Ulp);
}

/// One run of an operation at one width. Cases are numbered, and a case's
/// inputs follow from its number.
class Sweep {
public:
  Sweep(const Operation &Op, unsigned Width, Test &Running);
  void run();

private:
  static constexpr size_t BatchCases = 3 << 15;

  unsigned widthOf(const Operand &O) const { return O.Width ? O.Width : Width; }
  size_t offset(const Operand &O, size_t Item, unsigned Lane) const {
    return Item * paddedWidth(widthOf(O)) + (widthOf(O) == 1 ? 0 : Lane);
  }
  Scalar input(unsigned Input, size_t Number, unsigned Lane) const;
  void runBatch(size_t FirstItem, size_t Items);
  uint64_t loadCase(size_t Item, unsigned Lane);
  void checkCase(size_t Number, uint64_t Fingerprint);
  std::string describeInputs() const;

  const Operation &Op;
  unsigned Width;
  Test &Running;
  Kernel Launcher;
  uint64_t Seed;
  unsigned CasesPerItem;
  /// For each input: its listed values, and the cases for which each one lasts.
  std::vector<std::vector<Scalar>> Listed;
  std::vector<size_t> Period;
  size_t ListedCases = 1, Cases = 0;
  std::vector<Array> In, Out;
  Case Current;
  bool AnyChecked = false;

  /// Fingerprints of the lanes that the last operation's check accepted.
  static inline const Operation *AcceptedBy = nullptr;
  static inline std::vector<uint64_t> Accepted;
};

Sweep::Sweep(const Operation &Op, unsigned Width, Test &Running)
    : Op(Op), Width(Width), Running(Running), Launcher(Running.kernel()),
      Seed(Random(Running.seed()).bits() ^
           hashText(testName(Op.Name, Op.Over))),
      CasesPerItem(Op.AcrossLanes ? 1 : Width), Listed(Op.Inputs.size()),
      Period(Op.Inputs.size()) {
  Current.Width = Width;
  unsigned Bits = 0;
  for (const Operand &O : Op.Inputs)
    Bits += O.Element.Bits;
  bool Exhaustive =
      !Op.AcrossLanes && Bits <= (Running.thorough() ? 24 : Op.ExhaustiveBits);

  // A scalar serves all lanes of a work-item, so scalars change last.
  for (bool Scalars : {false, true})
    for (unsigned I = 0; I < Op.Inputs.size(); ++I) {
      const Operand &O = Op.Inputs[I];
      if ((O.Width == 1) != Scalars)
        continue;
      if (!Exhaustive)
        Listed[I] = O.Edges.empty() ? O.Element.edges() : O.Edges;
      for (uint64_t V = 0; Exhaustive && V >> O.Element.Bits == 0; ++V)
        Listed[I].emplace_back(O.Element, V);
      Period[I] = ListedCases;
      ListedCases *= Listed[I].size();
    }
  Cases = ListedCases;
  if (!Exhaustive)
    Cases += Running.thorough() ? Op.ThoroughCases : Op.RandomCases;

  if (std::exchange(AcceptedBy, &Op) != &Op)
    Accepted.assign(Cases, 0);
}

Scalar Sweep::input(unsigned Input, size_t Number, unsigned Lane) const {
  // In a quarter of the cases all lanes are equal but one, or all.
  if (Lane != 0 && Number % 4 == 3 &&
      Lane != Random(Seed ^ Number).below(Width))
    Lane = 0;
  const std::vector<Scalar> &Values = Listed[Input];
  Random Source(Seed + (Number * Case::MaxInputs + Input) * Case::MaxWidth +
                Lane);
  // Across lanes, the combinations cannot all be listed: lanes after the first
  // repeat it, take another listed value, or are random.
  if (Number < ListedCases) {
    uint64_t Choice = Lane == 0 ? 0 : Source.below(4);
    if (Choice < 2)
      return Values[Number / Period[Input] % Values.size()];
    if (Choice == 2)
      return Values[Source.below(Values.size())];
  }
  const Operand &O = Op.Inputs[Input];
  return O.Generate ? O.Generate(Source) : O.Element.random(Source);
}

void Sweep::run() {
  // A multiple of 8 leaves the driver a choice of work-group sizes.
  size_t Items = ((Cases + CasesPerItem - 1) / CasesPerItem + 7) / 8 * 8;
  size_t BatchItems = BatchCases / Width;
  for (size_t First = 0; First < Items; First += BatchItems)
    runBatch(First, std::min(BatchItems, Items - First));
  if (!AnyChecked)
    fail("the reference expects nothing of any of the %zu cases", Cases);
  Running.Note = format("%zu cases", Cases);
  if (Current.WorstUlps >= 0)
    Running.Note += format(", worst error %.3f ulp", Current.WorstUlps);
}

void Sweep::runBatch(size_t FirstItem, size_t Items) {
  In.clear();
  Out.clear();
  std::vector<Buffer> Buffers;
  for (const Operand &O : Op.Inputs) {
    unsigned Input = In.size();
    Array &Values = In.emplace_back(O.Element, offset(O, Items, 0));
    for (size_t Item = 0; Item < Items; ++Item)
      for (unsigned Lane = 0; Lane < widthOf(O); ++Lane)
        Values.set(offset(O, Item, Lane),
                   Op.AcrossLanes
                       ? input(Input, FirstItem + Item, Lane)
                       : input(Input, (FirstItem + Item) * Width + Lane, 0));
    Buffers.push_back(Running.buffer(Values));
  }
  // One more work-item's room shows a write past the end.
  for (const Operand &O : Op.Outputs)
    Buffers.push_back(Running.output(O.Element, offset(O, Items + 1, 0)));
  for (unsigned I = 0; I < Buffers.size(); ++I)
    Launcher.set(I, Buffers[I]);
  Launcher.enqueue({{Items}});

  for (const Operand &O : Op.Outputs) {
    Out.push_back(Test::read(Buffers[In.size() + Out.size()], O.Element));
    if (!Out.back()[offset(O, Items, 0)].matches(Array::unwritten(O.Element)))
      fail("the kernel wrote past the end of result r%zu", Out.size() - 1);
  }
  for (size_t Item = 0; Item < Items; ++Item)
    for (unsigned Lane = 0; Lane < CasesPerItem; ++Lane)
      checkCase((FirstItem + Item) * CasesPerItem + Lane, loadCase(Item, Lane));
}

/// Fills Current, and returns a hash of all its values.
uint64_t Sweep::loadCase(size_t Item, unsigned Lane) {
  uint64_t Hash = 0;
  auto Load = [&](const Operand &O, const Array &From, Scalar *To) {
    for (unsigned L = 0; L < (Op.AcrossLanes ? widthOf(O) : 1); ++L) {
      To[L] = From[offset(O, Item, Lane + L)];
      Hash = Random(Hash ^ To[L].bits()).bits();
    }
  };
  for (unsigned I = 0; I < In.size(); ++I)
    Load(Op.Inputs[I], In[I], Current.In[I]);
  for (unsigned I = 0; I < Out.size(); ++I)
    Load(Op.Outputs[I], Out[I], Current.Out[I]);
  return Hash;
}

void Sweep::checkCase(size_t Number, uint64_t Fingerprint) {
  bool Remembered = Number < Accepted.size();
  if (Remembered && Accepted[Number] == Fingerprint) {
    AnyChecked = true;
    return;
  }
  Current.Checked = false;
  Op.Check(Current);
  if (!Current.Rejection.empty())
    fail("case %zu (work-item %zu%s)%s%s\n%s%s", Number, Number / CasesPerItem,
         CasesPerItem > 1 ? format(", lane %zu", Number % Width).c_str() : "",
         Op.Statement.empty() ? "" : " of: ",
         replaceAll(Op.Statement, "#", widthSuffix(Width)).c_str(),
         describeInputs().c_str(), Current.Rejection.c_str());
  AnyChecked |= Current.Checked;
  if (Remembered && Current.Checked && !Current.AskedForWidth)
    Accepted[Number] = Fingerprint;
}

std::string Sweep::describeInputs() const {
  std::string Text;
  for (unsigned I = 0; I < Op.Inputs.size(); ++I) {
    Text += format("input %c:  ", 'a' + I);
    for (unsigned L = 0; L < (Op.AcrossLanes ? widthOf(Op.Inputs[I]) : 1); ++L)
      Text += (L ? ", " : "") + Current.in(I, L).str();
    Text += '\n';
  }
  return Text;
}

static std::string kernelText(const Operation &Op, unsigned Width) {
  std::string Parameters, Locals;
  auto TypeOf = [&](const Operand &O) {
    return O.Element.name(O.Width ? O.Width : Width);
  };
  for (unsigned I = 0; I < Op.Inputs.size(); ++I) {
    std::string Name = TypeOf(Op.Inputs[I]);
    Parameters += format(", global const %s *in%u", Name.c_str(), I);
    Locals += format("  %s %c = in%u[i];\n", Name.c_str(), 'a' + I, I);
  }
  for (unsigned I = 0; I < Op.Outputs.size(); ++I) {
    Parameters += format(", global %s *r%u", TypeOf(Op.Outputs[I]).c_str(), I);
    Locals += format("  r%u += i;\n", I);
  }
  return format(
      "kernel void %s(%s) {\n  size_t i = get_global_id(0);\n%s  %s\n}\n",
      testName(Op.Name, Op.Over, Width).c_str(), Parameters.c_str() + 2,
      Locals.c_str(),
      replaceAll(Op.Statement, "#", widthSuffix(Width)).c_str());
}

void addTests(Operation Op) {
  if (Op.Widths.empty())
    Op.Widths.assign(std::begin(AllWidths), std::end(AllWidths));
  for (const std::vector<Operand> *Operands : {&Op.Inputs, &Op.Outputs})
    for (const Operand &O : *Operands)
      Op.Kernels.uses(O.Element);
  auto Shared = std::make_shared<const Operation>(std::move(Op));
  Program Kernels = Shared->Kernels;
  if (!Shared->Statement.empty())
    for (unsigned Width : Shared->Widths)
      Kernels.Text += Width == 1 ? kernelText(*Shared, Width)
                                 : "#ifndef ONLY_SCALARS\n" +
                                       kernelText(*Shared, Width) + "#endif\n";
  const Program *Added = addProgram(std::move(Kernels));
  for (unsigned Width : Shared->Widths)
    addTest(testName(Shared->Name, Shared->Over, Width), Added,
            [Shared, Width](Test &T) { Sweep(*Shared, Width, T).run(); });
}

} // namespace utest
