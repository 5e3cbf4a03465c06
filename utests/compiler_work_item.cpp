// The work-item functions, over ranges with offsets, odd sizes and a ragged
// last group.

#include "Framework/UTest.h"

#include <algorithm>
#include <map>

using namespace utest;

namespace {

/// A work-item, by its position in the range.
struct Item {
  const Range &Shape;
  size_t Index;

  static size_t at(const std::vector<size_t> &Sizes, unsigned D, size_t Else) {
    return D < Sizes.size() ? Sizes[D] : Else;
  }
  size_t global(unsigned D) const { return at(Shape.Global, D, 1); }
  size_t enqueued(unsigned D) const { return at(Shape.Local, D, 1); }
  size_t offset(unsigned D) const { return at(Shape.Offset, D, 0); }
  size_t position(unsigned D) const {
    size_t Rest = Index;
    for (unsigned Lower = 0; Lower < D; ++Lower)
      Rest /= global(Lower);
    return Rest % global(D);
  }
  size_t group(unsigned D) const { return position(D) / enqueued(D); }
  size_t groups(unsigned D) const { return (global(D) - 1) / enqueued(D) + 1; }
  size_t id(unsigned D) const { return position(D) % enqueued(D); }
  size_t size(unsigned D) const {
    return std::min(enqueued(D), global(D) - group(D) * enqueued(D));
  }
};

struct Query {
  const char *Name, *Arguments;
  size_t (*Expected)(Item Me, unsigned D);
  bool InOpenCLC12 = true;
};

} // namespace

#define GIVES(EXPRESSION)                                                      \
  [](Item Me, unsigned D) -> size_t { return EXPRESSION; }

static constexpr Query Queries[] = {
    {"get_work_dim", "()", GIVES(Me.Shape.Global.size())},
    {"get_global_size", "(d)", GIVES(Me.global(D))},
    {"get_global_id", "(d)", GIVES(Me.offset(D) + Me.position(D))},
    {"get_global_offset", "(d)", GIVES(Me.offset(D))},
    {"get_local_size", "(d)", GIVES(Me.size(D))},
    {"get_local_id", "(d)", GIVES(Me.id(D))},
    {"get_num_groups", "(d)", GIVES(Me.groups(D))},
    {"get_group_id", "(d)", GIVES(Me.group(D))},
    {"get_enqueued_local_size", "(d)", GIVES(Me.enqueued(D)), false},
    {"get_global_linear_id", "()", GIVES(Me.Index), false},
    {"get_local_linear_id", "()",
     GIVES(Me.id(0) + Me.size(0) * (Me.id(1) + Me.size(1) * Me.id(2))), false},
};

static std::vector<Range> shapes(Test &T, bool Ragged) {
  std::vector<Range> Shapes = {{{1}, {1}},
                               {{134}, {67}, {1000000007}},
                               {{6, 18}, {1, 9}},
                               {{64, 6}, {32, 2}, {3, 70000}},
                               {{6, 10, 8}, {3, 5, 2}, {9, 0, 41}}};
  if (Ragged && T.device().allowsRaggedGroups())
    Shapes.insert(
        Shapes.end(),
        {{{101}, {40}, {7}}, {{5}, {16}}, {{7, 11, 5}, {4, 3, 2}, {1, 2, 3}}});
  return Shapes;
}

static std::string describe(Item Me) {
  return format("number %zu of %s", Me.Index, Me.Shape.str().c_str());
}

static void testQuery(Test &T, const Query &Q, bool Ragged) {
  for (const Range &Shape : shapes(T, Ragged)) {
    Buffer Out = T.output(ULong, 8 * product(Shape.Global));
    T.kernel().run(Shape, Out, cl_uint(4));
    std::vector<cl_ulong> Rows = Out.read<cl_ulong>();
    for (size_t I = 0; I < Rows.size(); ++I)
      OCL_ASSERT_EQUAL(Rows[I], Q.Expected({Shape, I / 8}, I % 4),
                       "%s with the %s dimension %zu, for %s", Q.Name,
                       I % 8 < 4 ? "constant" : "run-time", I % 4,
                       describe({Shape, I / 8}).c_str());
  }
}

namespace {
struct SubGroupRow {
  cl_ulong Id, LocalId, Size, MaxSize, Count, EnqueuedCount, Members, Unused;
};
} // namespace

/// The device may divide a group as it likes, if all its answers agree.
static void checkSubGroups(Item Me, const std::vector<SubGroupRow> &Rows,
                           const SubGroupRow &InFirstGroup) {
  std::string Where = describe(Me);
  std::map<cl_ulong, std::vector<cl_ulong>> Members;
  for (const SubGroupRow &Row : Rows)
    Members[Row.Id].push_back(Row.LocalId);
  for (const SubGroupRow &Row : Rows) {
    std::vector<cl_ulong> &Ids = Members[Row.Id];
    OCL_ASSERT_EQUAL(Row.Count, Members.size(), "get_num_sub_groups near %s",
                     Where.c_str());
    OCL_ASSERT_EQUAL(Row.Size, Ids.size(), "get_sub_group_size near %s",
                     Where.c_str());
    OCL_ASSERT(Row.Id < Row.Count && Row.LocalId < Row.Size);
    OCL_ASSERT(std::count(Ids.begin(), Ids.end(), Row.LocalId) == 1);
    OCL_ASSERT(Row.Members == Row.Size && Row.Size <= Row.MaxSize);
    OCL_ASSERT(Row.MaxSize == InFirstGroup.MaxSize);
    OCL_ASSERT(Row.EnqueuedCount == InFirstGroup.EnqueuedCount);
    if (Rows.size() == product(Me.Shape.Local))
      OCL_ASSERT(Row.EnqueuedCount == Row.Count);
  }
}

static void testSubGroupQueries(Test &T) {
  for (const Range &Shape : shapes(T, /*Ragged=*/true)) {
    Buffer Out = T.output(ULong, 8 * product(Shape.Global));
    T.kernel().run(Shape, Out);
    std::vector<SubGroupRow> Rows = Out.read<SubGroupRow>();
    // By the index of each group's first work-item.
    std::map<size_t, std::vector<SubGroupRow>> Groups;
    for (size_t I = 0; I < Rows.size(); ++I) {
      Item Me{Shape, I};
      Groups[I - Me.id(0) - Me.global(0) * (Me.id(1) + Me.global(1) * Me.id(2))]
          .push_back(Rows[I]);
    }
    for (const auto &[First, Group] : Groups)
      checkSubGroups({Shape, First}, Group, Rows.front());
  }
}

MAKE_UTESTS(work_item) {
  for (bool Ragged : {false, true}) {
    KernelSet Set(
        {.File = "compiler_work_item.cl", .Standard = Ragged ? OpenCLC3 : ""});
    for (const Query &Q : Queries)
      if (Ragged || Q.InOpenCLC12)
        Set.add(format("compiler_%s%s", Q.Name,
                       Ragged && Q.InOpenCLC12 ? "_ragged" : ""),
                "ROW_TEST", {format("%s%s", Q.Name, Q.Arguments)},
                [&Q, Ragged](Test &T) { testQuery(T, Q, Ragged); });
  }
  KernelSet({.File = "compiler_work_item.cl",
             .Standard = OpenCLC3,
             .Needs = "__opencl_c_subgroups"})
      .add("compiler_get_sub_group_ids_and_sizes", "SUB_GROUP_TEST", {},
           testSubGroupQueries);
}
