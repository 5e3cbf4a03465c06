#include "Workloads/Calls.h"

#include "Host/Error.h"

#include <dlfcn.h>

using namespace utest;

namespace bench {

// The library stays loaded, as its threads may still run.
Calls::Calls(double Scale, const std::string &Path, bool AreKernels)
    : Job(Scale), Library(dlopen(Path.c_str(), RTLD_NOW)),
      AreKernels(AreKernels) {
  if (!Library)
    fail("%s", dlerror());
}

void *Calls::find(const char *Name) const {
  void *Function = dlsym(Library, Name);
  if (!Function)
    fail("%s", dlerror());
  return Function;
}

void *Calls::copy(size_t Index) {
  Copies.resize(Memories.size());
  std::vector<CacheLine> &Lines = Copies[Index];
  if (const std::vector<char> &Initial = Memories[Index].Initial;
      Lines.empty()) {
    Lines.resize(Initial.size() / sizeof(CacheLine) + 1);
    std::memcpy(Lines.data(), Initial.data(), Initial.size());
  }
  return Lines.data();
}

void Calls::restore() {
  for (size_t I = 0; I != Memories.size(); ++I)
    if (const Memory &Data = Memories[I]; Data.IsRestored)
      std::memcpy(copy(I), Data.Initial.data(), Data.Initial.size());
}

void Calls::run() const {
  for (unsigned Left = Repeats; Left; --Left)
    for (const auto &Step : Steps)
      if (int Status = Step())
        fail("a kernel returned %d", Status);
}

void Calls::check(bool Thorough) {
  for (const Check &Expectation : Checks) {
    std::string Fault =
        Expectation.findFault(copy(Expectation.Memory), Thorough);
    if (!Fault.empty())
      fail("%s", Fault.c_str());
  }
}

} // namespace bench
