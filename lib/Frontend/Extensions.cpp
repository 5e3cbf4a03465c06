#include "Frontend/Extensions.h"

#include "Program/Device.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Basic/LangOptions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace oclc {
namespace {

struct Requirement {
  /// A name, or with a "*" the start of some.
  StringLiteral Name;
  StringLiteral Needs;

  bool isOf(StringRef Other) const {
    return Name.ends_with("*") ? Other.starts_with(Name.drop_back())
                               : Other == Name;
  }
};

constexpr Requirement Requirements[] = {
    {"cl_khr_fp64", "__opencl_c_fp64"},
    {"__opencl_c_fp64", "cl_khr_fp64"},
    {"cl_khr_3d_image_writes", "__opencl_c_3d_image_writes"},
    {"__opencl_c_3d_image_writes", "cl_khr_3d_image_writes"},
    {"__opencl_c_3d_image_writes", "__opencl_c_images"},
    {"__opencl_c_read_write_images", "__opencl_c_images"},
    {"__opencl_c_pipes", "__opencl_c_generic_address_space"},
    {"__opencl_c_device_enqueue", "__opencl_c_generic_address_space"},
    {"__opencl_c_device_enqueue", "__opencl_c_program_scope_global_variables"},
    {"__opencl_c_ext_fp*", "cl_ext_float_atomics"},
    {"__opencl_c_ext_fp16_*", "cl_khr_fp16"},
    {"__opencl_c_ext_fp64_*", "cl_khr_fp64"},
    // Clang declares these functions under the wrong feature.
    {"__opencl_c_ext_fp16_global_atomic_min_max",
     "__opencl_c_ext_fp16_global_atomic_load_store"},
    {"__opencl_c_ext_fp16_local_atomic_min_max",
     "__opencl_c_ext_fp16_local_atomic_load_store"},
    {"__opencl_c_kernel_clock_*", "cl_khr_kernel_clock"},
    {"cl_intel_subgroup*", "cl_intel_subgroups"},
    {"cl_intel_subgroups", "__opencl_c_subgroups"},
    {"cl_khr_subgroups", "__opencl_c_subgroups"},
    {"cl_khr_integer_dot_product",
     "__opencl_c_integer_dot_product_input_4x8bit_packed"},
    {"__opencl_c_integer_dot_product_input_4x8bit_packed",
     "cl_khr_integer_dot_product"},
    {"__opencl_c_integer_dot_product_input_4x8bit",
     "cl_khr_integer_dot_product"},
};

constexpr StringLiteral KnownToClang[] = {
#define OPENCLEXTNAME(Name) #Name,
#include "clang/Basic/OpenCLExtensions.def"
};

} // namespace

bool isIdentifier(StringRef Name) {
  return !Name.empty() && !isDigit(Name.front()) &&
         all_of(Name, [](char C) { return isAlnum(C) || C == '_'; });
}

bool isHostKeyword(StringRef Name) {
  for (auto [Language, Standard] :
       {std::pair(clang::Language::C, clang::LangStandard::lang_gnu23),
        std::pair(clang::Language::CXX, clang::LangStandard::lang_gnucxx23)}) {
    clang::LangOptions Options;
    std::vector<std::string> Includes;
    clang::LangOptions::setLangDefaults(Options, Language, {}, Includes,
                                        Standard);
    Options.CXXOperatorNames = Options.WChar = Options.Char8 =
        Options.Coroutines = Options.CPlusPlus;
    Options.GNUKeywords = true;
    if (clang::IdentifierTable(Options).get(Name).getTokenID() !=
        clang::tok::identifier)
      return true;
  }
  return false;
}

ExtensionSet ExtensionSet::forCPU() {
  ExtensionSet Set;
  for (const device::NamedVersion &Extension : device::LanguageExtensions)
    Set.enable(Extension.Name);
  for (const device::NamedVersion &Feature : device::Features)
    Set.enable(Feature.Name);
  return Set;
}

ExtensionSet ExtensionSet::forGPU() {
  ExtensionSet Set = forCPU();
  for (StringRef Name :
       {"cl_intel_required_subgroup_size", "cl_intel_subgroups",
        "cl_khr_kernel_clock", "__opencl_c_device_enqueue", "__opencl_c_pipes"})
    Set.disable(Name);
  return Set;
}

ExtensionSet ExtensionSet::forSPIRV() {
  ExtensionSet Set = forGPU();
  for (StringRef Name :
       {"cl_ext_float_atomics", "cl_khr_extended_async_copies"})
    Set.disable(Name);
  for (StringRef Name : {"cl_khr_gl_msaa_sharing", "cl_khr_mipmap_image",
                         "cl_khr_srgb_image_writes",
                         "__opencl_c_device_enqueue", "__opencl_c_pipes"})
    Set.enable(Name);
  return Set;
}

bool ExtensionSet::has(StringRef Name) const {
  return is_contained(Names, Name);
}

void ExtensionSet::enable(StringRef Name) {
  if (has(Name))
    return;
  Names.push_back(Name.str());
  for (const Requirement &R : Requirements)
    if (R.isOf(Name))
      enable(R.Needs);
}

void ExtensionSet::disable(StringRef Name) {
  if (!std::erase(Names, Name))
    return;
  for (const Requirement &R : Requirements)
    if (R.Needs == Name)
      for (const std::string &Present : std::vector(Names))
        if (R.isOf(Present))
          disable(Present);
}

void ExtensionSet::fillIfEmpty(StringRef Extension) {
  if (!is_contained({"cl_ext_float_atomics", "cl_khr_kernel_clock"},
                    Extension) ||
      !has(Extension))
    return;
  const Requirement &Family = *find_if(
      Requirements, [&](const Requirement &R) { return R.Needs == Extension; });
  if (any_of(Names, [&](StringRef Name) { return Family.isOf(Name); }))
    return;
  for (const device::NamedVersion &Feature : device::Features)
    if (Family.isOf(Feature.Name) &&
        all_of(Requirements, [&](const Requirement &R) {
          return !R.isOf(Feature.Name) || has(R.Needs) || Family.isOf(R.Needs);
        }))
      enable(Feature.Name);
}

Error ExtensionSet::apply(StringRef Item) {
  StringRef Name = Item.substr(1);
  bool Enable = Item.starts_with("+");
  if (StringRef Prefix = Item;
      Prefix.consume_front("-") && Prefix.consume_back("*")) {
    for (const std::string &Present : std::vector(Names))
      if (Present.starts_with(Prefix))
        disable(Present);
    return Error::success();
  }
  if ((!Enable && !Item.starts_with("-")) || !isIdentifier(Name))
    return createStringError("invalid item '" + Item +
                             "' in -cl-ext: expected +name or -name");
  if (Name != "all")
    Enable ? enable(Name) : disable(Name);
  else if (Enable)
    for (StringRef Known : KnownToClang)
      enable(Known);
  else
    Names.clear();
  return Error::success();
}

} // namespace oclc
