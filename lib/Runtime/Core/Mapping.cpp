#include "Runtime/Core/Mapping.h"

#include "Launch/FloatMode.h"
#include "Program/DebugSources.h"
#include "Runtime/Core/BuildCache.h"
#include "System/Host.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Errno.h"

#include <atomic>
#include <dlfcn.h>
#include <link.h>
#include <mutex>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace oclc::runtime {

namespace {
/// dlopen would give two mappings of one file the same variables.
class Claims {
public:
  static Claims &get() {
    static auto *Instance = new Claims;
    return *Instance;
  }

  bool take(StringRef Name) {
    std::lock_guard Guard(Lock);
    return Names.insert(Name).second;
  }
  void release(StringRef Name) {
    std::lock_guard Guard(Lock);
    Names.erase(Name);
  }

private:
  std::mutex Lock;
  StringSet<> Names;
};
} // namespace

/// The program's own data may hold the mark too, but that is all loaded.
static size_t findSourceFolder(StringRef Bytes) {
  auto Read = [&](auto &Out, uint64_t Offset) {
    StringRef Part = Bytes.substr(Offset, sizeof(Out));
    memcpy(&Out, Part.data(), Part.size());
  };
  Elf64_Ehdr Header = {};
  Read(Header, 0);
  uint64_t LoadedEnd = 0;
  for (unsigned Index = 0; Index < Header.e_phnum; ++Index) {
    Elf64_Phdr Segment = {};
    Read(Segment, Header.e_phoff + Index * sizeof(Segment));
    LoadedEnd = std::max(LoadedEnd, Segment.p_offset + Segment.p_filesz);
  }
  return Bytes.find(SourceFolderMark, LoadedEnd);
}

void Mapping::open(const std::string &Path) {
  // Loading runs the constructors of program-scope objects.
  DefaultFloatMode Mode;
  Handle = dlopen(Path.c_str(), RTLD_NOW | RTLD_LOCAL);
  link_map *Map = nullptr;
  if (Handle && dlinfo(Handle, RTLD_DI_LINKMAP, static_cast<void *>(&Map)) == 0)
    Base = reinterpret_cast<char *>(Map->l_addr);
}

void Mapping::openInFolder(const BuildCache &Folder, StringRef Bytes) {
  constexpr unsigned MaxCopies = 16;
  std::string Stem = nameForContents(Bytes, ".");
  for (unsigned Copy = 0; Copy < MaxCopies && Claimed.empty(); ++Copy)
    if (std::string Name = Stem + utostr(Copy) + ".so";
        Claims::get().take(Name))
      Claimed = Name;
  if (Claimed.empty() || !Folder.publish(Claimed, Bytes))
    return;
  std::string Path = Folder.path() + "/" + Claimed;
  // The process may hold another copy of the runtime.
  if (void *Other = dlopen(Path.c_str(), RTLD_NOW | RTLD_NOLOAD))
    dlclose(Other);
  else
    open(Path);
}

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

Error Mapping::openInMemory(StringRef Bytes, bool IsDebugged) {
  File Memory(memfd_create("oclc-program", MFD_CLOEXEC));
  if (!Memory || !Memory.write(Bytes))
    return createStringError("cannot load the program: " + sys::StrError());
  open(uniquePathOf(Memory));
  if (!Handle)
    return createStringError(Twine("cannot load the program: ") + dlerror());
  if (IsDebugged || host::isTraced())
    Image = std::move(Memory);
  return Error::success();
}

Expected<std::shared_ptr<const Mapping>> Mapping::load(StringRef Bytes) {
  size_t Open = findSourceFolder(Bytes);
  bool HasSources = Open != StringRef::npos;
  std::optional<BuildCache> Folder =
      BuildCache::openDefault(/*EvenIfOff=*/HasSources);
  std::string Filled;
  if (Folder && HasSources && Folder->path().size() < SourceFolderSize) {
    size_t Size = Folder->path().size() + 1;
    Bytes = Filled =
        Bytes.str().replace(Open, Size, Folder->path().c_str(), Size);
  }

  auto Loaded = std::make_shared<Mapping>();
  if (Folder)
    Loaded->openInFolder(*Folder, Bytes);
  if (!Loaded->Handle)
    if (Error Failure = Loaded->openInMemory(Bytes, HasSources))
      return Failure;
  if (!Filled.empty())
    for (StringRef Text = Loaded->find(SourceTableSymbol); !Text.empty();
         Text = Text.end() + 1)
      Folder->publish(nameForContents(Text, SourceSuffix), Text);
  return Loaded;
}

Mapping::~Mapping() {
  if (Handle)
    dlclose(Handle);
  Claims::get().release(Claimed);
}

char *Mapping::find(const std::string &Symbol) const {
  return static_cast<char *>(dlsym(Handle, Symbol.c_str()));
}

} // namespace oclc::runtime
