#include "Driver/NeededExtensions.h"

#include "Builtins/Mangling.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace oclc {
namespace {

struct BuiltinFamily {
  StringLiteral Prefix;
  StringLiteral Extension;
};

/// The first match counts.
constexpr BuiltinFamily Families[] = {
    {"bit_reverse", "cl_khr_extended_bit_ops"},
    {"bitfield_", "cl_khr_extended_bit_ops"},
    {"clock_read_", "cl_khr_kernel_clock"},
    {"dot_", "cl_khr_integer_dot_product"},
    {"get_image_num_mip_levels", "cl_khr_mipmap_image"},
    {"get_sub_group_eq_mask", "cl_khr_subgroup_ballot"},
    {"get_sub_group_ge_mask", "cl_khr_subgroup_ballot"},
    {"get_sub_group_gt_mask", "cl_khr_subgroup_ballot"},
    {"get_sub_group_le_mask", "cl_khr_subgroup_ballot"},
    {"get_sub_group_lt_mask", "cl_khr_subgroup_ballot"},
    {"sub_group_ballot", "cl_khr_subgroup_ballot"},
    {"sub_group_broadcast_first", "cl_khr_subgroup_ballot"},
    {"sub_group_inverse_ballot", "cl_khr_subgroup_ballot"},
    {"sub_group_non_uniform_broadcast", "cl_khr_subgroup_ballot"},
    {"sub_group_elect", "cl_khr_subgroup_non_uniform_vote"},
    {"sub_group_non_uniform_a", "cl_khr_subgroup_non_uniform_vote"},
    {"sub_group_non_uniform_", "cl_khr_subgroup_non_uniform_arithmetic"},
    {"sub_group_clustered_rotate", "cl_khr_subgroup_rotate"},
    {"sub_group_rotate", "cl_khr_subgroup_rotate"},
    {"sub_group_clustered_", "cl_khr_subgroup_clustered_reduce"},
    {"sub_group_shuffle_down", "cl_khr_subgroup_shuffle_relative"},
    {"sub_group_shuffle_up", "cl_khr_subgroup_shuffle_relative"},
    {"sub_group_shuffle", "cl_khr_subgroup_shuffle"},
    {"sub_group_", "cl_khr_subgroups"},
    {"get_sub_group_", "cl_khr_subgroups"},
    {"get_max_sub_group_size", "cl_khr_subgroups"},
    {"get_num_sub_groups", "cl_khr_subgroups"},
    {"get_enqueued_num_sub_groups", "cl_khr_subgroups"},
};

using Extensions = std::set<StringRef>;

} // namespace

static void addForType(const Type *T, Extensions &Needed) {
  if (T->getScalarType()->isDoubleTy())
    Needed.insert("cl_khr_fp64");
  else if (T->getScalarType()->isHalfTy())
    Needed.insert("cl_khr_fp16");
}

static void addForAtomic(StringRef Name, const MangledType &Object,
                         Extensions &Needed) {
  if (Object.Element == MangledType::Float && Name.contains("_fetch_"))
    Needed.insert("cl_ext_float_atomics");
  if (Object.Bits != 64)
    return;
  bool IsExtended =
      is_contained({"min", "max", "and", "or", "xor"}, Name.rsplit('_').second);
  // atomic_long exists only with both.
  if (Object.IsAtomic || !IsExtended)
    Needed.insert("cl_khr_int64_base_atomics");
  if (Object.IsAtomic || IsExtended)
    Needed.insert("cl_khr_int64_extended_atomics");
}

static void addForImage(const BuiltinSignature &Builtin, Extensions &Needed) {
  StringRef Image = Builtin.Parameters.front().Name;
  if (Image.contains("_msaa"))
    Needed.insert("cl_khr_gl_msaa_sharing");
  if (Image.contains("_depth"))
    Needed.insert("cl_khr_depth_images");
  bool IsWrite = Builtin.Name.starts_with("write_image");
  if (IsWrite && Image.contains("3d"))
    Needed.insert("cl_khr_3d_image_writes");
  if (Builtin.Parameters.size() > 3)
    Needed.insert(IsWrite ? "cl_khr_mipmap_image_writes"
                          : "cl_khr_mipmap_image");
}

static void addForBuiltin(StringRef Symbol, Extensions &Needed) {
  std::optional<BuiltinSignature> Builtin = demangleBuiltin(Symbol);
  if (!Builtin)
    return;
  StringRef Name = Builtin->Name;
  const auto *Family = find_if(Families, [&](const BuiltinFamily &F) {
    return Name.starts_with(F.Prefix);
  });
  StringRef Extension = Family == std::end(Families) ? "" : Family->Extension;
  if (!Extension.empty())
    Needed.insert(Extension);
  if (Builtin->Parameters.empty())
    return;

  const MangledType &First = Builtin->Parameters.front();
  bool IsInteger = First.Element == MangledType::Signed ||
                   First.Element == MangledType::Unsigned;
  if (Name.starts_with("atom"))
    addForAtomic(Name, First, Needed);
  else if (First.Name.starts_with("ocl_image"))
    addForImage(*Builtin, Needed);
  else if (Name == "dot" && IsInteger)
    Needed.insert("cl_khr_integer_dot_product");
  else if (Extension == "cl_khr_subgroups" &&
           (First.Width > 1 || (IsInteger && First.Bits < 32)))
    Needed.insert("cl_khr_subgroup_extended_types");
}

std::set<StringRef> neededExtensions(const Function &Kernel) {
  Extensions Needed;
  SmallSetVector<const Function *, 16> Reached;
  Reached.insert(&Kernel);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const Function &F = *Reached[Next];
    if (F.isDeclaration())
      addForBuiltin(F.getName(), Needed);
    for (const Instruction &I : instructions(F)) {
      addForType(I.getType(), Needed);
      for (const Value *Operand : I.operands()) {
        addForType(Operand->getType(), Needed);
        if (const auto *Callee = dyn_cast<Function>(Operand))
          Reached.insert(Callee);
      }
    }
  }
  return Needed;
}

} // namespace oclc
