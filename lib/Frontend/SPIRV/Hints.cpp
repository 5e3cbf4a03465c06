// A module means the same without debug information, merge instructions and the
// extensions that tune Intel's compilers. Producers often get the first two
// wrong, and the validator is older than some of the last.

#include "Frontend/SPIRV/Repair.h"

using namespace llvm;

namespace oclc::spirv {
namespace {

struct NumberRange {
  uint32_t First = 1;
  uint32_t Last = 0;

  bool contains(uint32_t N) const { return First <= N && N <= Last; }
};

/// Numbers stand where Debian's headers have no name yet.
struct HintExtension {
  uint32_t Capability;
  NumberRange Decorations;
  NumberRange ExecutionModes;
};

// clang-format off
constexpr HintExtension HintExtensions[] = {
    {spv::CapabilityDebugInfoModuleINTEL},
    {spv::CapabilityFPGALoopControlsINTEL},
    {spv::CapabilityOptNoneINTEL},
    {spv::CapabilityUnstructuredLoopControlsINTEL},
    {spv::CapabilityMemoryAccessAliasingINTEL,
     {spv::DecorationAliasScopeINTEL, spv::DecorationNoAliasINTEL}},
    {/*CacheControlsINTEL*/ 6441, {6442, 6443}},
    {/*GlobalVariableHostAccessINTEL*/ 6187, {6188, 6188}},
    {/*GlobalVariableFPGADecorationsINTEL*/ 6189, {6190, 6191}},
    {/*RegisterLimitsINTEL*/ 6460, {}, {6461, 6463}},
};
// clang-format on

constexpr spv::Op HintInstructions[] = {spv::OpAliasDomainDeclINTEL,
                                        spv::OpAliasScopeDeclINTEL,
                                        spv::OpAliasScopeListDeclINTEL,
                                        spv::OpLifetimeStart,
                                        spv::OpLifetimeStop,
                                        spv::OpLine,
                                        spv::OpLoopControlINTEL,
                                        spv::OpLoopMerge,
                                        spv::OpModuleProcessed,
                                        spv::OpNoLine,
                                        spv::OpNop,
                                        spv::OpSelectionMerge};

constexpr uint32_t OpExtInstWithForwardRefsKHR = 4433;

} // namespace

static bool isHint(const ParsedInstruction &I) {
  auto AnyHas = [&](NumberRange HintExtension::*Numbers) {
    return any_of(HintExtensions, [&](const HintExtension &Extension) {
      return (Extension.*Numbers).contains(I[1]);
    });
  };
  switch (I.Op) {
  case spv::OpCapability:
    return findRow(HintExtensions, &HintExtension::Capability, I[0]);
  case spv::OpDecorate:
  case spv::OpDecorateId:
    return AnyHas(&HintExtension::Decorations);
  case spv::OpMemberDecorate:
    return isHint({.Op = spv::OpDecorate, .Operands = I.from(1)});
  case spv::OpExecutionMode:
  case spv::OpExecutionModeId:
    return AnyHas(&HintExtension::ExecutionModes);
  default:
    return is_contained(HintInstructions, I.Op) ||
           I.Op == OpExtInstWithForwardRefsKHR;
  }
}

/// Where the memory operands of \p I would start.
static std::optional<size_t> memoryOperandsOf(const ParsedInstruction &I) {
  switch (I.Op) {
  case spv::OpLoad:
    return 1;
  case spv::OpStore:
  case spv::OpCopyMemory:
    return 2;
  case spv::OpCopyMemorySized:
    return 3;
  default:
    return std::nullopt;
  }
}

/// A set of memory operands is a mask, and then a word for some of its bits.
/// The lists of scopes have the highest bits, and so the last words.
static void dropAliasScopes(Draft &Module, ParsedInstruction &I, size_t First) {
  const uint32_t Scopes = spv::MemoryAccessAliasScopeINTELMaskMask |
                          spv::MemoryAccessNoAliasINTELMaskMask;
  WordList Kept(I.Operands.take_front(First));
  for (Words Rest = I.from(First); !Rest.empty();) {
    uint32_t Mask = Rest.consume_front();
    size_t Own = bool(Mask & spv::MemoryAccessAlignedMask);
    size_t All = Own + popcount(Mask & Scopes);
    if (All > Rest.size())
      return;
    Kept.push_back(Mask & ~Scopes);
    append_range(Kept, Rest.take_front(Own));
    Rest = Rest.drop_front(All);
  }
  if (Kept.size() != I.Operands.size())
    I.Operands = Module.keep(Kept);
}

void dropHints(Draft &Module) {
  WordSet DebugSets;
  for (ParsedInstruction &I : Module.Instructions) {
    if (StringRef Name = I.Op == spv::OpExtInstImport ? textOf(I.Operands) : "";
        Name.starts_with("NonSemantic.") || Name.contains("DebugInfo") ||
        Name == "SPIRV.debug")
      DebugSets.insert(I.Result);
    if (std::optional<size_t> First = memoryOperandsOf(I))
      dropAliasScopes(Module, I, *First);
    if (I.Op == spv::OpFunction && I[0] & spv::FunctionControlOptNoneINTELMask)
      I.Operands =
          Module.keep({I[0] & ~spv::FunctionControlOptNoneINTELMask, I[1]});
  }
  Module.remove([&](const ParsedInstruction &I) {
    return isHint(I) ||
           (I.Op == spv::OpExtInstImport && DebugSets.contains(I.Result)) ||
           (I.Op == spv::OpExtInst && DebugSets.contains(I[0]));
  });
}

} // namespace oclc::spirv
