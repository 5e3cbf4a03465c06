// A SPIR-V module as words: its sections, ids and declared requirements.

#ifndef OCLC_BACKEND_SPIRV_WRITER_BINARY_H
#define OCLC_BACKEND_SPIRV_WRITER_BINARY_H

#include "SPIRV/Words.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace oclc::spirv {

/// A run of instructions.
class Section {
public:
  /// The operands are \p Head, then \p Tail.
  void add(spv::Op Op, Words Head, Words Tail = {});
  void addWithText(spv::Op Op, Words Head, llvm::StringRef Text,
                   Words Tail = {});

  std::vector<uint32_t> Data;
  /// An instruction had more words than its header can count.
  bool Overflowed = false;
};

/// The N of the first version 1.N that has \p Capability.
unsigned firstVersionWith(spv::Capability Capability);

class Binary {
public:
  Id newId() { return NextId++; }

  /// Declares \p Capability with the version and extension that it needs.
  void require(spv::Capability Capability);
  void requireVersion(unsigned Minor) { Version = std::max(Version, Minor); }
  /// In the order in which they were first required.
  Words capabilities() const { return Capabilities.getArrayRef(); }
  unsigned minorVersion() const { return Version; }

  /// Declares a type or a constant. \p Type is 0 for a type.
  Id declare(spv::Op Op, Id Type, Words Operands);
  /// The same, but equal declarations share one id.
  Id intern(spv::Op Op, Id Type, Words Operands);
  Id string(llvm::StringRef Text);
  /// The OpenCL.std instruction set.
  Id extendedSet();

  void name(Id Target, llvm::StringRef Name);
  void decorate(Id Target, spv::Decoration Decoration, Words Operands = {});
  void setLinkage(Id Target, llvm::StringRef Name, spv::LinkageType Linkage);

  llvm::Expected<std::vector<uint32_t>> finish(spv::AddressingModel Addressing);

  Section EntryPoints;
  Section ExecutionModes;
  Section Sources;
  Section Globals;
  Section Declarations;
  Section Definitions;

private:
  Section Names;
  Section Annotations;
  Id NextId = 1;
  Id ExtendedSet = 0;
  unsigned Version = 0;
  llvm::SmallSetVector<uint32_t, 16> Capabilities;
  llvm::BumpPtrAllocator Keys;
  llvm::DenseMap<Words, Id> Interned;
};

} // namespace oclc::spirv

#endif
