// Native code for CPUs: an entry point for each form of each kernel.

#ifndef OCLC_BACKEND_CPU_CPUBACKEND_H
#define OCLC_BACKEND_CPU_CPUBACKEND_H

#include "Backend/BackendOptions.h"
#include "Backend/CPU/Base/Shortcuts.h"
#include "Backend/CPU/Report/KernelReport.h"
#include "Program/BuildProtocol.h"
#include "Program/KernelInfo.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace oclc {

struct CPUOptions {
  /// "x86_64" or "aarch64".
  std::string Architecture;
  /// An LLVM processor name, or "native" for this machine with its features.
  std::string Processor;
  /// Work-items in one SIMD step: a power of two, or 0 to choose for each
  /// kernel.
  unsigned VectorWidth = 0;
  /// Features of this machine that "native" must not use.
  FeatureSet HiddenFeatures = 0;
  ShortcutSet SwitchedOff;
  CodeOrder Order;
  /// If it is not empty, the code is for a standalone object, and its symbols
  /// are hidden and end in this.
  std::string SymbolSuffix;
};

struct CPUCode {
  /// A shared object, assembly or LLVM IR, as BackendOptions::Output asks.
  std::string Bytes;
  /// In place of Bytes, for a standalone object.
  std::vector<std::string> Objects;
  /// Functions of those, or empty. Nothing calls them by itself.
  std::string Constructor, Destructor;
  std::vector<KernelInfo> Kernels;
  /// Those that the code may use.
  FeatureSet Features = 0;
  /// The total size of the program-scope variables in the global address space.
  uint64_t GlobalVariableSize = 0;
  /// As in NativeCode.
  bool HasState = false;
  /// As in ProgramBinary.
  bool MayBeRemade = false;
  /// What each kernel will cost, if BackendOptions::Report asks.
  std::vector<KernelReport> Reports;
};

/// Compiles a whole program, and leaves \p M in an unspecified state. Loading
/// the shared object runs the constructors of its program-scope objects.
/// \p Bitcode is that of \p M, and is needed only for a shared object.
llvm::Expected<CPUCode> compileForCPU(llvm::Module &M, llvm::StringRef Bitcode,
                                      const BackendOptions &Common,
                                      const CPUOptions &Options);

} // namespace oclc

#endif
