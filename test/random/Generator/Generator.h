// The generator's state. These rules keep its kernels well defined:
//
// - Signed arithmetic cannot overflow: it is done in an unsigned type, or on
//   values of known range. Divisors and subscripts are bounded where they are
//   used. Expressions have no side effects, and floats are never contracted.
// - Code is convergent if the whole work-group runs it together. Only there do
//   barriers stand and uniform variables change, and no jump leads from
//   divergent code past convergent code.
// - Between two barriers, a shared array is used in one way only: see Sharing.
// - Every loop counts to a small bound, or waits for a lock. Code that holds
// one
//   is divergent and runs to its end, and takes the local one first.
#pragma once

#include "Framework/Random.h"
#include "Generator/TestCase.h"

#include <deque>

namespace fuzz {

struct Type {
  enum { Integer, Vector, Array, Struct, Union } Kind;
  Text Name;
  unsigned Bits = 0; ///< Of an integer or a vector's element.
  bool IsSigned = false;
  unsigned Count = 0; ///< The length of a vector or an array.
  /// The element, or the members m0, m1 and so on.
  std::vector<const Type *> Members;
};

/// An lvalue.
struct Place {
  Text Name;
  const Type *Of;
};

/// An int expression whose every step stays in a known, small range.
struct Index {
  Text Value;
  int64_t Low, High;
};

/// What work-items may do to a shared array until the next barrier.
enum class Sharing { None, OwnElement, ReadOnly, Atomic };

enum class Lock { None, Local, Global };

/// What is allowed at some point of a function.
struct Scope {
  bool IsConvergent = true;
  unsigned Depth = 0;
  /// How often the enclosing loops may run the code.
  unsigned Trips = 1;
  /// Jump statements, of which `break` and `continue` may be shadowed.
  std::vector<Text> Jumps;
  std::vector<Index> Counters;
  Sharing Shared[2] = {};
  /// The statement that Sharing::Atomic allows, with @0 for an index and @1 for
  /// a value.
  Text AtomicUpdate;
  /// The latest that the work-item has taken.
  Lock Held = Lock::None;

  Scope nested() const;
  Scope divergent() const;
  /// For code that must run to its end.
  Scope sealed() const;
};

/// The variables of a function. All are declared at its start, so that any jump
/// is valid.
struct Frame {
  Text Declarations;
  std::vector<Place> Variables;
  std::vector<Place> Uniforms;
  /// Pointers to private integers; Of is the pointee.
  std::vector<Place> Pointers;
  bool IsKernel = false;
};

/// A function that any code which holds no lock may call.
struct Helper {
  Text Name;
  const Type *Passed;
  bool ReturnsPassed;
  /// The address space of the word that it borrows, or "GENERIC".
  Text Space;
};

class Generator {
public:
  explicit Generator(uint64_t Seed);
  TestCase takeResult() { return std::move(Result); }

private:
  static constexpr unsigned TableLength = 12;

  unsigned below(unsigned Limit) { return Dice.below(Limit); }
  bool chance(unsigned Percent) { return below(100) < Percent; }
  template <typename T> T oneOf(std::initializer_list<T> Choices) {
    return Choices.begin()[below(Choices.size())];
  }
  template <typename T> T oneOf(const std::vector<T> &Choices) {
    return Choices[below(Choices.size())];
  }
  Text anyIndexType() { return Uses64Bits && chance(60) ? "size_t" : "uint"; }
  Text newName(const char *Stem) { return Stem + std::to_string(Names++); }
  Text newGlobalName(const char *Stem) { return newName(Stem) + Tag; }

  // Kernel.cpp
  std::vector<size_t> anyLocalSize();
  void chooseRange();
  Text idDeclarations();
  Text functionBody(const Scope &Outer, const Text &Start, const Text &Finish,
                    unsigned MoreStatements = 0);
  void declareVariables();
  Text hashVariables();
  Text kernel();

  // Calls.cpp
  /// What every function gets, as its parameters or as the arguments.
  Text context(bool IsDeclaration, bool WithSharedArrays);
  Text call(const Scope &S);
  Helper defineHelper();
  Text callHelper(const Scope &S);

  // Types.cpp
  const Type *integerType(unsigned Bits, bool IsSigned);
  const Type *vectorType(const Type *Element, unsigned Count);
  const Type *anyInteger();
  const Type *anyVector();
  const Type *anyAggregate(unsigned Depth);
  const Type *anyUnion();
  const Type *arrayType(const Type *Element, unsigned Count);
  const Type *recordType(Type Record, const Text &Attributes);
  Text literal(const Type *T);
  /// Of constants if \p S is null.
  Text initializer(const Type *T, const Scope *S);
  static Place member(const Place &Whole, unsigned Number);
  Place leafOf(Place Whole, const Scope &S, bool IsUniform);

  // Indices.cpp
  Index idLeaf(const Scope &S, bool IsUniform);
  Index smallIndex(const Scope &S, bool IsUniform, unsigned Depth = 2);
  Text wrappingIndex(const Scope &S, bool IsUniform, const Text &TypeName,
                     unsigned Depth = 2);
  /// A value in [0, Length).
  Text subscript(const Scope &S, bool IsUniform, unsigned Length);
  Text inputLoad(const Scope &S, bool IsUniform);
  Text condition(const Scope &S, bool IsUniform, unsigned Depth = 1);

  // Expressions.cpp
  Text value(const Scope &S, bool IsUniform);
  Text integer(const Type *T, const Scope &S, bool IsUniform,
               unsigned Depth = 2);
  Text operation(const Type *T, const Scope &S, bool IsUniform, unsigned Depth);
  Text wideOperation(const Text &A, const Text &B);
  Text builtin(const Type *T, const Text &A, const Text &B);
  Text vector(const Type *T, const Scope &S, unsigned Depth = 2);
  Text vectorLeaf(const Type *T, const Scope &S);

  // Assignments.cpp
  Text buffer(const Text &Name);
  Text outputSlot(const Text &Slot);
  Text update(const Place &Target, const Scope &S);
  Text assignVector(const Scope &S);
  Text assignAggregate(const Scope &S);
  Text addressOf(const Type *T, const Scope &S);
  Text castAccess(const Scope &S);
  Text neighbours(const Scope &S);
  Text carry();
  Text store(const Scope &S);
  Text simpleStatement(const Scope &S);

  // ControlFlow.cpp
  Text block(const Scope &S, unsigned Length);
  Text block(const Scope &S) { return block(S, 1 + below(3)); }
  Text statement(const Scope &S);
  Text branch(const Scope &S, bool IsUniform);
  Text switchStatement(const Scope &S, bool IsUniform);
  Text loop(const Scope &S, bool IsUniform);
  Text walk(const Scope &S);
  Text labelled(const Scope &S, bool IsUniform);

  // Sharing.cpp
  Text barrier();
  Text sharedDeclarations();
  Text sharedLoad(const Scope &S, bool IsUniform);
  Text sharedUpdate(const Scope &S);
  Text tree(const Scope &S, const Text &Array);
  Text permutation(const Scope &S, const Text &Array);
  Text collective(const Scope &S);
  Text subGroupStep(const Scope &S);
  Text guardedStep(const Scope &S);
  Text synchronization(const Scope &S);

  // Atomics.cpp
  Text anyOrder(bool MayAcquire = true, bool MayRelease = true);
  Text anyScope(bool IsWithinGroup);
  Text globalAtomic(const Scope &S);
  Text orderedAtomic(const Scope &S);
  Text lockDeclarations();
  Text criticalSection(const Scope &S);

  utest::Random Dice;
  TestCase Result;
  std::deque<Type> Types;
  /// Types, tables and functions before the kernel.
  Text Definitions;
  Frame Current;
  std::vector<Place> Tables;
  std::vector<Helper> Helpers;
  unsigned Names = 0;
  /// Compound statements that the kernel may still get.
  int Budget = 0;

  // Choices that hold for the whole kernel.
  size_t Items = 1, GroupItems = 1, Groups = 1;
  /// Compilers treat small kernels and long rows more boldly.
  bool IsSmall = false;
  bool UsesGroups = true, HasSharedArrays = true, IsRagged = false;
  /// A feature is stressed more in a kernel that lacks most others.
  bool UsesVectors = true, UsesAggregates = true, Uses64Bits = true,
       UsesSubGroups = false, UsesCollectives = false;
  bool UsesOrders = false, UsesWideLiterals = false, UsesLocks = false,
       HasLocalLock = false;
  /// Helpers that the kernel may still define.
  unsigned HelperBudget = 0;
  /// How the local and the global lock are taken.
  unsigned LockKinds[2] = {};
  /// The buffer that the parameter `twin` points to as well, if there is one.
  Text Twinned;
  bool IsItemMajor = false;
  /// Whether `item` counts with the last dimension fastest.
  bool IsTransposed = false;
  /// Holds for the one work-item that may use the local variable `own`. Empty
  /// if there is none.
  Text IsOwner;
  Text IdType, PrivatePointer, Tag;
  const Type *Narrow = nullptr, *NarrowVector = nullptr,
             *SharedElement = nullptr;
  /// The address space of the shared array s1. s0 is always local.
  Text SharedSpace;
};

} // namespace fuzz
