#include "Runtime/Core/Executable.h"

#include "Launch/FloatMode.h"
#include "Runtime/Core/Host.h"
#include "llvm/Support/Errno.h"

#include <dlfcn.h>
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

Expected<std::shared_ptr<const Executable>>
Executable::load(NativeCode Code, bool FlushesDenormals) {
  File Image(memfd_create("oclc-program", MFD_CLOEXEC));
  if (!Image || !Image.write(Code.SharedObject))
    return createStringError("cannot load the program: " + sys::StrError());

  auto Loaded = std::make_shared<Executable>();
  {
    // Loading runs the constructors of program-scope objects.
    DefaultFloatMode Mode;
    Loaded->Library =
        dlopen(uniquePathOf(Image).c_str(), RTLD_NOW | RTLD_LOCAL);
  }
  if (!Loaded->Library)
    return createStringError(Twine("cannot load the program: ") + dlerror());
  if (host::numberFromEnvironment("OCLC_DEBUGGER").value_or(0))
    Loaded->Image = std::move(Image);

  Loaded->GlobalVariableSize = Code.GlobalVariableSize;
  for (KernelInfo &Info : Code.Kernels) {
    LoadedKernel &Kernel = Loaded->Kernels.emplace_back();
    for (KernelCode &Form : std::exchange(Info.Forms, {}))
      if (void *Entry = dlsym(Loaded->Library, Form.Symbol.c_str()))
        Kernel.Forms.emplace_back(std::move(Form),
                                  reinterpret_cast<KernelEntry *>(Entry));
    if (Kernel.Forms.empty() || Kernel.Forms.back().Code.hasConditions())
      return createStringError("the program has no code for kernel '" +
                               Info.Name + "'");
    Kernel.Info = std::move(Info);
    Kernel.FlushesDenormals = FlushesDenormals;
  }
  return Loaded;
}

Executable::~Executable() {
  if (Library)
    dlclose(Library);
}

} // namespace oclc::runtime
