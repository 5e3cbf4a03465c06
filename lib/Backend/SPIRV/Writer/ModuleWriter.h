// Writes a module that the passes have made legal.

#ifndef OCLC_BACKEND_SPIRV_WRITER_MODULEWRITER_H
#define OCLC_BACKEND_SPIRV_WRITER_MODULEWRITER_H

#include "Backend/SPIRV/SPIRVBackend.h"
#include "Backend/SPIRV/Writer/Binary.h"
#include "Backend/SPIRV/Writer/Types.h"
#include "SPIRV/MemoryTable.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

#include <map>

namespace oclc::spirv {

/// What the declaration of an entry point must know of everything that it
/// reaches.
struct Footprint {
  llvm::SmallSetVector<llvm::GlobalObject *, 8> Uses;
  llvm::SmallSetVector<Id, 4> BuiltinVariables;
  /// Has a product that the source does not allow to be fused with a sum.
  bool ForbidsContraction = false;
};

class ModuleWriter {
public:
  ModuleWriter(llvm::Module &M, const SPIRVOptions &Options, bool DebugLines);

  llvm::Expected<std::vector<uint32_t>> write();

  /// Makes write() fail, with the first reason given. Returns a dummy id.
  Id fail(const llvm::Value &At, const llvm::Twine &Message);
  void requireVersion(unsigned Minor, const llvm::Value &At,
                      const llvm::Twine &Feature);
  bool allowsVersion(unsigned Minor) const {
    return Minor <= Options.MaxMinorVersion;
  }

  /// Blames \p At if a device lacks a capability that has been added since the
  /// last call.
  void checkNewCapabilities(const llvm::Value &At);
  /// The same for OpenCL C's order and scope of a fence or an atomic.
  void checkOrdering(const llvm::Value &At, bool IsFence,
                     const llvm::Value *Order, const llvm::Value *Scope);
  /// A device of OpenCL 1.2 has only sequentially consistent fences, which one
  /// of 3.0 need not have.
  Order fenceOrder(Order Wanted) const;

  /// \p C must hold no address and no expression.
  Id constant(llvm::Constant *C);
  Id variable(llvm::GlobalVariable &Variable);
  Id builtinVariable(spv::BuiltIn Builtin, llvm::Type *Type);
  Id function(llvm::Function &F);
  Id sourceFile(llvm::StringRef Name);
  Footprint &footprint(const llvm::GlobalObject &Object) {
    return Footprints[&Object];
  }

  /// What a pointer parameter points to in SPIR-V; null for other parameters.
  llvm::Type *pointeeOf(llvm::Argument &Parameter);
  /// The pointee that spares \p Pointer a cast. Any other would be as right.
  llvm::Type *preferredPointee(llvm::Value &Pointer);
  /// Writes OpFunction and the parameters, and returns their ids.
  WordList writeSignature(llvm::Function &F, Section &To);

  llvm::Module &M;
  Binary Out;
  TypeTable Types{Out, M.getDataLayout()};
  const bool DebugLines;

private:
  Id declareConstant(llvm::Constant *C);
  void setLinkage(Id Target, const llvm::GlobalObject &Object);
  void decorateParameter(Id Target, const llvm::Argument &Parameter);

  const SPIRVOptions &Options;
  size_t CapabilitiesChecked = 0;
  const llvm::Value *FailedAt = nullptr;
  std::string Failure;
  llvm::DenseMap<llvm::Constant *, Id> Constants;
  /// 0 while the variable's initialiser is being written.
  llvm::DenseMap<llvm::GlobalVariable *, Id> Variables;
  llvm::DenseMap<unsigned, Id> BuiltinVariables;
  llvm::MapVector<llvm::Function *, Id> Functions;
  llvm::DenseMap<llvm::Argument *, llvm::Type *> Pointees;
  llvm::StringMap<Id> SourceFiles;
  std::map<const llvm::GlobalObject *, Footprint> Footprints;
};

/// The pointee that the source gives a kernel's parameter, if that is a scalar
/// or a vector.
llvm::Type *declaredPointee(const llvm::Argument &Parameter);
/// Writes what the host can ask about a kernel's arguments.
void describeArguments(ModuleWriter &Module, const llvm::Function &Kernel,
                       Words Parameters);
/// To be called when all code has been written.
void writeEntryPoints(ModuleWriter &Module);

} // namespace oclc::spirv

#endif
