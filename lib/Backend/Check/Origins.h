// Follows each pointer from the object that it was derived from, so that an
// overrun is known for one wherever it lands.
//
// A private variable is followed by planes of its own size: its shadow, and the
// tags and offsets of the pointers in it. They are parts of one alloca, so all
// become registers if the variable does. A pointer from anywhere else is looked
// up by its address.

#ifndef OCLC_BACKEND_CHECK_ORIGINS_H
#define OCLC_BACKEND_CHECK_ORIGINS_H

#include "Backend/Check/Emitter.h"
#include "llvm/ADT/MapVector.h"

namespace oclc::check {

/// For a struct or an array, both have the shape of its shadow.
struct Origin {
  llvm::Value *Tag;
  llvm::Value *Offset;
};

enum class Plane { Shadow, Tags, Offsets };

class Origins {
public:
  /// Adds the planes to the kernel's variables.
  explicit Origins(Emitter &E);

  /// All instructions that dominate a use of \p V must have been visited.
  Origin of(llvm::Value *V);
  /// Follows an instruction that does not access memory, at the builder.
  void visit(llvm::Instruction &I);
  /// For a value from memory. A tag of 0 is looked up, at the builder.
  void set(llvm::Value *V, Origin Stored);
  /// For a parameter, or the result of a call.
  void receive(llvm::Value *V, Origin Passed) { Known[V] = Passed; }
  /// Completes the phis of the builder's function.
  void finishFunction();
  /// Tells the runtime where local memory is, if it must look pointers up.
  void finish();

  /// Whether pointers in private memory keep their origins.
  bool hasPlanes() const { return HasPlanes; }
  llvm::Value *isPrivate(llvm::Value *Pointer);
  /// What belongs to the private memory at \p Pointer in a plane.
  llvm::Value *inPlane(llvm::Value *Pointer, Plane Which);

  /// The objects that \p Pointer may point into. UnknownObject stands for any.
  llvm::SmallVector<uint32_t, 2> objectsOf(llvm::Value *Pointer);
  /// The one object, if it is known and not private, or else NullObject.
  uint32_t sharedObjectOf(llvm::Value *Pointer);
  /// Lookout::OwnTag.
  llvm::Value *lookoutTag(uint32_t Object);
  /// For a pointer or an image argument, a variable, or its first value.
  uint32_t objectFor(llvm::Value *Root);

private:
  using Bases = llvm::SmallVector<llvm::Value *, 2>;

  Bases basesOf(llvm::Value *Pointer, bool CrossesCalls = true);
  Origin ofRoot(llvm::Value *Root);
  Origin lookUp(llvm::Value *Pointer);

  Emitter &E;
  llvm::IRBuilder<> &B;
  bool HasPlanes = false;
  bool LooksUp = false;
  llvm::DenseMap<llvm::Value *, Origin> Known;
  llvm::MapVector<llvm::Value *, uint32_t> Objects;
  llvm::DenseMap<llvm::Value *, Bases> ParameterBases;
  llvm::SmallVector<llvm::PHINode *> Phis;
};

bool holdsPointers(const llvm::Type *T);
/// The integers that have the layout of \p T.
llvm::Type *shadowType(llvm::Type *T);

} // namespace oclc::check

#endif
