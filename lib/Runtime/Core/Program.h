// A program: what it was created from, and the outcome of its last build.

#ifndef OCLC_RUNTIME_CORE_PROGRAM_H
#define OCLC_RUNTIME_CORE_PROGRAM_H

#include "Program/BuildProtocol.h"
#include "Runtime/Core/Context.h"
#include "Runtime/Core/Executable.h"
#include "Runtime/Core/IntermediateModule.h"

namespace oclc::runtime {

/// Never changes once a program has published it.
struct BuildOutcome {
  cl_build_status Status = CL_BUILD_NONE;
  std::string Options;
  std::string Log;
  /// A program binary, or empty.
  std::string Binary;
  BinaryType Type = BinaryType::Executable;
  /// Null unless an executable was built.
  std::shared_ptr<const Executable> Code;

  bool hasOption(llvm::StringRef Name) const;
};

/// As CL_PROGRAM_KERNEL_NAMES gives them.
std::string kernelNames(const Executable &Code);

class Program
    : public Object<Program, cl_program, Tag::Program, CL_INVALID_PROGRAM> {
public:
  /// \p Origin is absent for the result of linking.
  Program(Context &Owner, std::optional<BuildInput> Origin);
  ~Program();

  static Created<Program> fromIL(Context &Owner, llvm::StringRef Bytes);
  static Created<Program> fromBinary(Context &Owner, llvm::StringRef Bytes);

  bool isFrom(InputKind Kind) const { return Origin && Origin->Kind == Kind; }
  /// What the program was created from if that is of \p Kind, or else empty.
  llvm::StringRef origin(InputKind Kind) const {
    return isFrom(Kind) ? llvm::StringRef(Origin->Bytes) : "";
  }

  /// Builds, compiles or links. Unless \p Request links, the program adds
  /// itself as the input. A failure has the error code that goes with the
  /// action.
  Status build(BuildRequest Request);
  /// All devices share one executable. So a build for some, \p Targets, must
  /// have the options that the others were built with.
  Status buildFor(llvm::ArrayRef<Device *> Targets, BuildRequest Request);
  Status specialise(uint32_t SpecId, llvm::StringRef Value);
  std::shared_ptr<const BuildOutcome> outcome();
  /// Whether clGetKernelArgInfo answers. A build from source must ask for it.
  bool describesArguments();

  /// Keeps the program from being rebuilt until detach(). Gives null, and does
  /// nothing, if there is no executable.
  std::shared_ptr<const Executable> attach();
  /// Like attach(), for who has the code already.
  void pin() { ++Users; }
  void detach() { --Users; }
  /// The failure of what needs an executable, when there is none.
  Status lacksExecutable();

  const Ref<Context> Owner;

private:
  const std::optional<BuildInput> Origin;

  std::mutex Lock;
  std::optional<IntermediateModule> Specialised;
  std::shared_ptr<const BuildOutcome> Outcome;
  std::atomic<unsigned> Users = 0;
  /// The devices that the last options were given for.
  std::vector<const Device *> BuiltFor;
};

} // namespace oclc::runtime

#endif
