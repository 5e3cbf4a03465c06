#include "Framework/Collective.h"

#include <map>

namespace utest {

Scalar generateTruth(const Type &Of, Random &Source, double Rarity) {
  bool True = Source.between(0, 1) >= Rarity;
  Wide Bit = Wide(1) << Source.below(32);
  return Of.wrap(!True ? 0 : Source.below(2) ? Bit : -Bit);
}

static double chooseRarity(Random &Source, size_t TeamSize) {
  double Few = 1.0 / TeamSize;
  const double Rarities[] = {0, Few, 0.5, 0.5, 1 - Few, 1};
  return Rarities[Source.below(std::size(Rarities))];
}

namespace {

/// One ND-range of a collective test.
class Launch {
public:
  Launch(Test &T, const Collective &F, const Range &Shape, size_t Items)
      : T(T), F(F), Shape(Shape), Launcher(T.kernel()),
        Values(F.Element, Items * paddedWidth(F.Width)), Numbers(Items),
        Active(Items) {}

  /// Returns how many results were checked.
  size_t check() {
    run(/*Go=*/false);
    std::map<uint32_t, std::vector<size_t>> Teams = findTeams();
    for (const auto &[Id, Items] : Teams)
      chooseInputs(Items);
    Array Results = run(/*Go=*/true);
    size_t Checked = 0;
    for (const auto &[Id, Items] : Teams)
      for (unsigned Lane = 0; Lane < Items.size(); ++Lane)
        for (unsigned Part = 0; Part < F.ResultWidth; ++Part)
          Checked += checkResult(Results, Items, Lane, Part);
    return Checked;
  }

private:
  Array run(bool Go) {
    Buffer Where = T.output(UInt, 4 * Active.size());
    Buffer Out =
        T.output(*F.Result, Active.size() * paddedWidth(F.ResultWidth));
    Launcher.run(Shape, Where, T.buffer(Values), T.buffer(Numbers),
                 T.buffer(Active), Out, cl_int(Go));
    Places = Where.read<cl_uint4>();
    return T.read(Out, *F.Result);
  }

  std::map<uint32_t, std::vector<size_t>> findTeams() const {
    std::map<uint32_t, std::vector<size_t>> Teams;
    for (const cl_uint4 &Place : Places)
      Teams[Place.s[0]].push_back(SIZE_MAX);
    for (size_t I = 0; I < Places.size(); ++I) {
      std::vector<size_t> &Items = Teams[Places[I].s[0]];
      unsigned Lane = Places[I].s[1];
      if (Lane >= Items.size() || Items[Lane] != SIZE_MAX)
        fail("work-item %zu has the id %u in a team of %zu, which is too large "
             "or not its own",
             I, Lane, Items.size());
      Items[Lane] = I;
    }
    return Teams;
  }

  unsigned fullSize(const std::vector<size_t> &Items) const {
    return std::max<size_t>(Places[Items[0]].s[2], Items.size());
  }

  void chooseInputs(const std::vector<size_t> &Items) {
    Random &Source = T.random();
    double Rarity = chooseRarity(Source, Items.size());
    double Idle = F.Among == Team::PartOfSubGroup
                      ? chooseRarity(Source, Items.size())
                      : 0;
    unsigned Chosen = Source.below(Items.size());
    uint64_t TeamSeed = Source.bits();
    for (size_t I : Items) {
      Active[I] = Source.between(0, 1) >= Idle || I == Items[Chosen];
      Numbers[I] =
          F.Choice == Number::Any ? Source.below(fullSize(Items)) : Chosen;
      Random Own(F.SameInTeam ? TeamSeed : Source.bits());
      for (unsigned Part = 0; Part < F.Width; ++Part)
        Values.set(I * paddedWidth(F.Width) + Part,
                   F.Generate ? F.Generate(F.Element, Own, Rarity)
                              : F.Element.random(Own));
    }
  }

  bool checkResult(const Array &Results, const std::vector<size_t> &Items,
                   unsigned Lane, unsigned Part) const {
    size_t I = Items[Lane];
    Member Me{Lane,       unsigned(Items.size()), fullSize(Items), Part,
              Numbers[I], Items.data(),           Values,          Active,
              F.Width};
    std::optional<Scalar> Expected =
        Active[I] ? F.Reference(Me) : Array::unwritten(*F.Result);
    Scalar Actual = Results[I * paddedWidth(F.ResultWidth) + Part];
    // The sign of a zero sum or minimum depends on the order of evaluation.
    if (Expected && !Actual.matches(*Expected) &&
        !(F.Generate && Actual.real() == Expected->real()))
      failUnequal(describe(Me), Actual.str(), Expected->str());
    return Expected && Active[I];
  }

  std::string describe(const Member &Me) const {
    std::string Text = F.Expression + " for " + Shape.str();
    Text += format("\ncomponent %u for id %u in a team of %u, with n = %u\nx:",
                   Me.Component, Me.Lane, Me.Size, Me.N);
    for (unsigned Other = 0; Other < Me.Size; ++Other)
      Text += Me.active(Other) ? format(" %.20Lg", Me.x(Other).real()) : " -";
    return Text;
  }

  Test &T;
  const Collective &F;
  const Range &Shape;
  Kernel Launcher;
  Array Values;
  std::vector<cl_uint> Numbers;
  std::vector<cl_uchar> Active;
  std::vector<cl_uint4> Places;
};

} // namespace

static void testCollective(Test &T, const Collective &F) {
  std::vector<Range> Shapes = {{{3}, {1}},         {{56}, {7}},
                               {{512}, {64}},      {{300}, {100}},
                               {{10, 9}, {5, 3}},  {{8, 3, 6}, {4, 3, 2}},
                               {{37, 4}, {37, 2}}, {{256}, {256}}};
  if (T.device().allowsRaggedGroups())
    Shapes.insert(Shapes.end(), {{{113}, {48}}, {{11, 7}, {8, 4}}});
  size_t Checked = 0, Limit = T.kernel().maxGroupSize();
  for (int Round = 0; Round < (T.thorough() ? 100 : 1); ++Round)
    for (const Range &Shape : Shapes)
      if (product(Shape.Local) <= Limit)
        Checked += Launch(T, F, Shape, product(Shape.Global)).check();
  OCL_ASSERT(Checked > 0);
  T.Note = format("%zu results", Checked);
}

KernelSet collectiveKernels(const std::string &Needs, const Type &Element) {
  KernelSet Set(
      {.File = "compiler_collective.cl", .Standard = OpenCLC3, .Needs = Needs});
  Set.Kernels.uses(Element);
  return Set;
}

KernelSet intelKernels(const Type &Element) {
  KernelSet Set = collectiveKernels(SubGroups, Element);
  Set.Kernels.Needs += !isExtendedType(Element) ? " cl_intel_subgroups"
                       : Element.Bits == 8      ? " cl_intel_subgroups_char"
                                                : " cl_intel_subgroups_short";
  Set.Kernels.RunsOnGPUs = false;
  return Set;
}

void addTest(KernelSet &Set, Collective F) {
  static constexpr const char *Macros[] = {"WORK_GROUP_TEST", "SUB_GROUP_TEST",
                                           "NON_UNIFORM_TEST"};
  if (!F.Result)
    F.Result = &F.Element;
  if (!F.ResultWidth)
    F.ResultWidth = F.Width;
  Set.add(
      F.Name, Macros[static_cast<int>(F.Among)],
      {F.Element.name(F.Width), F.Result->name(F.ResultWidth), F.Expression},
      [F](Test &T) { testCollective(T, F); });
}

} // namespace utest
