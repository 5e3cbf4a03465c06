// compiler_convert_<to>_<from> tests one conversion with each rounding mode,
// with and without saturation.

#include "Framework/Conversion.h"

#include <cmath>

using namespace utest;

namespace {
struct Variant {
  Rounding Mode;
  bool Saturates;
};
} // namespace

static void checkVariant(Case &C, Variant V, unsigned Output) {
  const Type &To = C.out().type();
  Scalar Input = C.in(0);
  if (To.isFloat())
    return C.expect(To.round(Input.real(), V.Mode), Output);
  if (!Input.type().isFloat())
    return C.expect(V.Saturates ? To.saturate(Input.integer())
                                : To.wrap(Input.integer()),
                    Output);

  Real Whole = roundToWhole(Input.real(), V.Mode);
  if (Whole >= To.min() && Whole <= To.max())
    C.expect(To.from(Whole), Output);
  else if (V.Saturates)
    C.expect(To.wrap(Input.isNaN() ? 0
                     : Whole < 0   ? To.min()
                                   : To.max()),
             Output);
}

static void addConversion(const Type &To, const Type &From) {
  Operation Op{.Name = format("convert_%s", To.Name),
               .Over = From,
               .Inputs = {conversionInputs(From, To)},
               .RandomCases = 4096,
               .ExhaustiveBits = From.isFloat() || To == Half ? 16u : 8u};
  std::vector<Variant> Variants;
  auto Add = [&](bool Saturates, RoundingSuffix Suffix) {
    Op.Statement += format("\n  *r%zu = convert_%s#%s%s(a);", Variants.size(),
                           To.Name, Saturates ? "_sat" : "", Suffix.Text);
    Op.Outputs.push_back({To});
    Variants.push_back({Suffix.Mode, Saturates});
  };
  for (bool Saturates : {false, true}) {
    if (Saturates && To.isFloat())
      continue;
    Add(Saturates,
        {"", To.isFloat() ? Rounding::NearestEven : Rounding::TowardZero});
    for (RoundingSuffix Suffix : RoundingSuffixes)
      Add(Saturates, Suffix);
  }
  Op.Check = [Variants](Case &C) {
    for (unsigned I = 0; I < Variants.size(); ++I)
      checkVariant(C, Variants[I], I);
  };
  addTests(std::move(Op));
}

MAKE_UTESTS(convert) {
  for (const Type *To : AllTypes)
    for (const Type *From : AllTypes)
      addConversion(*To, *From);
}
