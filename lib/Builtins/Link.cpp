#include "Builtins/Link.h"

#include "Builtins/Archive.h"
#include "Builtins/Mangling.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Linker/IRMover.h"

using namespace llvm;

namespace oclc {
namespace {

StringRef bytesOf(ArchiveRange Range) {
  return {reinterpret_cast<const char *>(BuiltinArchive) + Range.Offset,
          Range.Size};
}

const ArchiveEntry *findEntry(StringRef Name) {
  const auto *Count = reinterpret_cast<const uint32_t *>(BuiltinArchive);
  ArrayRef Index(reinterpret_cast<const ArchiveEntry *>(Count + 1), *Count);
  const ArchiveEntry *Entry = partition_point(
      Index, [&](const ArchiveEntry &E) { return bytesOf(E.Name) < Name; });
  return Entry != Index.end() && bytesOf(Entry->Name) == Name ? Entry : nullptr;
}

/// The prefixes of the symbols that a target sees, the most specific first.
SmallVector<StringRef, 3> prefixesOf(BuiltinTarget Target) {
  switch (Target) {
  case BuiltinTarget::CPU:
    return {"cpu.", ""};
  case BuiltinTarget::NVIDIA:
    return {"nvidia.", "gpu.", ""};
  case BuiltinTarget::AMD:
    return {"amd.", "gpu.", ""};
  }
  llvm_unreachable("unknown target");
}

bool isLeftToBackEnd(const GlobalValue &Symbol) {
  StringRef Name = builtinName(Symbol.getName());
  return Name.starts_with("llvm.") || Name.starts_with("__oclc_") ||
         Name == "printf" || Name == "__translate_sampler_initializer";
}

bool isRelaxed(const CallInst &Call) {
  return isa<FPMathOperator>(Call) && Call.hasApproxFunc() &&
         Call.hasNoNaNs() && Call.hasNoInfs();
}

bool hasSmallWholeExponent(const CallInst &Call) {
  using namespace PatternMatch;
  const APFloat *Exponent = nullptr;
  return Call.arg_size() == 2 &&
         match(Call.getArgOperand(1), m_APFloat(Exponent)) &&
         Exponent->isInteger() && std::abs(Exponent->convertToDouble()) <= 12;
}

Error undefined(const GlobalValue &Symbol) {
  return createStringError(Twine("undefined ") +
                           (isa<Function>(Symbol) ? "function" : "variable") +
                           " '" + demangle(Symbol.getName()) + "'");
}

class BuiltinLinker {
public:
  /// Links only the symbols that begin with \p Stem.
  BuiltinLinker(Module &M, ArrayRef<StringRef> Prefixes, StringRef Stem = "")
      : M(M), Mover(M), Prefixes(Prefixes), Stem(Stem) {}

  Error linkDefinitions() {
    // A definition may bring in declarations of its own.
    for (Requests Wanted; !(Wanted = findRequests()).empty();)
      for (auto &[Offset, Entries] : Wanted)
        if (Error E = linkFromModule(Entries))
          return E;
    return Error::success();
  }

  Error run() {
    chooseLibclc();
    for (Function &F : M)
      if (F.isDeclaration() && !F.isIntrinsic()) {
        chooseVariant(F, "__oclc_whole_", hasSmallWholeExponent);
        chooseVariant(F, "__oclc_relaxed_", isRelaxed);
      }

    if (Error E = linkDefinitions())
      return E;

    // Until now the definitions had to be visible to later modules.
    for (StringRef Name : Linked)
      M.getNamedValue(Name)->setLinkage(GlobalValue::InternalLinkage);

    Error Errors = Error::success();
    for (GlobalValue &Symbol : M.global_values())
      if (isWanted(Symbol) && !isLeftToBackEnd(Symbol))
        Errors = joinErrors(std::move(Errors), undefined(Symbol));
    return Errors;
  }

private:
  /// Entries by the offset of their module.
  using Requests = MapVector<uint32_t, SmallVector<const ArchiveEntry *, 4>>;

  static bool isWanted(const GlobalValue &Symbol) {
    return Symbol.isDeclaration() && !Symbol.use_empty() &&
           !Symbol.getName().starts_with("llvm.");
  }

  const ArchiveEntry *find(StringRef Name) const {
    if (!Name.starts_with(Stem))
      return nullptr;
    for (StringRef Prefix : Prefixes)
      if (const ArchiveEntry *Entry = findEntry((Prefix + Name).str()))
        return Entry;
    return nullptr;
  }

  /// What a back end adds and links later must not come from libclc, which may
  /// itself have needed it.
  void chooseLibclc() {
    if (!M.getModuleFlag(LibclcFlag) ||
        mdconst::extract<ConstantInt>(M.getModuleFlag(LibclcFlag))->isZero())
      return;
    M.setModuleFlag(Module::Max, LibclcFlag, uint32_t(0));
    for (Function &F : M)
      if (std::string Name = ("libclc." + F.getName()).str();
          F.isDeclaration() && findEntry(Name))
        F.setName(Name);
  }

  /// Sends the calls that fit to the overload with a prefix, if there is one.
  void chooseVariant(Function &F, StringRef Prefix,
                     function_ref<bool(const CallInst &)> Fits) {
    SmallVector<CallInst *> Calls;
    for (User *U : F.users())
      if (auto *Call = dyn_cast<CallInst>(U); Call && Fits(*Call))
        Calls.push_back(Call);
    if (Calls.empty())
      return;
    std::string Name =
        renameBuiltin(F.getName(), (Prefix + builtinName(F.getName())).str());
    if (!find(Name))
      return;
    FunctionCallee Variant = M.getOrInsertFunction(Name, F.getFunctionType());
    for (CallInst *Call : Calls)
      Call->setCalledFunction(Variant);
  }

  /// Gives each declaration that the library defines the library's name for it.
  Requests findRequests() {
    Requests Wanted;
    for (GlobalValue &Symbol : M.global_values()) {
      const ArchiveEntry *Entry =
          isWanted(Symbol) ? find(Symbol.getName()) : nullptr;
      if (!Entry)
        continue;
      StringRef Name = bytesOf(Entry->Name);
      GlobalValue *Existing = M.getNamedValue(Name);
      if (!Existing)
        Symbol.setName(Name);
      else if (Existing != &Symbol)
        Symbol.replaceAllUsesWith(Existing);
      if ((!Existing || Existing->isDeclaration()) && Linked.insert(Name))
        Wanted[Entry->Module.Offset].push_back(Entry);
    }
    return Wanted;
  }

  Error linkFromModule(ArrayRef<const ArchiveEntry *> Entries) {
    std::unique_ptr<Module> Source = cantFail(getLazyBitcodeModule(
        {bytesOf(Entries.front()->Module), "builtins"}, M.getContext()));
    Source->setTargetTriple(M.getTargetTriple());
    Source->setDataLayout(M.getDataLayout());

    SmallVector<GlobalValue *> Definitions;
    for (const ArchiveEntry *Entry : Entries) {
      StringRef Name = bytesOf(Entry->Name);
      Definitions.push_back(Source->getNamedValue(Name));
      if (Definitions.back()->getValueType() !=
          M.getNamedValue(Name)->getValueType())
        return createStringError("builtin '" +
                                 demangle(Name.substr(Name.find('.') + 1)) +
                                 "' is declared with the wrong type");
    }
    return Mover.move(std::move(Source), Definitions, nullptr,
                      /*IsPerformingImport=*/false);
  }

  Module &M;
  IRMover Mover;
  SmallVector<StringRef, 3> Prefixes;
  StringRef Stem;
  SetVector<StringRef> Linked;
};

} // namespace

Error linkBuiltins(Module &M, BuiltinTarget Target) {
  return BuiltinLinker(M, prefixesOf(Target)).run();
}

bool hasBuiltin(StringRef Symbol) { return findEntry(Symbol); }

Error linkRoutines(Module &M) {
  return BuiltinLinker(M, {""}, RoutinePrefix).linkDefinitions();
}

} // namespace oclc
