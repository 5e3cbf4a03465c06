#include "Frontend/SPIRV/ParsedModule.h"
#include "Frontend/SPIRV/Repair.h"
#include "SPIRV/Tools.h"

using namespace llvm;

namespace oclc::spirv {

constexpr size_t HeaderWords = 5;

static Error invalid(const Twine &Reason) {
  return createStringError("invalid SPIR-V: " + Reason);
}

StringRef textOf(Words Operands) {
  return StringRef(reinterpret_cast<const char *>(Operands.data()),
                   Operands.size() * sizeof(uint32_t))
      .take_until([](char C) { return C == '\0'; });
}

Error ParsedModule::split() {
  const uint32_t *Line = nullptr;
  for (Words Rest = Words(Data).drop_front(HeaderWords); !Rest.empty();) {
    ParsedInstruction I{spv::Op(Rest[0] & spv::OpCodeMask)};
    size_t Count = Rest[0] >> spv::WordCountShift;
    bool HasResult, HasType;
    spv::HasResultAndType(I.Op, &HasResult, &HasType);
    size_t Head = 1 + HasType + HasResult;
    if (Count < Head || Count > Rest.size())
      return invalid("the instruction at word " +
                     Twine(Rest.data() - Data.data()) + " is cut short");
    I.Type = HasType ? Rest[1] : 0;
    I.Result = HasResult ? Rest[Head - 1] : 0;
    I.Operands = Rest.slice(Head, Count - Head);
    if (I.Op == spv::OpLine && I.Operands.size() == 3)
      Line = I.Operands.data();
    else if (I.Op == spv::OpNoLine || I.Op == spv::OpLabel)
      Line = nullptr;
    I.Line = Line;
    Instructions.push_back(I);
    Rest = Rest.drop_front(Count);
  }
  return Error::success();
}

void ParsedModule::index(const ParsedInstruction &I) {
  if (I.Result)
    Definitions[I.Result] = &I;
  if (I.Op == spv::OpName) {
    Names[I[0]] = textOf(I.from(1));
  } else if (I.Op == spv::OpDecorate || I.Op == spv::OpDecorateId) {
    Decorations[I[0]].push_back(I.from(1));
  } else if (I.Op == spv::OpGroupDecorate) {
    SmallVector<Words, 2> Group = Decorations.lookup(I[0]);
    for (Id Target : I.from(1))
      Decorations[Target].append(Group);
  }
}

Error ParsedModule::repairAndValidate() {
  Id Label = 0;
  for (const ParsedInstruction &I : Instructions)
    if (I.Op == spv::OpLabel)
      Label = I.Result;
    else if (I.Op == spv::OpLoopMerge)
      LoopControls[Label] = I[2];
  Draft Module{Instructions, Storage, Data[1] >> 8 & 0xFF};
  dropHints(Module);
  repairLayout(Module);
  repairHandles(Module);
  return validate(wordsToValidate(Module, Words(Data).take_front(HeaderWords)));
}

Error ParsedModule::parse(StringRef Bytes) {
  if (Bytes.size() % sizeof(uint32_t) != 0)
    return invalid("its size is not a multiple of four bytes");
  Data.resize(Bytes.size() / sizeof(uint32_t));
  if (Data.size() <= HeaderWords)
    return invalid("it has no instructions");
  memcpy(Data.data(), Bytes.data(), Bytes.size());
  if (Data[0] == byteswap(spv::MagicNumber))
    for (uint32_t &Word : Data)
      Word = byteswap(Word);
  if (Error Failure = split())
    return Failure;

  // Before validation, whose complaints about a shader would be beside the
  // point.
  for (const ParsedInstruction &I : Instructions) {
    if (I.Op == spv::OpMemoryModel)
      Is64Bit = I[0] == spv::AddressingModelPhysical64;
    if ((I.Op == spv::OpCapability && I[0] == spv::CapabilityShader) ||
        (I.Op == spv::OpEntryPoint && I[0] != spv::ExecutionModelKernel) ||
        (I.Op == spv::OpMemoryModel &&
         (I[1] != spv::MemoryModelOpenCL ||
          (!Is64Bit && I[0] != spv::AddressingModelPhysical32))))
      return createStringError("this SPIR-V is for Vulkan or OpenGL; OpenCL "
                               "needs kernels with physical addressing");
  }
  if (Error Complaint = repairAndValidate())
    return invalid(toString(std::move(Complaint)));

  for (const ParsedInstruction &I : Instructions)
    index(I);
  Preamble = ArrayRef(Instructions).take_until([](const ParsedInstruction &I) {
    return I.Op == spv::OpFunction;
  });
  return Error::success();
}

const ParsedInstruction &ParsedModule::definition(Id Result) const {
  static constexpr ParsedInstruction None;
  return *Definitions.lookup_or(Result, &None);
}

SmallVector<Words, 2> ParsedModule::decorations(Id Target,
                                                spv::Decoration Kind) const {
  SmallVector<Words, 2> Found;
  if (auto All = Decorations.find(Target); All != Decorations.end())
    for (Words Decoration : All->second)
      if (Decoration[0] == Kind)
        Found.push_back(Decoration.drop_front());
  return Found;
}

std::optional<uint32_t> ParsedModule::literal(Id Target,
                                              spv::Decoration Kind) const {
  SmallVector<Words, 2> Found = decorations(Target, Kind);
  return Found.empty() ? std::nullopt : std::optional(Found[0].back());
}

} // namespace oclc::spirv
