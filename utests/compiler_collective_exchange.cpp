// Broadcasts, shuffles and rotations.

#include "Framework/Collective.h"

using namespace utest;

static std::optional<Scalar> from(const Member &Me, unsigned Other) {
  return Me.active(Other) ? std::optional(Me.x(Other)) : std::nullopt;
}

static std::optional<Scalar> fromN(const Member &Me) { return from(Me, Me.N); }

static std::optional<Scalar> fromFirst(const Member &Me) {
  unsigned First = 0;
  while (!Me.active(First))
    ++First;
  return Me.x(First);
}

static std::optional<Scalar> rotatedInCluster(const Member &Me) {
  unsigned Size = ClusterSizes[Me.Component];
  if (Size > Me.FullSize)
    return std::nullopt;
  return from(Me, Me.Lane / Size * Size + (Me.Lane + Me.N) % Size);
}

static void addBroadcasts(const Type &T) {
  if (!isExtendedType(T)) {
    KernelSet Set = collectiveKernels(WorkGroupFunctions, T);
    addTest(Set, {testName("work_group_broadcast", T), Team::WorkGroup,
                  "BROADCAST(x, n, get_local_size(0), get_local_size(1))", T,
                  fromN, nullptr, Number::Shared});
  }
  auto AddWidth = [&](KernelSet &Set, const char *Name, Team Among,
                      unsigned Width) {
    addTest(Set, {testName(Name, T, Width), Among, format("%s(x, n)", Name), T,
                  fromN, nullptr, Number::Shared, Width});
  };
  if (!isExtendedType(T)) {
    KernelSet Set = collectiveKernels(SubGroups, T);
    AddWidth(Set, "sub_group_broadcast", Team::SubGroup, 1);
  }
  KernelSet Extended = collectiveKernels(ExtendedTypes, T);
  for (unsigned Width : AllWidths)
    if (Width > 1 || isExtendedType(T))
      AddWidth(Extended, "sub_group_broadcast", Team::SubGroup, Width);

  KernelSet Ballot = collectiveKernels("cl_khr_subgroup_ballot", T);
  for (unsigned Width : AllWidths)
    AddWidth(Ballot, "sub_group_non_uniform_broadcast", Team::PartOfSubGroup,
             Width);
  addTest(Ballot,
          {testName("sub_group_broadcast_first", T), Team::PartOfSubGroup,
           "sub_group_broadcast_first(x)", T, fromFirst});
}

static void addShuffles(const Type &T) {
  auto Add = [&](KernelSet &Set, const char *Name, Number Choice,
                 TeamReference Reference) {
    addTest(Set,
            {testName(Name, T), Team::PartOfSubGroup, format("%s(x, n)", Name),
             T, std::move(Reference), nullptr, Choice});
  };
  KernelSet Plain = collectiveKernels("cl_khr_subgroup_shuffle", T);
  Add(Plain, "sub_group_shuffle", Number::Any, fromN);
  Add(Plain, "sub_group_shuffle_xor", Number::Any,
      [](const Member &Me) { return from(Me, Me.Lane ^ Me.N); });

  KernelSet Relative = collectiveKernels("cl_khr_subgroup_shuffle_relative", T);
  Add(Relative, "sub_group_shuffle_up", Number::Any,
      [](const Member &Me) { return from(Me, Me.Lane - Me.N); });
  Add(Relative, "sub_group_shuffle_down", Number::Any,
      [](const Member &Me) { return from(Me, Me.Lane + Me.N); });

  KernelSet Rotate = collectiveKernels("cl_khr_subgroup_rotate", T);
  Add(Rotate, "sub_group_rotate", Number::Shared, [](const Member &Me) {
    return from(Me, (Me.Lane + Me.N) % Me.FullSize);
  });
  addTest(Rotate,
          {.Name = testName("sub_group_clustered_rotate", T),
           .Among = Team::PartOfSubGroup,
           .Expression = format(
               "CLUSTERS(%s, ROTATE, sub_group_clustered_rotate)", T.Name),
           .Element = T,
           .Reference = rotatedInCluster,
           .Choice = Number::Shared,
           .ResultWidth = std::size(ClusterSizes)});
}

/// From a row of two values for each lane. The other one is 1, 2, 3 and so on.
static std::optional<Scalar> fromRow(const Member &Me, unsigned Place,
                                     bool OwnIsFirst) {
  bool IsOwn = (Place < Me.FullSize) == OwnIsFirst;
  unsigned Lane = Place % Me.FullSize;
  if (!Me.active(Lane))
    return std::nullopt;
  return IsOwn ? Me.x(Lane) : Me.Values.type().from(Me.Component + 1);
}

static void addIntelExchanges(const Type &T) {
  KernelSet Set = intelKernels(T);
  for (unsigned Width : AllWidths) {
    if (Width > 1 && (T.Bits == 64 || T == Half))
      break;
    std::string Other = "(" + T.name(Width) + ")(1";
    for (unsigned Value = 2; Value <= Width; ++Value)
      Other += format(", %u", Value);
    Other = "(" + Other + "))";
    auto Add = [&](const std::string &Name, const std::string &Values,
                   TeamReference Reference, Number Choice = Number::Any) {
      addTest(Set,
              {testName("intel_sub_group_" + Name, T, Width), Team::SubGroup,
               "intel_sub_group_" + Name + "(" + Values + ", n)", T,
               std::move(Reference), nullptr, Choice, Width});
    };
    Add("shuffle", "x", fromN);
    Add("shuffle_xor", "x",
        [](const Member &Me) { return from(Me, Me.Lane ^ Me.N); });
    Add("shuffle_down", "x, " + Other, [](const Member &Me) {
      return fromRow(Me, Me.Lane + Me.N, /*OwnIsFirst=*/true);
    });
    Add("shuffle_up", Other + ", x", [](const Member &Me) {
      return fromRow(Me, Me.FullSize + Me.Lane - Me.N, /*OwnIsFirst=*/false);
    });
    if (isExtendedType(T) && Width < 16)
      Add("broadcast", "x", fromN, Number::Shared);
  }
}

MAKE_UTESTS(collective_exchange) {
  for (const Type *T : AllTypes) {
    addBroadcasts(*T);
    addShuffles(*T);
    addIntelExchanges(*T);
  }
}
