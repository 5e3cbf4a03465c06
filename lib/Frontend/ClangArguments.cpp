#include "Frontend/ClangArguments.h"

#include "Frontend/Limits.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace oclc {

/// OpenCL C 2.0 has these without asking, but Clang hides their builtins unless
/// the device lists them.
static constexpr StringLiteral CoreInVersion2[] = {
    "__opencl_c_3d_image_writes",
    "__opencl_c_atomic_order_acq_rel",
    "__opencl_c_atomic_order_seq_cst",
    "__opencl_c_atomic_scope_all_devices",
    "__opencl_c_atomic_scope_device",
    "__opencl_c_device_enqueue",
    "__opencl_c_pipes",
    "__opencl_c_read_write_images",
    "__opencl_c_work_group_collective_functions",
};

static constexpr StringLiteral CoreInVersion31[] = {
    "cl_khr_extended_bit_ops",        "cl_khr_integer_dot_product",
    "cl_khr_subgroup_extended_types", "cl_khr_subgroup_rotate",
    "cl_khr_subgroup_shuffle",        "cl_khr_subgroup_shuffle_relative",
    "__opencl_c_subgroups",
};

static void addExtensions(const SourceOptions &Options,
                          std::vector<std::string> &Arguments) {
  ExtensionSet Extensions = Options.Extensions;
  unsigned Version = Options.Lang->Version;
  if (Version == 200) {
    for (StringRef Feature : CoreInVersion2)
      Extensions.enable(Feature);
    // That is the only name that sub-groups have in this version.
    if (Extensions.has("__opencl_c_subgroups"))
      Extensions.enable("cl_khr_subgroups");
  }
  if (Version >= 310)
    for (StringRef Name : CoreInVersion31)
      Extensions.enable(Name);

  // A program has to switch Clang's own extensions on with a pragma.
  std::string List = "-cl-ext=-all,+cl_clang_storage_class_specifiers,"
                     "+__cl_clang_bitfields,"
                     "+__cl_clang_non_portable_kernel_param_types";
  for (StringRef Name : Extensions.names()) {
    List += ",+";
    List += Name;
    // Clang defines no macro for an extension that it does not know, and for
    // some only from version 2.0, before which two have no functions.
    bool IsEmpty = Version < 200 && (Name == "cl_ext_float_atomics" ||
                                     Name == "cl_khr_kernel_clock");
    if (!IsEmpty && (!Name.starts_with("__") || Name.contains("dot_product")))
      Arguments.push_back(("-D" + Name).str());
  }
  Arguments.push_back(std::move(List));
  if (Version < 200 && Extensions.has("__opencl_c_subgroups"))
    Arguments.push_back("-D__opencl_subgroup_builtins");
  if (!Extensions.has("__opencl_c_images"))
    Arguments.push_back("-U__IMAGE_SUPPORT__");
}

std::vector<std::string> clangArguments(const SourceOptions &Options,
                                        StringRef HeaderFolder) {
  const Language &Lang = *Options.Lang;
  std::vector<std::string> Arguments = {
      "-triple", Options.PointerBits == 64 ? "spir64" : "spir", "-x",
      Lang.IsCXX ? "clcpp" : "cl", ("-cl-std=" + Lang.ClangName).str(),
      "-cl-kernel-arg-info",
      // No pass runs here. The level only makes Clang emit aliasing and
      // lifetime information, and the bodies of inline functions.
      "-O2",
      // Otherwise a product of complex numbers calls the C library.
      "-complex-range=improved",
      // Kernels pun pointer types and pass uninitialised values around.
      "-no-pointer-tbaa", "-no-enable-noundef-analysis", "-discard-value-names",
      "-fno-ident", "-ferror-limit", "19", "-fbracket-depth",
      std::to_string(limits::BracketDepth), "-nostdsysteminc", "-nobuiltininc",
      "-idirafter", HeaderFolder.str(),
      Options.Action == SourceAction::Preprocess ? "-imacros" : "-include",
      HeaderFolder.str() + "/oclc-prelude.h", "-DCL_VERSION_3_1=310",
      "-D__OPENCL_VERSION__=" + std::to_string(Options.DeviceVersion)};
  if (Lang.Version == 310)
    append_values(Arguments, "-U__OPENCL_C_VERSION__",
                  "-D__OPENCL_C_VERSION__=310");
  if (Lang.IsCXX)
    append_values(Arguments, "-fdeclare-opencl-builtins", "-fno-rtti",
                  "-fno-threadsafe-statics", "-fc++-static-destructors=none",
                  "-faddress-space-map-mangling=no",
                  // Clang takes `(float2)(i, j)` for a list in braces.
                  "-Wno-c++11-narrowing");
  if (Lang.IsOpenCLCXX)
    Arguments.emplace_back("-D__OCLC_OPENCL_CXX__");
  if (Options.LineTables)
    append_values(Arguments, "-debug-info-kind=line-tables-only",
                  "-dwarf-version=5", "-fdebug-compilation-dir=.");
  // The end of a lifetime would be a step of its own, at the closing brace.
  if (Options.DescribesVariables)
    append_values(Arguments, "-debug-info-kind=standalone",
                  "-gno-call-site-info", "-disable-lifetime-markers");
  addExtensions(Options, Arguments);

  // Drivers have long accepted what Clang now refuses.
  if (!is_contained(Options.ClangArguments, "-Werror"))
    append_values(Arguments, "-Wno-error=incompatible-pointer-types",
                  "-Wno-error=int-conversion", "-Wno-error=return-mismatch");
  append_range(Arguments, Options.ClangArguments);
  return Arguments;
}

std::vector<std::string> editorArguments(const SourceOptions &Options,
                                         StringRef HeaderFolder) {
  std::vector<std::string> Own = clangArguments(Options, HeaderFolder), Result;
  for (ArrayRef<std::string> Rest = Own; !Rest.empty();) {
    StringRef Next = Rest.consume_front();
    if (Next == "-triple")
      Result.push_back("--target=" + Rest.consume_front());
    else if (is_contained({"-x", "-D", "-U", "-I", "-idirafter", "-imacros",
                           "-include", "-iquote", "-isystem"},
                          Next))
      append_values(Result, Next.str(), Rest.consume_front());
    else if (Next.starts_with("-D") || Next.starts_with("-U") ||
             Next.starts_with("-W") || Next.starts_with("-cl-std="))
      Result.emplace_back(Next);
    // The editor has opencl-c-base.h among its own headers.
    else if (Next != "-nobuiltininc")
      Result.push_back(("-Xclang=" + Next).str());
  }
  Result.emplace_back("-D__OCLC_EDITOR__");
  // As near as macros come to what OpenCLCXX/ does.
  if (Options.Lang->IsOpenCLCXX) {
    Result.emplace_back("-D__if_used(...)=");
    for (StringRef Word : {"constant", "generic", "global", "local"})
      Result.push_back(("-D" + Word + "=__cl_" + Word).str());
  }
  return Result;
}

} // namespace oclc
