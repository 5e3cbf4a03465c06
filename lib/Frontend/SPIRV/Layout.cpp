// The Khronos translator writes an LLVM function as it finds it. So a block may
// stand before its dominator, a variable in any block, and a phi has an entry
// for each edge. From SPIR-V 1.4 it also leaves variables out of the interfaces
// of entry points, which mean nothing in OpenCL.

#include "Frontend/SPIRV/Repair.h"
#include "llvm/ADT/SetVector.h"

#include <queue>

using namespace llvm;

namespace oclc::spirv {
namespace {

using Code = MutableArrayRef<ParsedInstruction>;

/// Cuts \p All before each \p Start. What precedes the first is left out.
SmallVector<Code> cutAt(Code All, spv::Op Start) {
  auto Starts = [&](const ParsedInstruction &I) { return I.Op == Start; };
  SmallVector<Code> Parts;
  for (All = All.drop_until(Starts); !All.empty();
       All = All.drop_front(Parts.back().size()))
    Parts.push_back(
        All.take_front(1 + All.drop_front().take_until(Starts).size()));
  return Parts;
}

class BlockOrder {
public:
  explicit BlockOrder(Draft &Module) : Module(Module) {
    WordSet WideTypes;
    for (const ParsedInstruction &I : Module.Instructions)
      if (I.Op == spv::OpTypeInt && I[0] > 32)
        WideTypes.insert(I.Result);
      else if (WideTypes.contains(I.Type))
        WideValues.insert(I.Result);
  }

  /// Keeps the order, but that a block waits for one of its predecessors. All
  /// of a path to it then comes first. Blocks that nothing reaches go last.
  void repair(Code Function) {
    SmallVector<Code> Blocks = cutAt(Function.drop_back(), spv::OpLabel);
    if (Blocks.empty() || Function.back().Op != spv::OpFunctionEnd)
      return;
    WordMap<size_t> Positions;
    for (auto [Position, Block] : enumerate(Blocks))
      Positions[Block[0].Result] = Position;
    std::vector<bool> IsQueued(Blocks.size());
    std::priority_queue<size_t, std::vector<size_t>, std::greater<>> Ready;
    auto Queue = [&](size_t Position) {
      if (!IsQueued[Position])
        Ready.push(Position);
      IsQueued[Position] = true;
    };
    std::vector<ParsedInstruction> Ordered;
    for (size_t Root = 0; Root < Blocks.size(); ++Root)
      for (Queue(Root); !Ready.empty();) {
        Code Block = Blocks[Ready.top()];
        Ready.pop();
        append_range(Ordered, Block);
        for (Id Label : successorsOf(Block.back()))
          Queue(Positions.lookup(Label));
      }

    for (ParsedInstruction &I : Ordered)
      if (I.Op == spv::OpPhi)
        dropRepeatedEntries(I);
    // With an initialiser, the place of a variable could matter.
    auto GoesFirst = [](const ParsedInstruction &I) {
      return I.Op == spv::OpVariable && !I[1];
    };
    auto Body = drop_begin(Ordered);
    copy_if(Body, copy_if(Body, &Blocks[0][0] + 1, GoesFirst),
            std::not_fn(GoesFirst));
  }

private:
  WordList successorsOf(const ParsedInstruction &I) const {
    if (I.Op == spv::OpBranch)
      return {I[0]};
    if (I.Op == spv::OpBranchConditional)
      return {I[1], I[2]};
    WordList Labels;
    if (I.Op == spv::OpSwitch)
      for (size_t N = 1; N < I.Operands.size();
           N += 2 + WideValues.contains(I[0]))
        Labels.push_back(I[N]);
    return Labels;
  }

  void dropRepeatedEntries(ParsedInstruction &Phi) {
    SmallDenseSet<std::pair<uint64_t, uint64_t>> Seen;
    WordList Kept;
    for (size_t N = 0; N < Phi.Operands.size(); N += 2)
      if (Seen.insert({Phi[N], Phi[N + 1]}).second)
        Kept.append({Phi[N], Phi[N + 1]});
    if (Kept.size() < Phi.Operands.size())
      Phi.Operands = Module.keep(Kept);
  }

  Draft &Module;
  /// A case of a switch on one of these takes two words.
  WordSet WideValues;
};

/// A literal may be taken for an id, but an interface may list too much.
void completeInterfaces(Draft &Module, ArrayRef<Code> Functions) {
  WordSet Listed;
  WordMap<SmallSetVector<uint64_t, 4>> Uses;
  for (const ParsedInstruction &I : Module.Instructions)
    if (I.Op == spv::OpVariable &&
        (Module.MinorVersion >= 4 ? I[0] != spv::StorageClassFunction
                                  : I[0] == spv::StorageClassInput))
      Listed.insert(I.Result);
  if (Listed.empty())
    return;

  // The values outside functions, and the functions themselves.
  Code Preamble = Code(Module.Instructions).take_until([](const auto &I) {
    return I.Op == spv::OpFunction;
  });
  for (const ParsedInstruction &I : Preamble)
    if (I.Op == spv::OpVariable || I.Op == spv::OpSpecConstantOp ||
        I.Op == spv::OpConstantComposite ||
        I.Op == spv::OpSpecConstantComposite)
      Uses[I.Result];
  for (Code Function : Functions)
    Uses[Function[0].Result];
  auto AddUses = [&](Id User, const ParsedInstruction &I) {
    for (uint32_t Word : I.Operands)
      if (Uses.contains(Word))
        Uses[User].insert(Word);
  };
  for (const ParsedInstruction &I : Preamble)
    if (Uses.contains(I.Result))
      AddUses(I.Result, I);
  for (Code Function : Functions)
    for (const ParsedInstruction &I : Function)
      AddUses(Function[0].Result, I);

  for (ParsedInstruction &I : Preamble) {
    if (I.Op != spv::OpEntryPoint)
      continue;
    WordList Operands(I.Operands.take_front(3 + textOf(I.from(2)).size() / 4));
    SmallSetVector<uint64_t, 16> Reached;
    Reached.insert(I[1]);
    for (size_t Next = 0; Next < Reached.size(); ++Next) {
      if (Listed.contains(Reached[Next]))
        Operands.push_back(Reached[Next]);
      Reached.insert_range(Uses[Reached[Next]]);
    }
    if (Operands.size() < UINT16_MAX)
      I.Operands = Module.keep(Operands);
  }
}

} // namespace

void repairLayout(Draft &Module) {
  SmallVector<Code> Functions = cutAt(Module.Instructions, spv::OpFunction);
  BlockOrder Order(Module);
  for (Code Function : Functions)
    Order.repair(Function);
  completeInterfaces(Module, Functions);
}

} // namespace oclc::spirv
