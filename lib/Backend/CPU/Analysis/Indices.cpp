#include "Backend/CPU/Analysis/Indices.h"

#include "Backend/CPU/Base/Primitives.h"
#include "Program/Device.h"
#include "Program/KernelInfo.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace oclc {

static constexpr StringLiteral ReachAttribute = "oclc-reach";
/// The elements below 2^31 that are left for the lanes of a chunk, an addend of
/// 16 bits, and near offsets before and after the index.
static constexpr uint64_t IndexSlack = 1 << 18;
static_assert(MaxIndexStride * MaxLanes + (4 << (NearOffsetBits - 1)) <
              IndexSlack);
static_assert(device::MaxAllocationSize <= 4 * ((1ULL << 31) - IndexSlack));
static_assert(ByteIndexReach <= (1ULL << 31) - IndexSlack);
static_assert(device::MaxPrivateMemorySize <= VariableReach / 2 &&
              device::MaxGlobalVariableSize <= VariableReach / 2);

void markReach(Argument &Parameter, uint64_t Reach) {
  if (Reach != UnknownReach)
    Parameter.addAttr(
        Attribute::get(Parameter.getContext(), ReachAttribute, utostr(Reach)));
}

bool markReaches(Function &F, const KernelInfo &Kernel, uint64_t Reach) {
  for (auto [Described, Parameter] : zip(Kernel.Arguments, F.args()))
    if (Described.Kind == ArgumentKind::Local)
      markReach(Parameter, VariableReach);
    else if (Described.Kind == ArgumentKind::Buffer)
      markReach(Parameter, Reach);
  return Reach != UnknownReach && Kernel.takes(ArgumentKind::Buffer);
}

static bool isLane(const Value *V) {
  std::optional<ConstantRange> Range;
  if (const auto *Parameter = dyn_cast<Argument>(V))
    Range = Parameter->getRange();
  return primitiveOf(*V) == Primitive::Lane ||
         (Range && Range->getUnsignedMax().ult(MaxLanes));
}

static bool isNear(const GEPOperator &Step, const DataLayout &Sizes) {
  APInt Offset(64, 0);
  return Step.accumulateConstantOffset(Sizes, Offset) &&
         Offset.isSignedIntN(NearOffsetBits);
}

static uint64_t reachOfRoot(const Value *V) {
  if (const auto *Cast = dyn_cast<AddrSpaceCastOperator>(V))
    V = Cast->getPointerOperand();
  if (const auto *Parameter = dyn_cast<Argument>(V)) {
    uint64_t Reach = UnknownReach;
    to_integer(Parameter->getParent()
                   ->getAttributes()
                   .getParamAttr(Parameter->getArgNo(), ReachAttribute)
                   .getValueAsString(),
               Reach);
    return Reach;
  }
  std::optional<Primitive> Which = primitiveOf(*V);
  bool IsVariable = isa<GlobalVariable>(V) || Which == Primitive::LocalBase ||
                    Which == Primitive::PrivateBase;
  return IsVariable ? VariableReach : UnknownReach;
}

uint64_t reachOf(const Value &Pointer) {
  const Value *V = &Pointer;
  if (isa<SelectInst, PHINode>(V)) {
    uint64_t Reach = 0;
    for (const Value *Choice :
         drop_begin(cast<User>(V)->operand_values(), isa<SelectInst>(V)))
      Reach = std::max(Reach, reachOfRoot(Choice));
    return Reach;
  }
  // A cell of private memory.
  if (const auto *Cell = dyn_cast<GetElementPtrInst>(V);
      Cell && Cell->getNumIndices() == 1 && isLane(Cell->getOperand(1))) {
    const Value *Block =
        Cell->getPointerOperand()->stripInBoundsConstantOffsets();
    bool IsPrivate = Cell->getAddressSpace() == PrivateSpace;
    return IsPrivate ? reachOfRoot(Block) : UnknownReach;
  }
  if (const auto *Step = dyn_cast<GEPOperator>(V)) {
    const Value *Root = Step->getPointerOperand();
    const auto *Variable = dyn_cast<GlobalValue>(Root);
    const auto *I = dyn_cast<Instruction>(V);
    if ((I || Variable) &&
        isNear(*Step, I ? I->getDataLayout() : Variable->getDataLayout()))
      V = Root;
  }
  return reachOfRoot(V);
}

bool indexFitsInt(const Value &Base, uint64_t Unit) {
  uint64_t Reach = reachOf(Base);
  return Reach != UnknownReach &&
         Unit >= divideCeil(Reach, (1ULL << 31) - IndexSlack);
}

static bool isAccess(const Use &U) {
  const User *By = U.getUser();
  return isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(By) &&
         U.getOperandNo() == unsigned(isa<StoreInst>(By));
}

bool isDirect(const GetElementPtrInst &Address) {
  const DataLayout &Sizes = Address.getDataLayout();
  if (!Address.isInBounds() || count_if(Address.indices(), [](const Value *V) {
                                 return !isa<ConstantInt>(V);
                               }) != 1)
    return false;
  APInt Fixed(64, 0);
  auto AsZero = [](Value &Index, APInt &Value) {
    Value = APInt(Index.getType()->getScalarSizeInBits(), 0);
    return true;
  };
  return cast<GEPOperator>(Address).accumulateConstantOffset(Sizes, Fixed,
                                                             AsZero) &&
         Fixed.isSignedIntN(NearOffsetBits) &&
         all_of(Address.uses(), [&](const Use &U) {
           const auto *Step = dyn_cast<GEPOperator>(U.getUser());
           return Step ? isNear(*Step, Sizes) && all_of(Step->uses(), isAccess)
                       : isAccess(U);
         });
}

bool mayLeaveObject(const Value &Term) {
  constexpr size_t MaxSources = 32;
  SmallSetVector<const Value *, 8> Sources;
  Sources.insert(&Term);
  for (size_t Next = 0; Next < Sources.size(); ++Next) {
    const Value *V = Sources[Next];
    if (V->getType()->getScalarSizeInBits() <= 32 ||
        isa<ConstantInt, UndefValue>(V) || isa<SExtInst, ZExtInst>(V) ||
        primitiveOf(*V))
      continue;
    const auto *I = dyn_cast<Instruction>(V);
    if (!I || Next == MaxSources ||
        !isa<BinaryOperator, PHINode, SelectInst, FreezeInst, MinMaxIntrinsic>(
            I))
      return true;
    // No distance is multiplied by a variable.
    if (I->getOpcode() != Instruction::Mul ||
        any_of(I->operands(), IsaPred<Constant>))
      Sources.insert_range(drop_end(I->operand_values(), isa<CallInst>(I)));
  }
  return false;
}

const Value *objectOf(const Value &Pointer) {
  SmallVector<const Value *, 2> Objects;
  getUnderlyingObjects(&Pointer, Objects, nullptr, /*MaxLookup=*/16);
  if (Objects.size() != 1 ||
      !isa<Argument, GlobalVariable, AllocaInst>(Objects.front()))
    return nullptr;
  // An index may lead to another buffer.
  for (const Value *At = &Pointer; const auto *Step = dyn_cast<GEPOperator>(At);
       At = Step->getPointerOperand())
    if (any_of(Step->indices(),
               [](const Value *Index) { return mayLeaveObject(*Index); }))
      return nullptr;
  return Objects.front();
}

} // namespace oclc
