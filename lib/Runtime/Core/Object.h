// What all OpenCL objects share: the ICD's dispatch table, a tag that tells a
// valid handle, and a reference count.

#ifndef OCLC_RUNTIME_CORE_OBJECT_H
#define OCLC_RUNTIME_CORE_OBJECT_H

#include "Runtime/Core/Status.h"
#include "System/Khronos.h"

#include <CL/cl_icd.h>
#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

namespace oclc::runtime {

/// The loader's table. OpenCL 3.1 has added a slot, which it calls unchecked.
struct LoaderTable {
  cl_icd_dispatch UpTo30;
  decltype(&clGetKernelSuggestedLocalWorkSizeKHR) SuggestLocalSize;
};
static_assert(offsetof(LoaderTable, SuggestLocalSize) ==
              offsetof(cl_icd_dispatch, clSetContextDestructorCallback) +
                  sizeof(void *));

extern const LoaderTable DispatchTable;

enum class Tag : uint32_t {
  Destroyed = 0,
  Platform = 0x6f636c00,
  Device,
  Context,
  Queue,
  Memory,
  Sampler,
  Program,
  Kernel,
  Event,
  CommandBuffer,
  MutableCommand,
};

/// What a handle points to.
struct ObjectHeader {
  const LoaderTable *const Dispatch = &DispatchTable;
  std::atomic<Tag> Kind;
  /// The context that the object is, or keeps alive. Null above contexts.
  Context *const Scope;
};

/// As in "command queue".
const char *nounOf(Tag Kind);
/// The context of a live object of any type, or null.
Context *contextOf(const void *Handle);
/// Says what \p Handle is in place of a \p Wanted.
std::string describeBadHandle(const void *Handle, Tag Wanted);

/// The number of objects that exist. It is kept only from OCLC_LOG=2, and for
/// oclc-check.
size_t liveObjects(Tag Kind);
void countObject(Tag Kind, int Change);

/// While one lives, a thread holds objects that the host may take for gone. The
/// count of leaks at exit waits for it.
struct LateRelease {
  LateRelease();
  LateRelease(const LateRelease &) = delete;
  ~LateRelease();
};

template <class Derived, class HandleType, Tag OwnTag, cl_int InvalidCode>
class Object : private ObjectHeader {
public:
  using Handle = HandleType;
  /// The error for a handle that is not of this type.
  static constexpr cl_int Invalid = InvalidCode;
  static constexpr Tag TypeTag = OwnTag;

  Object(const Object &) = delete;
  Object &operator=(const Object &) = delete;

  /// Null unless \p H is a live object of this type and of our platform.
  static Derived *from(Handle H) {
    auto *Header = reinterpret_cast<ObjectHeader *>(H);
    if (!Header || Header->Dispatch != &DispatchTable ||
        Header->Kind.load(std::memory_order_relaxed) != OwnTag)
      return nullptr;
    return static_cast<Derived *>(static_cast<Object *>(Header));
  }

  /// The failure for a handle that from() does not know.
  static Status invalid(Handle H, cl_int Code = Invalid) {
    return refuse(Code, "{}", describeBadHandle(H, OwnTag));
  }

  Context &context() const { return *Scope; }
  Handle handle() {
    return reinterpret_cast<Handle>(static_cast<ObjectHeader *>(this));
  }

  void retain() { References.fetch_add(1, std::memory_order_relaxed); }
  /// Fails if the object is being destroyed.
  bool tryRetain() {
    cl_uint Count = references();
    while (Count != 0 && !References.compare_exchange_weak(Count, Count + 1)) {
    }
    return Count != 0;
  }
  void release() {
    if (References.fetch_sub(1, std::memory_order_acq_rel) == 1)
      delete static_cast<Derived *>(this);
  }
  cl_uint references() const {
    return References.load(std::memory_order_relaxed);
  }

private:
  friend Derived;
  explicit Object(Context *Scope)
      : ObjectHeader{.Kind = OwnTag, .Scope = Scope} {
    countObject(OwnTag, 1);
  }
  ~Object() {
    Kind.store(Tag::Destroyed, std::memory_order_relaxed);
    countObject(OwnTag, -1);
  }

  std::atomic<cl_uint> References = 1;
};

/// A counted reference.
template <class T> class Ref {
public:
  Ref() = default;
  Ref(T *Target) : Pointer(Target) {
    if (Pointer)
      Pointer->retain();
  }
  Ref(const Ref &Other) : Ref(Other.Pointer) {}
  Ref(Ref &&Other) noexcept : Pointer(Other.leak()) {}
  Ref &operator=(Ref Other) noexcept {
    std::swap(Pointer, Other.Pointer);
    return *this;
  }
  ~Ref() {
    if (Pointer)
      Pointer->release();
  }

  /// Takes over a reference that the caller holds.
  static Ref adopt(T *Target) {
    Ref New;
    New.Pointer = Target;
    return New;
  }
  template <class... Types> static Ref make(Types &&...Arguments) {
    return adopt(new T(std::forward<Types>(Arguments)...));
  }

  /// Hands the reference to the caller.
  T *leak() { return std::exchange(Pointer, nullptr); }
  T *get() const { return Pointer; }
  T *operator->() const { return Pointer; }
  T &operator*() const { return *Pointer; }
  explicit operator bool() const { return Pointer; }

private:
  T *Pointer = nullptr;
};

/// A new object, or the error that prevented it.
template <class T> struct Created {
  Created(Ref<T> New, Status Error = {})
      : New(std::move(New)), Error(std::move(Error)) {}
  Created(Status Error) : Error(std::move(Error)) {}

  Ref<T> New;
  Status Error;
};

/// The host program's callbacks for an object's destruction.
class DestructorCallbacks {
public:
  void add(std::function<void()> Callback) {
    std::lock_guard Guard(Lock);
    Callbacks.push_back(std::move(Callback));
  }

  /// The specification has them called in reverse order.
  void run() {
    for (; !Callbacks.empty(); Callbacks.pop_back())
      Callbacks.back()();
  }

private:
  std::mutex Lock;
  std::vector<std::function<void()>> Callbacks;
};

} // namespace oclc::runtime

#endif
