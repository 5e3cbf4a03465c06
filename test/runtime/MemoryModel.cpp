// The litmus tests of the memory model. Each runs many times, on fresh
// locations, and no run may have the outcome that the model forbids. Nothing
// waits without a bound, so one core is enough, though it shows less.

#include "Fixture.h"

using namespace utest;

namespace {

struct Litmus {
  const char *Name;
  /// What each work-item does to the atomic x and y, which are zero, and to the
  /// plain `data`. z is one location for all runs, and `zero` is not a
  /// constant.
  std::vector<const char *> Roles;
  /// The values of r[0] and so on.
  Ints Forbidden;
};

/// Where the roles run.
struct Placement {
  const char *Scope;
  bool InOneGroup;
  /// Work-items that play each role side by side.
  size_t Copies;
};

class MemoryModel : public testing::TestWithParam<Litmus> {};

// NOLINTNEXTLINE(readability-identifier-naming): GoogleTest's name.
void PrintTo(const Litmus &Test, std::ostream *Out) { *Out << Test.Name; }

} // namespace

// clang-format off
static const Litmus Tests[] = {
  {"MessagePassing",
   {"*data = 1; STORE(y, 1, release);",
    "r[0] = LOAD(y, acquire); r[1] = r[0] ? *data : 1;"}, {1, 0}},
  {"MessagePassingWithFences",
   {"STORE(x, 1, relaxed); FENCE(release); STORE(y, 1, relaxed);",
    "r[0] = LOAD(y, relaxed); FENCE(acquire); r[1] = LOAD(x, relaxed);"}, {1, 0}},
  {"MessagePassingAfterAnEarlierLoad",
   {"STORE(x, 1, relaxed); STORE(y, 1, release);",
    "r[2] = LOAD(x, relaxed); r[0] = LOAD(y, acquire); r[1] = LOAD(x, relaxed);"},
   {1, 0}},
  {"MessagePassingWithIdleUpdates",
   {"*data = 1; FETCH(or, y, 1, release);",
    "r[0] = FETCH(add, y, zero, acquire); r[1] = r[0] ? *data : 1;"}, {1, 0}},
  {"StoreBuffering",
   {"STORE(x, 1, seq_cst); r[0] = LOAD(y, seq_cst);",
    "STORE(y, 1, seq_cst); r[1] = LOAD(x, seq_cst);"}, {0, 0}},
  {"StoreBufferingWithFences",
   {"STORE(x, 1, relaxed); FENCE(seq_cst); r[0] = LOAD(y, relaxed);",
    "STORE(y, 1, relaxed); FENCE(seq_cst); r[1] = LOAD(x, relaxed);"}, {0, 0}},
  {"StoreBufferingWithIdleUpdates",
   {"STORE(x, 1, relaxed); FETCH(add, z, 0, acq_rel); r[0] = LOAD(y, relaxed);",
    "STORE(y, 1, relaxed); FETCH(max, z, zero, acq_rel); r[1] = LOAD(x, relaxed);"},
   {0, 0}},
  {"StoreBufferingWithIdleUpdatesBetweenFences",
   {"STORE(x, 1, relaxed); FENCE(release); FETCH(or, z, zero, relaxed);"
    "FENCE(acquire); r[0] = LOAD(y, relaxed);",
    "STORE(y, 1, relaxed); FENCE(release); FETCH(min, z, zero, relaxed);"
    "FENCE(acquire); r[1] = LOAD(x, relaxed);"}, {0, 0}},
  {"LoadBuffering",
   {"r[0] = LOAD(x, acquire); STORE(y, 1, release);",
    "r[1] = LOAD(y, acquire); STORE(x, 1, release);"}, {1, 1}},
  {"LoadBufferingWithFences",
   {"r[0] = LOAD(x, relaxed); FENCE(acq_rel); STORE(y, 1, relaxed);",
    "r[1] = LOAD(y, relaxed); FENCE(acq_rel); STORE(x, 1, relaxed);"}, {1, 1}},
  {"IndependentReads",
   {"STORE(x, 1, seq_cst);", "STORE(y, 1, seq_cst);",
    "r[0] = LOAD(x, seq_cst); r[1] = LOAD(y, seq_cst);",
    "r[2] = LOAD(y, seq_cst); r[3] = LOAD(x, seq_cst);"}, {1, 0, 1, 0}},
  {"IndependentReadsWithIdleUpdates",
   {"STORE(x, 1, seq_cst);", "STORE(y, 1, seq_cst);",
    "r[0] = FETCH(or, x, zero, seq_cst); r[1] = FETCH(or, y, zero, seq_cst);",
    "r[2] = FETCH(or, y, zero, seq_cst); r[3] = FETCH(or, x, zero, seq_cst);"},
   {1, 0, 1, 0}},
  {"CoherenceOfReads",
   {"STORE(x, 1, relaxed);",
    "r[0] = LOAD(x, relaxed); r[1] = LOAD(x, relaxed);"}, {1, 0}},
  {"CoherenceOfWrites",
   {"STORE(x, 1, relaxed); r[0] = LOAD(x, relaxed);",
    "STORE(x, 2, relaxed); r[1] = LOAD(x, relaxed);"}, {2, 1}},
  {"UpdatesAreIndivisible",
   {"r[0] = FETCH(add, x, 1, relaxed);", "r[1] = FETCH(or, x, 2, relaxed);"},
   {0, 0}},
  {"ReleaseSequence",
   {"*data = 1; STORE(y, 1, release);", "FETCH(add, y, 2, relaxed);",
    "r[0] = LOAD(y, acquire); r[1] = r[0] == 3 ? *data : 1;"}, {3, 0}},
  {"ReleaseSequenceWithFences",
   {"STORE(x, 1, relaxed); FENCE(release); STORE(y, 1, relaxed);",
    "FETCH(add, y, zero, relaxed); FETCH(add, y, 2, relaxed);",
    "r[0] = LOAD(y, relaxed); FENCE(acquire); r[1] = LOAD(x, relaxed);"}, {3, 0}},
};
// clang-format on

constexpr int Runs = 1 << 16, Registers = 4;

static std::string sourceOf(const Litmus &Test) {
  std::string Cases;
  for (size_t Role = 0; Role < Test.Roles.size(); ++Role)
    Cases += format("case %zu: %s break;\n", Role, Test.Roles[Role]);
  return R"(
    #define AT(order) memory_order_##order, SCOPE
    #define LOAD(p, order) atomic_load_explicit(p, AT(order))
    #define STORE(p, v, order) atomic_store_explicit(p, v, AT(order))
    #define FETCH(op, p, v, order) atomic_fetch_##op##_explicit(p, v, AT(order))
    #define FENCE(order) atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, AT(order))
    kernel void k(global atomic_int *xs, global atomic_int *ys, global int *ds,
                  global atomic_int *z, global int *rs, int runs, int copies,
                  int zero) {
      // Global ids alone leave the runtime free to regroup.
      int role = get_global_id(0) / copies, met = 0;
      for (int i = get_global_id(0) % copies; i < runs; i += copies) {
        // Keeps the roles in step, if they run at the same time.
        if (i / copies % 16 == 0) {
          FETCH(add, z + 32, 1, relaxed);
          met += get_global_size(0);
          // A loop that only counted would be a wait, and take the lanes away.
          for (int n = 0; n < 1000 && LOAD(z + 32, relaxed) + n * zero < met;)
            ++n;
        }
        global atomic_int *x = xs + i, *y = ys + i;
        global int *data = ds + i, *r = rs + REGISTERS * i;
        switch (role) {)" +
         Cases + "}}}";
}

static void check(const Litmus &Test, Kernel &Code, const Placement &Where) {
  size_t Items = Test.Roles.size() * Where.Copies;
  Buffer Results = bufferOf(Ints(size_t(Runs) * Registers, -1));
  Code.run({{Items}, {Where.InOneGroup ? Items : Where.Copies}},
           bufferOf(Ints(Runs)), bufferOf(Ints(Runs)), bufferOf(Ints(Runs)),
           bufferOf(Ints(64)), Results, Runs, int(Where.Copies), 0);
  Ints Values = Results.read<int>();
  int Forbidden = 0, Unfinished = 0;
  for (size_t At = 0; At < Values.size(); At += Registers) {
    auto Outcome = std::span(Values).subspan(At, Test.Forbidden.size());
    Forbidden += std::ranges::equal(Outcome, Test.Forbidden);
    Unfinished += std::ranges::count(Outcome, -1) != 0;
  }
  EXPECT_EQ(Forbidden, 0);
  EXPECT_EQ(Unfinished, 0);
}

TEST_P(MemoryModel, NeverShowsTheForbiddenOutcome) {
  setenv("OCLC_THREADS", "4", /*replace=*/1);
  for (const char *Form : {"", "-fno-shortcut=lanes", "-cl-opt-disable"})
    for (Placement Where : {Placement{"work_group", true, 1},
                            {"work_group", true, 16},
                            {"device", true, 1},
                            {"device", false, 1},
                            {"device", false, 16}}) {
      SCOPED_TRACE(format(
          "%s scope, %zu of each role, in %s %s", Where.Scope, Where.Copies,
          Where.InOneGroup ? "one group" : "a group each", Form));
      Kernel Code = kernelOf(
          sourceOf(GetParam()),
          format("-cl-std=CL3.0 -DSCOPE=memory_scope_%s -DREGISTERS=%d %s",
                 Where.Scope, Registers, Form));
      check(GetParam(), Code, Where);
    }
}

INSTANTIATE_TEST_SUITE_P(, MemoryModel, testing::ValuesIn(Tests));
