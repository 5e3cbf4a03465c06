// The atomic functions of OpenCL C 1.x and of C11. Whatever order a device
// chooses, the operations on a cell must form one chain from its first value to
// its last.

#include "Framework/UTest.h"

#include <algorithm>

using namespace utest;

namespace {

enum class Kind {
  Arithmetic,
  Moves,
  Compares,
  ComparesStrongly,
  ComparesWeakly
};

struct Update {
  Kind Does;
  /// The cell's new value, given its old one and the operand.
  Wide (*Next)(Wide Old, Wide V);
  /// Work-items may share a cell.
  bool Indivisible = true;

  bool compares() const { return Does >= Kind::Compares; }
};

/// What one work-item did to its cell.
struct Step {
  uint64_t From, To;
};

} // namespace

#define GIVES(EXPRESSION) [](Wide Old, Wide V) -> Wide { return EXPRESSION; }

static constexpr Update Add{Kind::Arithmetic, GIVES(Old + V)},
    Subtract{Kind::Arithmetic, GIVES(Old - V)},
    Increment{Kind::Arithmetic, GIVES(Old + 1)},
    Decrement{Kind::Arithmetic, GIVES(Old - 1)},
    Min{Kind::Arithmetic, GIVES(std::min(Old, V))},
    Max{Kind::Arithmetic, GIVES(std::max(Old, V))},
    And{Kind::Arithmetic, GIVES(Old & V)}, Or{Kind::Arithmetic, GIVES(Old | V)},
    Xor{Kind::Arithmetic, GIVES(Old ^ V)}, Exchange{Kind::Moves, GIVES(V)},
    Load{Kind::Moves, GIVES(Old)},
    Store{Kind::Moves, GIVES(V), /*Indivisible=*/false},
    Compare{Kind::Compares, GIVES(V)}, Strong{Kind::ComparesStrongly, GIVES(V)},
    Weak{Kind::ComparesWeakly, GIVES(V)};

/// Whether the steps can be ordered into a path from First to Last.
/// Hierholzer's algorithm finds the path if there is one.
static bool formChain(uint64_t First, uint64_t Last, std::vector<Step> Steps) {
  std::vector<uint64_t> Arrivals{First}, Departures{Last}, Open{First};
  for (Step S : Steps) {
    Arrivals.push_back(S.To);
    Departures.push_back(S.From);
  }
  if (!std::is_permutation(Arrivals.begin(), Arrivals.end(),
                           Departures.begin()))
    return false;
  while (!Open.empty()) {
    auto Next = std::find_if(Steps.begin(), Steps.end(),
                             [&](Step S) { return S.From == Open.back(); });
    if (Next == Steps.end()) {
      Open.pop_back();
      continue;
    }
    Open.push_back(Next->To);
    Steps.erase(Next);
  }
  return Steps.empty();
}

static Step stepOf(const Update &U, Scalar Old, Scalar V, Scalar W, bool Ok) {
  bool Equal = Old.bits() == W.bits();
  if (U.Does == Kind::ComparesStrongly ||
      (U.Does == Kind::ComparesWeakly && Ok))
    OCL_ASSERT_EQUAL(Ok, Equal, "the result of comparing %s with %s",
                     Old.str().c_str(), W.str().c_str());
  if (U.compares() && !(U.Does == Kind::Compares ? Equal : Ok))
    return {Old.bits(), Old.bits()};
  if (Old.type().isFloat() && U.Does == Kind::Arithmetic)
    return {Old.bits(), Old.type().from(U.Next(Old.real(), V.real())).bits()};
  return {Old.bits(),
          Old.type().wrap(U.Next(Old.integer(), V.integer())).bits()};
}

/// Comparisons draw on few values, so that they often succeed. Arithmetic is on
/// whole numbers.
static Array values(Test &T, const Type &Of, size_t Size, const Update &U) {
  std::vector<Scalar> Edges = Of.edges();
  Array Values(Of, Size);
  for (size_t I = 0; I < Size; ++I) {
    Random &Source = T.random();
    Values.set(I, U.compares() ? Edges[Source.below(3)]
                  : Of.isFloat() && U.Does == Kind::Arithmetic
                      ? Of.from(Source.below(200) - 100.0)
                  : Source.below(4) ? Of.random(Source)
                                    : Edges[Source.below(Edges.size())]);
  }
  return Values;
}

static void checkLaunch(Test &T, const Type &Of, const Update &U, cl_int Mode,
                        cl_uint Count) {
  constexpr size_t GroupSize = 37, Groups = 8, Items = GroupSize * Groups;
  bool InLocal = Mode >= 2;
  Count = std::min<cl_uint>(Count, InLocal ? GroupSize : Items);
  Array First = values(T, Of, Count * (InLocal ? Groups : 1), U),
        V = values(T, Of, Items, U), W = values(T, Of, Items, U);
  Buffer Cells = T.buffer(First), OldBuffer = T.output(Of, Items),
         OkBuffer = T.output(Int, Items);
  T.kernel().run({{Items}, {GroupSize}}, Cells, LocalBytes{Count * Of.bytes()},
                 T.buffer(V), T.buffer(W), OldBuffer, OkBuffer, Count, Mode);
  Array Last = T.read(Cells, Of), Olds = T.read(OldBuffer, Of);
  std::vector<cl_int> Oks = OkBuffer.read<cl_int>();

  std::vector<std::vector<size_t>> Users(First.size());
  for (size_t I = 0; I < Items; ++I)
    Users[InLocal ? I / GroupSize * Count + I % GroupSize % Count : I % Count]
        .push_back(I);
  for (size_t Cell = 0; Cell < Users.size(); ++Cell) {
    std::vector<Step> Steps;
    for (size_t I : Users[Cell])
      Steps.push_back(stepOf(U, Olds[I], V[I], W[I], Oks[I]));
    if (formChain(First[Cell].bits(), Last[Cell].bits(), Steps))
      continue;
    size_t I = Users[Cell].front();
    fail("no order of %zu operations takes a %s cell from %s to %s\n"
         "work-item %zu had the operand %s and the comparand %s, and got %s",
         Steps.size(), InLocal ? "local" : "global", First[Cell].str().c_str(),
         Last[Cell].str().c_str(), I, V[I].str().c_str(), W[I].str().c_str(),
         Olds[I].str().c_str());
  }
  if (U.Does == Kind::ComparesWeakly && Users.size() == Items)
    OCL_ASSERT(std::count(Oks.begin(), Oks.end(), 1) > 0);
}

static void testUpdate(Test &T, const Type &Of, const Update &U) {
  for (int Round = 0; Round < (T.thorough() ? 200 : 1); ++Round)
    for (cl_int Mode : {0, 2}) {
      checkLaunch(T, Of, U, Mode, /*Count=*/CL_UINT_MAX);
      if (U.Indivisible) {
        checkLaunch(T, Of, U, Mode, /*Count=*/5);
        checkLaunch(T, Of, U, Mode + 1, /*Count=*/1);
      }
    }
}

static Program atomicProgram(const Type &Of) {
  Program Kernels{.File = "compiler_atomic.cl"};
  if (Of.Bits == 64)
    Kernels.Needs = "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics";
  return Kernels.uses(Of);
}

static void addOldAtomics(const std::string &Prefix, const Type &Of) {
  static constexpr struct {
    const char *Name, *Arguments;
    const Update &Effect;
  } Functions[] = {
      {"add", "(p, v)", Add},           {"sub", "(p, v)", Subtract},
      {"inc", "(p)", Increment},        {"dec", "(p)", Decrement},
      {"min", "(p, v)", Min},           {"max", "(p, v)", Max},
      {"and", "(p, v)", And},           {"or", "(p, v)", Or},
      {"xor", "(p, v)", Xor},           {"xchg", "(p, v)", Exchange},
      {"cmpxchg", "(p, w, v)", Compare}};
  KernelSet Set(atomicProgram(Of));
  for (const auto &F : Functions) {
    std::string Call = Prefix + F.Name + F.Arguments;
    if (!Of.isFloat() || F.Effect.Does == Kind::Moves)
      Set.add(testName(Prefix + F.Name, Of), "ATOMIC_TEST",
              {Of.Name, Of.Name, Call, Call, Call},
              [&](Test &T) { testUpdate(T, Of, F.Effect); });
  }
}

/// In a call, '$' stands for "_explicit" and '@' for the orders and the scope.
static std::string spell(const char *Call, const char *Order,
                         const char *Scope) {
  return replaceAll(replaceAll(Call, "$", *Order ? "_explicit" : ""), "@",
                    format("%s%s", Order, Scope));
}

namespace {
struct Function {
  const char *Name, *Call;
  const Update &Effect;
  const char *Order = ", memory_order_acq_rel";
};
} // namespace

static constexpr const char *Relaxed = ", memory_order_relaxed",
                            *Both =
                                ", memory_order_acq_rel, memory_order_acquire";
static constexpr Function FetchAdd{"fetch_add", "atomic_fetch_add$(p, v@)",
                                   Add},
    FetchSub{"fetch_sub", "atomic_fetch_sub$(p, v@)", Subtract, Relaxed},
    FetchMin{"fetch_min", "atomic_fetch_min$(p, v@)", Min},
    FetchMax{"fetch_max", "atomic_fetch_max$(p, v@)", Max, Relaxed},
    Swap{"exchange", "atomic_exchange$(p, v@)", Exchange},
    Read{"load", "atomic_load$(p@)", Load, ", memory_order_acquire"},
    Write{"store", "(w = atomic_load(p), atomic_store$(p, v@), w)", Store,
          ", memory_order_release"};

static KernelSet c11Kernels(const Type &Of) {
  KernelSet Set(atomicProgram(Of));
  Set.Kernels.Standard = OpenCLC3;
  Set.Kernels.Needs += " __opencl_c_atomic_order_acq_rel"
                       " __opencl_c_atomic_order_seq_cst"
                       " __opencl_c_atomic_scope_device";
  return Set;
}

static void addC11Atomic(KernelSet &Set, const Type &Of, const Function &F) {
  Set.add(testName(format("atomic_%s", F.Name), Of), "ATOMIC_TEST",
          {Of.Name, format("atomic_%s", Of.Name), spell(F.Call, "", ""),
           spell(F.Call, F.Order, ""),
           spell(F.Call, F.Order, ", memory_scope_work_group")},
          [&Of, F](Test &T) { testUpdate(T, Of, F.Effect); });
}

static void addC11Atomics(const Type &Of) {
  static constexpr Function Functions[] = {
      FetchAdd,
      FetchSub,
      FetchMin,
      FetchMax,
      {"fetch_and", "atomic_fetch_and$(p, v@)", And, ", memory_order_acquire"},
      {"fetch_or", "atomic_fetch_or$(p, v@)", Or, ", memory_order_release"},
      {"fetch_xor", "atomic_fetch_xor$(p, v@)", Xor, ", memory_order_seq_cst"},
      Swap,
      Read,
      Write,
      {"init", "(w = atomic_load(p), atomic_init(p, v), w)", Store},
      {"compare_exchange_strong",
       "(ok = atomic_compare_exchange_strong$(p, &w, v@), w)", Strong, Both},
      {"compare_exchange_weak",
       "(ok = atomic_compare_exchange_weak$(p, &w, v@), w)", Weak, Both},
  };
  KernelSet Set = c11Kernels(Of);
  for (const Function &F : Functions)
    if (!Of.isFloat() || F.Effect.Does != Kind::Arithmetic)
      addC11Atomic(Set, Of, F);
}

/// cl_ext_float_atomics. \p Family ends the names of the features.
static void addFloatAtomics(const Type &Of, const char *Family,
                            std::initializer_list<Function> Functions) {
  KernelSet Set = c11Kernels(Of);
  for (const char *Space : {"global", "local"})
    Set.Kernels.Needs +=
        format(" __opencl_c_ext_fp%u_%s_atomic_%s", Of.Bits, Space, Family);
  for (const Function &F : Functions)
    addC11Atomic(Set, Of, F);
}

MAKE_UTESTS(atomic) {
  for (const Type *Of : {&Int, &UInt, &Float})
    addOldAtomics("atomic_", *Of);
  for (const Type *Of : {&Int, &UInt, &Long, &ULong})
    addOldAtomics("atom_", *Of);
  for (const Type *Of : {&Int, &UInt, &Long, &ULong, &Float, &Double})
    addC11Atomics(*Of);
  for (const Type *Of : {&Half, &Float, &Double}) {
    addFloatAtomics(*Of, "add", {FetchAdd, FetchSub});
    addFloatAtomics(*Of, "min_max", {FetchMin, FetchMax});
  }
  addFloatAtomics(Half, "load_store", {Swap, Read, Write});
}
