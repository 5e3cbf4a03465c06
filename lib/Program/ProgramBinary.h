// The program binary: what `oclc --target=native` writes, and what
// CL_PROGRAM_BINARIES gives for an executable, an object or a library.
//
//   "OCLCPROG"
//   u64   XXH3 of all that follows
//   u32   format version
//   u32   launch ABI version
//   u8    BinaryType
//   u64   the bitcode's size, then the bitcode
//   ...   native code, for executables
//
// Everything up to the end of the bitcode keeps this layout in every release.
// The rest is read only if both versions are the reader's own; otherwise the
// program is rebuilt from the bitcode.

#ifndef OCLC_PROGRAM_PROGRAMBINARY_H
#define OCLC_PROGRAM_PROGRAMBINARY_H

#include "Program/KernelInfo.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace oclc {

/// Must change with NativeCode or KernelInfo.
inline constexpr uint32_t BinaryFormatVersion = 2;

enum class BinaryType : uint8_t { Executable, Object, Library };

struct NativeCode {
  /// "x86_64" or "aarch64".
  std::string Architecture;
  /// The LLVM features that the code may use, without their "+".
  std::vector<std::string> Features;
  std::vector<KernelInfo> Kernels;
  /// The total size of the program-scope variables in the global address space.
  uint64_t GlobalVariableSize = 0;
  /// Empty, as the kernels' forms are, if each launch is to order its own. Only
  /// the runtime sees such a binary.
  std::string SharedObject;
  bool FlushesDenormals = false;
  /// It has variables that change, so it must be loaded exactly once.
  bool HasState = false;
  /// An encoded check::ProgramTable if the code and the bitcode are
  /// instrumented. Only the runtime sees such a binary.
  std::string Checks;

  bool runsOnHost() const;
};

struct ProgramBinary {
  BinaryType Type = BinaryType::Executable;
  /// The module from before any lowering.
  std::string Bitcode;
  /// Absent from objects and libraries, and if another version wrote it.
  std::optional<NativeCode> Code;
};

/// Whether \p Bytes start as a program binary does, intact or not.
bool isProgramBinary(llvm::StringRef Bytes);

std::string writeProgramBinary(const ProgramBinary &Binary);

/// Fails on a truncated or altered binary.
llvm::Expected<ProgramBinary> readProgramBinary(llvm::StringRef Bytes);

} // namespace oclc

#endif
