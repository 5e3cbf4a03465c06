#include "Runtime/Core/Compiler.h"

#include "Program/Serialization.h"
#include "Runtime/Check/Session.h"
#include "Runtime/Core/BuildCache.h"
#include "Runtime/Profile/Profile.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"

#include <dlfcn.h>
#include <sys/stat.h>

using namespace llvm;

namespace oclc::runtime {

/// The runtime is in lib/ and oclc in bin/, in the build tree and installed.
static std::string findCompiler() {
  Dl_info Self;
  dladdr(reinterpret_cast<void *>(&findCompiler), &Self);
  SmallString<128> Library;
  if (sys::fs::real_path(Self.dli_fname, Library))
    Library = Self.dli_fname;
  return (sys::path::parent_path(sys::path::parent_path(Library)) + "/bin/oclc")
      .str();
}

Compiler::Compiler() : Path(findCompiler()) {}

std::string Compiler::identify() const {
  struct stat Status;
  if (stat(Path.c_str(), &Status) != 0)
    return "";
  Encoder Identity;
  Identity(Path, Status.st_ino, Status.st_size, Status.st_mtim.tv_sec,
           Status.st_mtim.tv_nsec, Status.st_ctim.tv_sec,
           Status.st_ctim.tv_nsec);
  return std::move(Identity.Bytes);
}

/// Everything that decides a build, apart from the files that it reads.
static std::string describeBuild(const BuildRequest &Request,
                                 const std::string &CompilerIdentity) {
  static const StringRef Processor = sys::getHostCPUName();
  Encoder Key;
  Key(CompilerIdentity, Processor, encode(Request));
  return std::move(Key.Bytes);
}

static std::string nameOf(const BuildRequest &Request) {
  if (Request.Code.Wanted == CodeOrder::Extent::OneForm)
    return "code of " + Request.Code.Kernel;
  return Request.Action == BuildAction::Compile ? "compile"
         : Request.Action == BuildAction::Link  ? "link"
                                                : "build";
}

BuildResponse Compiler::build(BuildRequest Request, bool OnlyFromCache) {
  Span Profiled(Activity::Build, nameOf(Request));
  Profiled.set("options", Request.Options);
  Profiled.setForm("cached");
  if (const check::Session *Checker = check::Session::get())
    Request.Code.Checks = Checker->Instrumented;
  Request.Features = wantedFeatures();
  std::string Identity = identify();
  std::optional<BuildCache> Cache = BuildCache::openDefault();
  std::string Key;
  if (Cache) {
    // The directory is not in the key: it matters only through dependencies.
    Key = describeBuild(Request, Identity);
    if (std::optional<BuildResponse> Hit = Cache->find(Key))
      return std::move(*Hit);
  }

  Profiled.setForm(OnlyFromCache ? "not cached" : "compiled");
  if (OnlyFromCache)
    return {.Log = "error: the cache has no such build\n"};
  SmallString<128> Directory;
  if (!sys::fs::current_path(Directory))
    Request.Directory = Directory.str();
  Expected<BuildResponse> Response = ask(Request, Identity);
  if (!Response)
    return {.Log = "error: " + toString(Response.takeError()) + "\n"};
  if (Cache && Response->Status == BuildStatus::Success && Response->Repeatable)
    Cache->store(Key, *Response);
  return std::move(*Response);
}

Expected<BuildResponse> Compiler::ask(const BuildRequest &Request,
                                      const std::string &Identity) {
  for (;;) {
    std::unique_ptr<BuildWorker> Worker;
    {
      std::lock_guard Guard(Lock);
      if (std::exchange(WaitingIdentity, Identity) != Identity)
        Waiting.clear();
      if (!Waiting.empty()) {
        Worker = std::move(Waiting.back());
        Waiting.pop_back();
      }
    }
    bool Fresh = !Worker;
    if (Fresh)
      if (Error Failure = BuildWorker::start(Path).moveInto(Worker))
        return Failure;

    Expected<BuildResponse> Response = Worker->build(Request);
    if (Response && !Worker->isHostsChild()) {
      std::lock_guard Guard(Lock);
      if (WaitingIdentity == Identity)
        Waiting.push_back(std::move(Worker));
    }
    if (Response || Fresh)
      return Response;
    // Workers retire when they are idle or have grown large.
    consumeError(Response.takeError());
  }
}

void Compiler::unload() {
  std::lock_guard Guard(Lock);
  Waiting.clear();
}

} // namespace oclc::runtime
