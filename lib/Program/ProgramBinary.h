// The program binary: what `oclc --target=native` writes, and what
// CL_PROGRAM_BINARIES gives for an executable, an object or a library.
//
//   "OCLCPROG"
//   u64   XXH3 of all that follows
//   u32   format version
//   u32   launch ABI version
//   u8    BinaryType
//   u64   the bitcode's size, then the bitcode
//   u8    the number of versions of native code, then each of them
//   u8    MayBeRemade, from format 3 on
//
// Everything up to the end of the bitcode keeps this layout in every release.
// The rest is read only if the reader knows the format and has the same launch
// ABI; otherwise the program is rebuilt from the bitcode.

#ifndef OCLC_PROGRAM_PROGRAMBINARY_H
#define OCLC_PROGRAM_PROGRAMBINARY_H

#include "Program/Features.h"
#include "Program/KernelInfo.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace oclc {

inline constexpr uint32_t BinaryFormatVersion = 4;
/// The first format with today's NativeCode and KernelInfo. Any change to those
/// must raise this, or ask Decoder::Format.
inline constexpr uint32_t FirstFormatWithUsableCode = 2;
inline constexpr size_t MaxCodeVersions = UINT8_MAX;

enum class BinaryType : uint8_t { Executable, Object, Library };

struct NativeCode {
  /// "x86_64" or "aarch64".
  std::string Architecture;
  /// Those that the code may use. A file has their names.
  FeatureSet Features = 0;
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
};

struct ProgramBinary {
  BinaryType Type = BinaryType::Executable;
  /// The module from before any lowering.
  std::string Bitcode;
  /// One for each processor. Objects and libraries have none, nor has a binary
  /// whose code this release cannot read.
  std::vector<NativeCode> Versions;
  /// The runtime may have the code of single kernels made from the bitcode,
  /// with no options, and run that instead.
  bool MayBeRemade = false;

  /// The best version that this machine can run, or null.
  NativeCode *codeForHost();
};

/// Whether \p Bytes start as a program binary does, intact or not.
bool isProgramBinary(llvm::StringRef Bytes);

std::string writeProgramBinary(const ProgramBinary &Binary);

/// Fails on a truncated or altered binary.
llvm::Expected<ProgramBinary> readProgramBinary(llvm::StringRef Bytes);

} // namespace oclc

#endif
