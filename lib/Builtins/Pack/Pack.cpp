// A build tool: turns the builtin library's bitcode files into the archive that
// Archive.h describes.
//
//   oclc-pack-builtins OUTPUT SET=FILE...
//
// SET is "common", or names the targets that alone see FILE's definitions.

#include "Builtins/Archive.h"
#include "Builtins/Link.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace oclc;

namespace {

/// A module has about 1.5 KB of fixed records, and opening it takes longer
/// with each function, so this trades the archive's size for link time.
constexpr size_t SymbolsPerModule = 16;

/// Copies of a larger function would cost more than opening its module.
constexpr unsigned InlineLimit = 24;

/// The whole library in one module.
class Library {
public:
  explicit Library(LLVMContext &Context) : All("builtins", Context) {
    All.setTargetTriple(Triple("spir64"));
    All.setDataLayout(All.getTargetTriple().computeDataLayout());
  }

  Error add(StringRef Set, StringRef Path) {
    auto Buffer = errorOrToExpected(MemoryBuffer::getFile(Path));
    if (!Buffer)
      return createFileError(Path, Buffer.takeError());
    auto File = parseBitcodeFile(**Buffer, All.getContext());
    if (!File)
      return createFileError(Path, File.takeError());
    if (NamedMDNode *Flags = (*File)->getModuleFlagsMetadata())
      Flags->eraseFromParent();
    // The program that links a definition decides these.
    (*File)->setTargetTriple(All.getTargetTriple());
    (*File)->setDataLayout(All.getDataLayout());
    for (GlobalValue &Symbol : (*File)->global_values())
      if (Set != "common" && !Symbol.isDeclaration() &&
          !Symbol.hasLocalLinkage()) {
        // Our library's calls never go to libclc's in place of our own.
        if (Set != "libclc")
          Overridden.insert(Symbol.getName());
        Symbol.setName(Set + "." + Symbol.getName());
      }
    if (Files.linkInModule(std::move(*File)))
      return createStringError("cannot link " + Path);
    return Error::success();
  }

  /// All definitions, ready to be copied out, in the order of their names.
  std::vector<GlobalValue *> finish() {
    fillGapsFromLibclc();
    for (Function &F : All)
      inlineCallees(F);
    std::vector<GlobalValue *> Definitions;
    for (GlobalValue &Symbol : All.global_values()) {
      if (Symbol.isDeclaration() ||
          (Symbol.hasLocalLinkage() && Symbol.use_empty()))
        continue;
      if (Symbol.hasLocalLinkage())
        Symbol.setName("oclc." + Symbol.getName());
      Symbol.setLinkage(GlobalValue::ExternalLinkage);
      Definitions.push_back(&Symbol);
    }
    sort(Definitions, [](GlobalValue *A, GlobalValue *B) {
      return A->getName() < B->getName();
    });
    return Definitions;
  }

private:
  /// A function that only libclc defines is common to all.
  void fillGapsFromLibclc() {
    for (Function &F : All) {
      StringRef Name = F.getName();
      if (!Name.consume_front("libclc.") || Overridden.contains(Name))
        continue;
      Function *Ours = All.getFunction(Name);
      if (!Ours) {
        F.setName(Name.str());
      } else if (Ours->isDeclaration()) {
        Ours->replaceAllUsesWith(&F);
        F.takeName(Ours);
      }
    }
  }

  /// Inlines small functions across files, so that linking a builtin opens few
  /// modules. Which definition an overridden name means is not yet known.
  /// A routine may go into SPIR-V, whose builtins are the driver's.
  void inlineCallees(Function &F) {
    if (F.getName().starts_with(RoutinePrefix) || !Visited.insert(&F).second)
      return;
    SmallVector<CallInst *> Calls;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I)) {
        Function *Callee = Call->getCalledFunction();
        if (Callee && !Callee->isDeclaration() && !Call->isNoInline() &&
            !Overridden.contains(Callee->getName()))
          Calls.push_back(Call);
      }
    for (CallInst *Call : Calls) {
      Function &Callee = *Call->getCalledFunction();
      inlineCallees(Callee);
      InlineFunctionInfo Info;
      if (Callee.getInstructionCount() <= InlineLimit)
        InlineFunction(*Call, Info);
    }
    if (!Calls.empty())
      for (BasicBlock &Block : F)
        SimplifyInstructionsInBlock(&Block);
  }

  Module All;
  Linker Files{All};
  StringSet<> Overridden;
  SmallPtrSet<Function *, 8> Visited;
};

/// A module with copies of some definitions, which declares what they use.
class Extract final : public ValueMaterializer {
public:
  explicit Extract(ArrayRef<GlobalValue *> Definitions)
      : Part("", Definitions.front()->getContext()) {
    for (GlobalValue *Definition : Definitions)
      copy(*Definition);
    // Cloning into another module adds an empty list of compile units.
    if (NamedMDNode *Units = Part.getNamedMetadata("llvm.dbg.cu"))
      Units->eraseFromParent();
  }

  void appendTo(std::string &Bytes) {
    SmallVector<char> Buffer;
    BitcodeWriter Writer(Buffer);
    Writer.writeModule(Part);
    Writer.writeStrtab();
    Bytes.append(Buffer.begin(), Buffer.end());
  }

  Value *materialize(Value *V) override {
    if (auto *F = dyn_cast<Function>(V)) {
      Function *Copy = Function::Create(
          F->getFunctionType(), Function::ExternalLinkage, F->getName(), Part);
      Copy->copyAttributesFrom(F);
      return Copy;
    }
    if (auto *G = dyn_cast<GlobalVariable>(V)) {
      auto *Copy = new GlobalVariable(
          Part, G->getValueType(), G->isConstant(),
          GlobalValue::ExternalLinkage, nullptr, G->getName(), nullptr,
          GlobalValue::NotThreadLocal, G->getAddressSpace());
      Copy->copyAttributesFrom(G);
      return Copy;
    }
    return nullptr;
  }

private:
  Value *map(Value *V) { return MapValue(V, Copies, RF_None, nullptr, this); }

  void copy(GlobalValue &Definition) {
    if (auto *G = dyn_cast<GlobalVariable>(&Definition))
      return cast<GlobalVariable>(map(G))->setInitializer(
          cast<Constant>(map(G->getInitializer())));
    auto &F = cast<Function>(Definition);
    auto *Copy = cast<Function>(map(&F));
    for (auto [From, To] : zip_equal(F.args(), Copy->args()))
      Copies[&From] = &To;
    SmallVector<ReturnInst *> Returns;
    CloneFunctionInto(Copy, &F, Copies,
                      CloneFunctionChangeType::DifferentModule, Returns, "",
                      nullptr, nullptr, this);
  }

  Module Part;
  ValueToValueMapTy Copies;
};

Error writeArchive(ArrayRef<GlobalValue *> Definitions, StringRef Path) {
  uint32_t Count = Definitions.size();
  std::vector<ArchiveEntry> Index(Count);
  size_t IndexSize = Count * sizeof(ArchiveEntry);
  std::string Bytes(sizeof(Count) + IndexSize, 0);
  auto Append = [&](auto Write) {
    uint32_t Offset = Bytes.size();
    Write();
    return ArchiveRange{Offset, static_cast<uint32_t>(Bytes.size() - Offset)};
  };

  for (uint32_t I = 0; I < Count; ++I)
    Index[I].Name = Append([&] { Bytes += Definitions[I]->getName(); });
  for (uint32_t I = 0; I < Count; ++I) {
    ArrayRef Next = Definitions.drop_front(I).take_front(SymbolsPerModule);
    Index[I].Module = I % SymbolsPerModule
                          ? Index[I - 1].Module
                          : Append([&] { Extract(Next).appendTo(Bytes); });
  }
  memcpy(Bytes.data(), &Count, sizeof(Count));
  memcpy(Bytes.data() + sizeof(Count), Index.data(), IndexSize);
  return writeToOutput(Path, [&](raw_ostream &Out) {
    Out << Bytes;
    return Error::success();
  });
}

} // namespace

int main(int Count, char **Arguments) {
  ExitOnError Check("oclc-pack-builtins: ");
  if (Count < 3)
    Check(createStringError("expected OUTPUT SET=FILE..."));
  LLVMContext Context;
  Library Builtins(Context);
  for (StringRef Argument : ArrayRef(Arguments + 2, Arguments + Count)) {
    auto [Set, Path] = Argument.split('=');
    Check(Builtins.add(Set, Path));
  }
  Check(writeArchive(Builtins.finish(), Arguments[1]));
}
