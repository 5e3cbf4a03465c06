// One run of an instrumented kernel, and what its threads share.

#ifndef OCLC_RUNTIME_CHECK_INSPECTION_H
#define OCLC_RUNTIME_CHECK_INSPECTION_H

#include "Launch/Geometry.h"
#include "Program/ImageABI.h"
#include "Runtime/Check/Ordering.h"
#include "Runtime/Check/Session.h"

namespace oclc::check {

/// What the host has given for an argument.
struct Binding {
  /// That of a memory object. Null for a pointer, which is looked up.
  std::shared_ptr<Block> Within;
  const char *Address = nullptr;
  /// Of a memory object, or of local memory.
  uint64_t Size = 0;
  bool MayRead = true, MayWrite = true;
  const ImageDescriptor *Image = nullptr;
  bool IsSubBuffer = false;
};

/// An object that pointers lead to. What every access needs comes first.
struct Target {
  uint64_t Size = 0;
  /// Where the pointer with offset 0 is in the object.
  uint64_t Bias = 0;
  /// Where the object is in its block, and so in its cells and its shadow.
  uint64_t Origin = 0;
  /// Null if nothing is known to be uninitialised.
  char *Shadow = nullptr;
  /// Without cells, there can be no race.
  CellView Stamps;
  SharedSpace Sharing = InGlobal;
  /// Some accesses within its bounds are faults.
  bool IsRestricted = false;
  /// How the kernel may use its block.
  Usage Used;

  uint64_t Tag = 0, OwnTag = 0;
  AddressSpace Space = PrivateSpace;
  /// As in "'tile' (local memory)".
  std::string Name;
  bool MayRead = true, MayWrite = true;
  bool IsNull = false, IsUnknown = false;
  std::shared_ptr<Block> Within;
  std::vector<Mapping> Mappings;
  const ImageDescriptor *Image = nullptr;
  /// For an image that is written and has cells. In place of each texel of its
  /// block, a hash of the colour that was last written there.
  char *Colors = nullptr;
};

class Worker;

class Inspection {
public:
  /// All must outlive this. \p Range is as the host gave it.
  Inspection(const KernelTable &Table, const KernelInfo &Kernel,
             llvm::ArrayRef<Binding> Arguments, const NDRange &Range,
             Launch &Shape);
  ~Inspection();

  /// As a KernelEntry, from any thread.
  void run(KernelEntry *Entry, const void *Arguments, void *Scratch,
           uint64_t First, uint64_t End);

  /// The object for a block that no argument leads to.
  Target targetFor(std::shared_ptr<Block> Found, uint32_t Number);

  Session &Checker = *Session::get();
  const KernelTable &Table;
  const NDRange &Range;
  Launch &Shape;
  /// Those of the table. Each thread adds the shadows of local memory.
  std::vector<Target> Targets;
  LaunchOrder Order;

private:
  /// A block in this launch.
  struct Visit {
    std::shared_ptr<Block> Kept;
    Usage Used;
    bool HasStarted = false;
    std::shared_ptr<Pages> Shadow;
    std::unique_ptr<Pages> Colors;
    Cells Stamps;
    CellView View;
  };

  Target describe(const Variable &Object, const KernelInfo &Kernel,
                  llvm::ArrayRef<Binding> Arguments);
  Visit &visit(const std::shared_ptr<Block> &Which);
  void complete(Target &Object, uint32_t Number);

  std::mutex Lock;
  std::map<const Block *, Visit> Visits;
  std::vector<std::unique_ptr<Worker>> Idle;
};

} // namespace oclc::check

#endif
