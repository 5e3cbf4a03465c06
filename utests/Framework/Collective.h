// Tests of work-group and sub-group functions. The kernel reports how the
// device has formed its teams, so the references hold for any sub-group size.

#ifndef OCLC_UTESTS_FRAMEWORK_COLLECTIVE_H
#define OCLC_UTESTS_FRAMEWORK_COLLECTIVE_H

#include "Framework/UTest.h"

#include <optional>

namespace utest {

inline constexpr const char *WorkGroupFunctions =
    "__opencl_c_work_group_collective_functions";
inline constexpr const char *SubGroups = "__opencl_c_subgroups";
inline constexpr const char *ExtendedTypes = "cl_khr_subgroup_extended_types";

/// Whether only the extensions' functions take T.
inline bool isExtendedType(const Type &T) {
  return !T.isFloat() && T.Bits < 32;
}

/// The components of CLUSTERS in compiler_collective.cl.
inline constexpr unsigned ClusterSizes[] = {1, 2, 4, 16};

/// One work-item's view of its team, for one component of the result.
struct Member {
  /// The work-item's position, and how many the team has and could have.
  unsigned Lane, Size, FullSize;
  unsigned Component;
  uint32_t N;
  /// The team's indices in Values and Active.
  const size_t *Items;
  const Array &Values;
  const std::vector<cl_uchar> &Active;
  unsigned Width;

  bool active(unsigned Other) const {
    return Other < Size && Active[Items[Other]];
  }
  /// The work-item's x, or of a vector the component that is being checked.
  Scalar x(unsigned Other) const { return x(Other, Component % Width); }
  Scalar x(unsigned Other, unsigned Part) const {
    return Values[Items[Other] * paddedWidth(Width) + Part];
  }
};

enum class Team { WorkGroup, SubGroup, PartOfSubGroup };

/// How n is chosen.
enum class Number {
  /// Below the size of a full sub-group, for each work-item.
  Any,
  /// The id of one active work-item, the same in the whole team.
  Shared
};

/// Makes a value. Rarity, from 0 to 1, is the same for a whole team.
using TeamGenerator = Scalar (*)(const Type &, Random &, double Rarity);

/// Returns nothing where the result is undefined.
using TeamReference = std::function<std::optional<Scalar>(const Member &)>;

struct Collective {
  std::string Name;
  Team Among;
  /// In OpenCL C, of x and n.
  std::string Expression;
  const Type &Element;
  TeamReference Reference;
  TeamGenerator Generate = nullptr;
  Number Choice = Number::Any;
  unsigned Width = 1;
  /// Those of x by default.
  const Type *Result = nullptr;
  unsigned ResultWidth = 0;
  /// All work-items of a team have one x.
  bool SameInTeam = false;
};

/// A program for addTest, for functions of an extension or feature on Element.
KernelSet collectiveKernels(const std::string &Needs, const Type &Element);
/// The same for cl_intel_subgroups, with the extension that adds Element.
KernelSet intelKernels(const Type &Element);
void addTest(KernelSet &Set, Collective Function);

/// True in none, few, half, most or all of a team's work-items.
Scalar generateTruth(const Type &Of, Random &Source, double Rarity);

} // namespace utest

#endif
