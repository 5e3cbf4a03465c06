// Where a work-item reads or writes neighbouring words, and other work-items'
// words are not in between, one access of a short vector replaces them:
//
//   x = p[i].x; y = p[i].y; z = p[i].z; w = p[i].w     four gathers
//   v = vload4(i, p)                                    loads and a
//   transposition
//
// Loads move up to the first, and stores down to the last, within a block and
// never past an access that could overlap.

#include "Backend/CPU/Prepare/Prepare.h"

#include "Backend/CPU/Analysis/LinearAddress.h"
#include "Backend/CPU/Analysis/ShapeAnalysis.h"
#include "Backend/CPU/Base/Primitives.h"
#include "Backend/CPU/Base/Types.h"
#include "Program/KernelInfo.h"

using namespace llvm;

namespace oclc {

static constexpr size_t MaxOpenGroups = 16;
static constexpr size_t MaxMembers = 64;
static constexpr uint64_t MaxBytes = 16;
static constexpr size_t MaxCount = 4;

namespace {
struct Member {
  Instruction *Access;
  int64_t Offset;
};

/// Accesses of one kind and size at comparable addresses.
struct Group {
  LinearAddress Address;
  uint64_t Size;
  Shape Lanes;
  SmallVector<Member, 4> Members;
  /// The stores that a further load would move past.
  SmallVector<Member, 4> Crossed;

  Instruction &first() const { return *Members.front().Access; }
};
} // namespace

/// \p Run is in the order of memory.
static void combine(ArrayRef<Member> Run) {
  const Member &Anchor = *min_element(Run, [](auto &Left, auto &Right) {
    return Left.Access->comesBefore(Right.Access) == isa<LoadInst>(Left.Access);
  });
  IRBuilder<> B(Anchor.Access);
  Value *Pointer = getLoadStorePointerOperand(Anchor.Access);
  if (&Anchor != &Run.front())
    Pointer = B.CreateInBoundsPtrAdd(
        Pointer, B.getInt64(Run.front().Offset - Anchor.Offset));
  Type *Element = getLoadStoreType(Anchor.Access);
  Type *T = FixedVectorType::get(Element, Run.size());
  Align Alignment = getLoadStoreAlignment(Run.front().Access);
  bool IsLoad = isa<LoadInst>(Anchor.Access);
  Value *All = PoisonValue::get(T);
  if (IsLoad)
    All = B.CreateAlignedLoad(T, Pointer, Alignment);
  for (auto [Index, Each] : enumerate(Run))
    if (IsLoad)
      Each.Access->replaceAllUsesWith(B.CreateBitCast(
          B.CreateExtractElement(All, Index), Each.Access->getType()));
    else
      All = B.CreateInsertElement(
          All, B.CreateBitCast(Each.Access->getOperand(0), Element), Index);
  if (!IsLoad)
    B.CreateAlignedStore(All, Pointer, Alignment);
  for (const Member &Each : Run)
    Each.Access->eraseFromParent();
}

static void combine(Group &Found) {
  sort(Found.Members,
       [](auto &Left, auto &Right) { return Left.Offset < Right.Offset; });
  uint64_t Apart =
      Found.Lanes.isVarying() ? MaxBytes : std::abs(Found.Lanes.stride());
  size_t Most =
      std::min<size_t>(MaxCount, std::min(Apart, MaxBytes) / Found.Size);
  for (ArrayRef<Member> Rest = Found.Members; !Rest.empty();) {
    size_t Count = 1;
    while (Count < std::min(Most, Rest.size()) &&
           Rest[Count].Offset == int64_t(Rest[Count - 1].Offset + Found.Size))
      ++Count;
    // Three elements are one access only if all lanes' follow each other.
    if (Count == 3 && Apart != 3 * Found.Size)
      Count = 2;
    if (Count > 1)
      combine(Rest.take_front(Count));
    Rest = Rest.drop_front(Count);
  }
}

static bool isCandidate(const Instruction &I) {
  if (!isa<LoadInst, StoreInst>(I) || I.isAtomic() || I.isVolatile())
    return false;
  Type *T = getLoadStoreType(&I);
  unsigned Space = getLoadStoreAddressSpace(&I);
  return (T->isIntegerTy() || T->isFloatingPointTy()) && isPacked(T) &&
         Space != PrivateSpace && Space != GenericSpace;
}

static bool overlaps(int64_t Offset, uint64_t Size, ArrayRef<Member> Others) {
  return any_of(Others, [&](const Member &Other) {
    return uint64_t(Offset) - Other.Offset + Size - 1 < 2 * Size - 1;
  });
}

/// Whether \p Open stays open past the last member of \p Other, as in an update
/// in place: p[0] *= 2; p[1] *= 2.
static bool letsPass(Group &Open, const Group &Other) {
  const Member &Last = Other.Members.back();
  if (Open.first().getOpcode() == Last.Access->getOpcode() ||
      Open.Size != Other.Size || Open.Crossed.size() == MaxMembers ||
      !Open.Address.isComparable(Other.Address))
    return false;
  if (isa<StoreInst>(Open.first()))
    return !overlaps(Last.Offset, Open.Size, Open.Members);
  Open.Crossed.push_back(Last);
  return true;
}

static void findGroups(BasicBlock &Block, const ShapeAnalysis &Shapes,
                       std::vector<Group> &Groups) {
  SmallVector<size_t> Open;
  for (Instruction &I : Block) {
    if (!I.mayReadOrWriteMemory())
      continue;
    std::optional<size_t> Joined;
    const Value *Pointer = getLoadStorePointerOperand(&I);
    if (isCandidate(I) && !Shapes.hoped(Pointer).isUniform()) {
      LinearAddress Address(*Pointer);
      uint64_t Size = getLoadStoreType(&I)->getScalarSizeInBits() / 8;
      auto Offset = int64_t(Address.Offset);
      const size_t *Match = find_if(Open, [&](size_t Index) {
        const Group &Each = Groups[Index];
        return Each.first().getOpcode() == I.getOpcode() && Each.Size == Size &&
               Each.Members.size() < MaxMembers &&
               Each.Address.isComparable(Address) &&
               !overlaps(Offset, Size, Each.Members) &&
               !overlaps(Offset, Size, Each.Crossed);
      });
      Joined = Match != Open.end() ? *Match : Groups.size();
      if (Match == Open.end()) {
        Open.push_back(Groups.size());
        Groups.push_back({Address, Size, Shapes.hoped(Pointer)});
      }
      Groups[*Joined].Members.push_back({&I, Offset});
    }
    erase_if(Open, [&](size_t Index) {
      return Index != Joined &&
             mayConflict(I, Groups[Index].first(),
                         I.hasMetadata(marker::Disjoint)) &&
             !(Joined && letsPass(Groups[Index], Groups[*Joined]));
    });
    if (Open.size() > MaxOpenGroups)
      Open.erase(Open.begin());
  }
}

void combineAccesses(Function &F, unsigned Width, Shortcuts &Allowed) {
  std::vector<Group> Groups;
  ShapeAnalysis Shapes(F, Width);
  for (BasicBlock &Block : F)
    findGroups(Block, Shapes, Groups);
  for (Group &Each : Groups)
    if (Each.Members.size() > 1 && Allowed.take(Shortcut::CombineAccesses))
      combine(Each);
}

} // namespace oclc
