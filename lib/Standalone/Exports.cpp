// The way into the support code.
//
// Every standalone object has a copy of that code, and a process uses one: the
// functions here go through a symbol of which the linker keeps one definition.
// It is "unique", so the dynamic loader does the same even among libraries that
// are opened with RTLD_LOCAL, and never unloads the one that it has chosen.
//
// OCLC_SUPPORT is that symbol's name, which holds the release. The code that
// Backend/Standalone/Glue.cpp writes calls load, unload and call.

#include "Program/StandaloneABI.h"
#include "Standalone/Call.h"
#include "Standalone/Threads.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int __cxa_thread_atexit_impl(void (*)(void *), void *, void *);

namespace oclc::standalone {

using Procedure = void();

struct LoadedProgram {
  std::vector<Kernel> Kernels;
  Procedure *Destructor = nullptr;
  LoadedProgram *Earlier = nullptr;
};

/// None is freed, as other threads may be in a call while the process exits.
static constinit std::atomic<LoadedProgram *> LatestProgram = nullptr;

/// Gives null if this machine can run no version.
static LoadedProgram *loadProgram(const char *Description, size_t Size,
                                  Procedure *const *Functions) {
  std::vector<StandaloneVersion> Versions;
  Decoder({Description, Size})(Versions);
  std::vector<FeatureSet> Needs;
  Needs.reserve(Versions.size());
  for (const StandaloneVersion &Each : Versions)
    Needs.push_back(Each.Features);
  size_t Best = chooseVersion(Needs);
  if (Best == Versions.size())
    return nullptr;
  for (size_t Skipped = 0; Skipped < Best; ++Skipped) {
    Functions += 2;
    for (const KernelInfo &Info : Versions[Skipped].Kernels)
      Functions += Info.Forms.size();
  }

  StandaloneVersion &Chosen = Versions[Best];
  Procedure *Constructor = *Functions++;
  auto *Program = new LoadedProgram{std::vector<Kernel>(Chosen.Kernels.size()),
                                    *Functions++};
  for (size_t Index = 0; Index < Chosen.Kernels.size(); ++Index) {
    Kernel &Loaded = Program->Kernels[Index];
    Loaded.Info = std::move(Chosen.Kernels[Index]);
    Loaded.FlushesDenormals = Chosen.FlushesDenormals;
    Loaded.Forms = std::vector<Form>(Loaded.Info.Forms.size());
    for (Form &Each : Loaded.Forms)
      Each.Entry = reinterpret_cast<KernelEntry *>(*Functions++);
  }
  Program->Earlier = LatestProgram.exchange(Program);
  // A library that hides the unique symbol could be unloaded under its workers,
  // but not while it has a destructor to run at the end of this thread.
  if (!Program->Earlier)
    __cxa_thread_atexit_impl([](void *) {}, nullptr, &LatestProgram);
  if (Constructor)
    Constructor();
  return Program;
}

static void unloadProgram(LoadedProgram *Program) {
  if (Program && Program->Destructor)
    Program->Destructor();
}

struct Support {
  decltype(loadProgram) *Load = loadProgram;
  decltype(unloadProgram) *Unload = unloadProgram;
  decltype(call) *Call = call;
  decltype(setThreads) *SetThreads = setThreads;
  decltype(setPool) *SetPool = setPool;
};

[[gnu::used]] static constexpr Support OwnCopy asm("oclc.own.support");

// Clang cannot make a unique symbol.
asm(".pushsection .data.rel.ro." OCLC_SUPPORT
    ", \"awG\", @progbits, " OCLC_SUPPORT ", comdat\n"
    ".balign 8\n"
    ".type " OCLC_SUPPORT ", @gnu_unique_object\n"
    ".size " OCLC_SUPPORT ", 8\n" OCLC_SUPPORT ": .quad oclc.own.support\n"
    ".popsection");

[[gnu::visibility("default")]] extern const Support *const
    InUse asm(OCLC_SUPPORT);

[[gnu::weak]] LoadedProgram *load(const char *Description, size_t Size,
                                  Procedure *const *Functions) asm(OCLC_SUPPORT
                                                                   ".load");
[[gnu::weak]] void unload(LoadedProgram *Program) asm(OCLC_SUPPORT ".unload");
[[gnu::weak]] int call(LoadedProgram *Program, size_t Index,
                       const oclc_range *Range,
                       const void *const *Values) asm(OCLC_SUPPORT ".call");

LoadedProgram *load(const char *Description, size_t Size,
                    Procedure *const *Functions) {
  return InUse->Load(Description, Size, Functions);
}

void unload(LoadedProgram *Program) { InUse->Unload(Program); }

int call(LoadedProgram *Program, size_t Index, const oclc_range *Range,
         const void *const *Values) {
  return Program ? InUse->Call(Program->Kernels[Index], Range, Values)
                 : OCLC_UNSUPPORTED_PROCESSOR;
}

} // namespace oclc::standalone

// NOLINTBEGIN(readability-identifier-naming)
[[gnu::weak, gnu::visibility("default")]] void
oclc_set_threads(unsigned count) {
  oclc::standalone::InUse->SetThreads(count);
}

[[gnu::weak, gnu::visibility("default")]] void
oclc_set_pool(const oclc_pool *pool) {
  oclc::standalone::InUse->SetPool(pool);
}

[[gnu::weak, gnu::visibility("default")]] const char *
oclc_status_text(int status) {
  switch (status) {
  case OCLC_SUCCESS:
    return "success";
  case OCLC_INVALID_RANGE:
    return "the range is null, or its sizes or offsets overflow";
  case OCLC_INVALID_LOCAL_SIZE:
    return "the local size is too large, is not the one that the kernel "
           "requires, or does not divide the global size";
  case OCLC_INVALID_IMAGE:
    return "an image has no pixels, or an invalid format, size or pitch";
  case OCLC_INVALID_SAMPLER:
    return "a sampler is not valid";
  case OCLC_TOO_MUCH_LOCAL_MEMORY:
    return "the kernel and its arguments need too much local memory";
  case OCLC_OUT_OF_MEMORY:
    return "there is no memory for a work-group";
  case OCLC_UNSUPPORTED_PROCESSOR:
    return "the kernel was compiled for instructions that this processor lacks";
  default:
    return "unknown status";
  }
}
// NOLINTEND(readability-identifier-naming)
