#include "Backend/CPU/Parts.h"

#include "Backend/CPU/Analysis/Outline.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"

#include <atomic>
#include <cmath>
#include <mutex>

using namespace llvm;

namespace oclc {

/// In instructions. Setting a part up takes as long as compiling an empty
/// kernel, which is worth about this many.
static constexpr uint64_t KernelOverhead = 100;
static constexpr size_t MaxParts = 16;
/// The vectoriser recurses along the dominator tree.
static constexpr unsigned StackSize = 64 << 20;

std::vector<Part> divideProgram(const Module &M, Part Kernels) {
  Outlines Known;
  SmallVector<uint64_t> Ends;
  uint64_t Total = 0;
  for (const KernelInfo &Kernel : Kernels)
    Ends.push_back(Total += KernelOverhead +
                            Known(*M.getFunction(Kernel.Name)).InlinedSize);
  // More parts balance better, but each costs time. This keeps both losses to a
  // falling share of the whole.
  auto Count = std::min(size_t(std::sqrt(Total / KernelOverhead)), MaxParts);
  Count += Count % 2;
  std::vector<Part> Parts;
  size_t Start = 0;
  for (size_t End = 1; End < Kernels.size(); ++End)
    if (Ends[End - 1] + Ends[End] > 2 * Total * (Parts.size() + 1) / Count) {
      Parts.push_back(Kernels.slice(Start, End - Start));
      Start = End;
    }
  Parts.push_back(Kernels.drop_front(Start));
  return Parts;
}

/// Every part defines the variables that it uses, and the linker keeps one.
static void shareVariables(Module &M) {
  for (auto [Index, Variable] : enumerate(M.globals())) {
    if (Variable.getName().starts_with("llvm.") || Variable.isDeclaration() ||
        Variable.getAddressSpace() == LocalSpace ||
        Variable.getAddressSpace() == PrivateSpace)
      continue;
    Variable.setName("oclc.variable." + Twine(Index) + "." +
                     Variable.getName());
    Variable.setLinkage(GlobalValue::LinkOnceODRLinkage);
    Variable.setVisibility(GlobalValue::HiddenVisibility);
    Variable.setComdat(M.getOrInsertComdat(Variable.getName()));
  }
}

static std::unique_ptr<Module> readLazily(StringRef Bitcode,
                                          LLVMContext &Context) {
  return cantFail(getLazyBitcodeModule({Bitcode, "program"}, Context));
}

static void keepKernels(Module &M, ArrayRef<StringRef> Kernels) {
  for (StringRef Name : {"llvm.global_ctors", "llvm.global_dtors"})
    if (GlobalVariable *List = M.getNamedGlobal(Name))
      List->eraseFromParent();
  SetVector<Function *> Reached;
  for (StringRef Name : Kernels)
    if (Function *Kernel = M.getFunction(Name))
      Reached.insert(Kernel);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    cantFail(Reached[Next]->materialize());
    for (Instruction &I : instructions(*Reached[Next]))
      for (Value *Operand : I.operands())
        if (auto *Used =
                dyn_cast<Function>(Operand->stripPointerCastsAndAliases()))
          Reached.insert(Used);
  }
  for (Function &F : M)
    if (F.isMaterializable()) {
      F.setComdat(nullptr);
      F.deleteBody();
    }
}

std::unique_ptr<Module> readKernels(StringRef Bitcode,
                                    ArrayRef<StringRef> Kernels,
                                    LLVMContext &Context) {
  std::unique_ptr<Module> M = readLazily(Bitcode, Context);
  keepKernels(*M, Kernels);
  cantFail(M->materializeAll());
  return M;
}

/// The first part also has the constructors, and is read whole.
static std::unique_ptr<Module> readPart(StringRef Bitcode, Part Kernels,
                                        bool IsFirst, LLVMContext &Context) {
  std::unique_ptr<Module> M = readLazily(Bitcode, Context);
  for (GlobalObject &Object : M->global_objects())
    Object.setComdat(nullptr);
  shareVariables(*M);
  if (!IsFirst)
    keepKernels(*M, map_to_vector(Kernels, [](const KernelInfo &Kernel) {
      return StringRef(Kernel.Name);
    }));
  cantFail(M->materializeAll());
  return M;
}

Error forEachPart(Module &M, StringRef Bitcode, ArrayRef<Part> Parts,
                  function_ref<Error(Module &, size_t)> Compile,
                  bool AreExtra) {
  if (Parts.size() == 1 && !AreExtra)
    return Compile(M, 0);

  struct Shared {
    std::mutex Lock;
    LLVMContext &Context;
  } Main = {{}, M.getContext()};
  auto Forward = [](const DiagnosticInfo *Info, void *To) {
    auto &Main = *static_cast<Shared *>(To);
    std::scoped_lock Locked(Main.Lock);
    Main.Context.diagnose(*Info);
  };
  std::vector<std::optional<Error>> Results(Parts.size());
  std::atomic<size_t> Next = 0;
  auto Work = [&] {
    for (size_t Index = Next++; Index < Parts.size(); Index = Next++) {
      LLVMContext Context;
      Context.setDiscardValueNames(true);
      Context.setDiagnosticHandlerCallBack(Forward, &Main);
      Results[Index] = Compile(
          *readPart(Bitcode, Parts[Index], Index == 0 && !AreExtra, Context),
          Index);
    }
  };
  std::vector<llvm::thread> Helpers;
  while (Helpers.size() + 1 <
         std::min<size_t>(Parts.size(),
                          hardware_concurrency().compute_thread_count()))
    Helpers.emplace_back(std::optional(StackSize), Work);
  Work();
  for (llvm::thread &Helper : Helpers)
    Helper.join();

  Error Errors = Error::success();
  for (std::optional<Error> &Result : Results)
    if (Result)
      Errors = joinErrors(std::move(Errors), std::move(*Result));
  return Errors;
}

} // namespace oclc
