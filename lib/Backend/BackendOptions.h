// The options that every back end takes. Options that change a program's
// meaning (-cl-fast-relaxed-math and the like) travel in the module itself, so
// that they survive in objects and program binaries.

#ifndef OCLC_BACKEND_BACKENDOPTIONS_H
#define OCLC_BACKEND_BACKENDOPTIONS_H

namespace oclc {

/// The module flag that is 1 if all of a program had -cl-denorms-are-zero.
inline constexpr char DenormalsAreZeroFlag[] = "oclc.denorms-are-zero";
/// The one that is 1 if any of it had -cl-fp32-correctly-rounded-divide-sqrt.
inline constexpr char CorrectRoundingFlag[] = "oclc.correctly-rounded";

enum class OutputForm {
  Binary,
  Assembly,  ///< -S
  Bitcode,   ///< -emit-llvm: the module as it would go to the code generator
  TextualIR, ///< -S -emit-llvm
};

struct BackendOptions {
  unsigned OptLevel = 2;
  OutputForm Output = OutputForm::Binary;
  /// -g. Without it a module may still have source locations, for diagnostics.
  bool DebugInfo = false;
  bool Report = false;
};

} // namespace oclc

#endif
