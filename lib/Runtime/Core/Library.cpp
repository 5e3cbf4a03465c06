#include "Runtime/Core/Library.h"

#include "llvm/ADT/STLExtras.h"

#include <random>

using namespace llvm;

namespace oclc::runtime {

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
