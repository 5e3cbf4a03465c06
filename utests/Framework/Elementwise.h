// Tests of functions whose results depend on their arguments alone. One
// Operation gives a test for each vector width, all from one program:
//
//   addTests({.Name = "clz", .Over = T, .Statement = "*r0 = clz(a);",
//             .Inputs = {{T}}, .Outputs = {{T}},
//             .Check = [](Case &C) { C.expect(leadingZeros(C.in(0))); }});
//
// The inputs are every combination of the operands' edge values and then
// random ones, or all values if there are few enough.

#ifndef OCLC_UTESTS_FRAMEWORK_ELEMENTWISE_H
#define OCLC_UTESTS_FRAMEWORK_ELEMENTWISE_H

#include "Framework/UTest.h"

namespace utest {

struct Operand {
  const Type &Element;
  /// A fixed vector width, or 0 for the width of the test.
  unsigned Width = 0;
  /// For an input: what replaces Element.edges() and Element.random().
  std::vector<Scalar> Edges;
  std::function<Scalar(Random &)> Generate;
};

/// The inputs and results of one lane, or of one work-item if the operation is
/// across lanes. A check that expects nothing accepts an undefined result.
class Case {
public:
  static constexpr unsigned MaxInputs = 4, MaxOutputs = 12, MaxWidth = 16;

  /// The vector width of the test.
  unsigned width() {
    AskedForWidth = true;
    return Width;
  }
  Scalar in(unsigned Input, unsigned Lane = 0) const { return In[Input][Lane]; }
  Scalar out(unsigned Output = 0, unsigned Lane = 0) const {
    return Out[Output][Lane];
  }

  /// These bits, or any NaN for a NaN.
  void expect(Scalar Value, unsigned Output = 0, unsigned Lane = 0);
  /// Within Tolerance of Value. An infinite Value or a NaN must be met exactly;
  /// an infinite result stands for all that lies above the largest float.
  void expectNear(Real Value, Real Tolerance, unsigned Output = 0,
                  unsigned Lane = 0);
  /// The same in units of the last place. The test's note has the worst error.
  void expectUlps(Real Value, double Ulps, unsigned Output = 0,
                  unsigned Lane = 0);
  /// Any other rule. Wanted describes it in a failure.
  void expectThat(bool Holds, const char *Wanted, unsigned Output = 0,
                  unsigned Lane = 0);

private:
  friend class Sweep;

  void reject(const std::string &Wanted, unsigned Output, unsigned Lane);

  unsigned Width = 1;
  Scalar In[MaxInputs][MaxWidth], Out[MaxOutputs][MaxWidth];
  bool Checked = false, AskedForWidth = false;
  double WorstUlps = -1;
  std::string Rejection;
};

struct Operation {
  /// The tests are compiler_<Name>_<Over><width>.
  std::string Name;
  const Type &Over;
  /// The kernels' body. The inputs are the values a, b, c and d, the outputs
  /// are the global pointers r0, r1 and so on, and '#' is the width's suffix.
  /// If it is empty, Kernels.File has kernels that are named like the tests and
  /// take a buffer for each input and then for each output.
  std::string Statement;
  std::vector<Operand> Inputs, Outputs;
  /// The reference. All widths get the same inputs, and it is not asked again
  /// about a lane that it has accepted without looking at the width.
  std::function<void(Case &)> Check;
  /// Empty for all six.
  std::vector<unsigned> Widths;
  /// Whether a result depends on other lanes, as that of dot does.
  bool AcrossLanes = false;
  /// What the program needs besides the operands' types and the statement.
  Program Kernels;
  /// Random cases, in a default and in a thorough run.
  size_t RandomCases = 1024, ThoroughCases = 1 << 20;
  /// All inputs are tried if together they have at most this many bits, or 24
  /// in a thorough run.
  unsigned ExhaustiveBits = 16;
};

void addTests(Operation Op);

} // namespace utest

#endif
