#include "Runtime/Core/Library.h"

#include "Launch/FloatMode.h"
#include "Runtime/Core/Host.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"

#include <atomic>
#include <dlfcn.h>
#include <link.h>
#include <random>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace oclc::runtime {

/// dlopen knows libraries by their paths, and descriptors are reused, so no
/// spelling may occur twice. Each has a serial number in binary, written with
/// "./" and "/". gdb would take /proc/self to mean itself.
static std::string uniquePathOf(const File &Image) {
  static std::atomic<uint64_t> Loads = 0;
  // /proc may belong to another namespace, where getpid() means someone else.
  char Process[32] = {};
  std::ignore = readlink("/proc/self", Process, sizeof(Process) - 1);
  std::string Path = "/proc/" + std::string(Process) + "/fd/";
  for (uint64_t Serial = ++Loads; Serial != 0; Serial >>= 1)
    Path += Serial & 1 ? "./" : "/";
  return Path + std::to_string(Image.descriptor());
}

Expected<std::shared_ptr<const Mapping>> Mapping::load(StringRef Bytes) {
  File Image(memfd_create("oclc-program", MFD_CLOEXEC));
  if (!Image || !Image.write(Bytes))
    return createStringError("cannot load the program: " + sys::StrError());
  auto Loaded = std::make_shared<Mapping>();
  {
    // Loading runs the constructors of program-scope objects.
    DefaultFloatMode Mode;
    Loaded->Handle = dlopen(uniquePathOf(Image).c_str(), RTLD_NOW | RTLD_LOCAL);
  }
  link_map *Map = nullptr;
  if (!Loaded->Handle ||
      dlinfo(Loaded->Handle, RTLD_DI_LINKMAP, static_cast<void *>(&Map)) != 0)
    return createStringError(Twine("cannot load the program: ") + dlerror());
  Loaded->Base = reinterpret_cast<char *>(Map->l_addr);
  if (host::numberFromEnvironment("OCLC_DEBUGGER").value_or(0))
    Loaded->Image = std::move(Image);
  return Loaded;
}

Mapping::~Mapping() {
  if (Handle)
    dlclose(Handle);
}

char *Mapping::find(const std::string &Symbol) const {
  return static_cast<char *>(dlsym(Handle, Symbol.c_str()));
}

namespace {
/// The mappings that stay although no launch holds them.
class Kept {
public:
  static Kept &get() {
    static auto *Instance = new Kept;
    return *Instance;
  }

  /// Returns the one that has made room. Chance picks it, so that a program
  /// that cycles through a few too many kernels still finds most of them.
  std::shared_ptr<const Mapping> add(std::shared_ptr<const Mapping> New) {
    std::lock_guard Guard(Lock);
    if (All.size() < Limit)
      return All.push_back(std::move(New)), nullptr;
    return std::exchange(All[Chance() % Limit], std::move(New));
  }
  void remove(const std::shared_ptr<const Mapping> &Old) {
    std::lock_guard Guard(Lock);
    erase(All, Old);
  }

private:
  static constexpr size_t Limit = 512;

  std::mutex Lock;
  std::vector<std::shared_ptr<const Mapping>> All;
  std::minstd_rand Chance;
};
} // namespace

Expected<std::shared_ptr<const Mapping>> Library::map() {
  std::lock_guard Guard(Lock);
  std::shared_ptr<const Mapping> Mapped = Current.lock();
  if (Mapped)
    return Mapped;
  if (Error Failure = Mapping::load(Bytes).moveInto(Mapped))
    return Failure;
  Current = Mapped;
  if (MayUnmap)
    Kept::get().add(Mapped);
  else
    Pinned = Mapped;
  return Mapped;
}

Library::~Library() {
  if (std::shared_ptr<const Mapping> Mapped = Current.lock();
      Mapped && MayUnmap)
    Kept::get().remove(Mapped);
}

} // namespace oclc::runtime
