// The plumbing that entry points share: handles, results, queries and property
// lists.
//
// An entry point is one call of callOn(), createIn(), answer() or, for a
// command, Enqueue. Its body gives a Status, so every error that leaves has a
// reason.

#ifndef OCLC_RUNTIME_API_BOUNDARY_H
#define OCLC_RUNTIME_API_BOUNDARY_H

#include "Runtime/Commands/Checks.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

#include <cstring>
#include <optional>

namespace oclc::runtime {

/// Sets an optional output parameter.
template <class T> void setIfWanted(T *Out, std::type_identity_t<T> Value) {
  if (Out)
    *Out = Value;
}

/// Runs \p Body on the object behind \p Handle. If the body fails, the object
/// must still exist.
template <class T, class Callable>
cl_int callOn(typename T::Handle Handle, Callable Body,
              const char *Function = __builtin_FUNCTION()) {
  T *Self = T::from(Handle);
  Status Result = Self ? Body(*Self) : T::invalid(Handle);
  return conclude(Function, Result ? contextOf(Handle) : nullptr, Result);
}

/// Hands a new object, or the reason that there is none, to the host program.
template <class T>
typename T::Handle deliver(Created<T> Result, const Context *Told,
                           cl_int *ErrorOut, const char *Function) {
  setIfWanted(ErrorOut, conclude(Function, Told, Result.Error));
  return Result.New ? Result.New.leak()->handle() : nullptr;
}

/// Like callOn(), for a \p Body that gives a Created.
template <class T, class Callable>
auto createIn(typename T::Handle Handle, cl_int *ErrorOut, Callable Body,
              const char *Function = __builtin_FUNCTION()) {
  T *Self = T::from(Handle);
  const Context *Told = contextOf(Handle);
  return deliver(Self ? Body(*Self) : T::invalid(Handle), Told, ErrorOut,
                 Function);
}

template <class T>
cl_int retainHandle(typename T::Handle Handle,
                    const char *Function = __builtin_FUNCTION()) {
  return callOn<T>(
      Handle, [](T &Self) { return Self.retain(), Status(); }, Function);
}

template <class T>
cl_int releaseHandle(typename T::Handle Handle,
                     const char *Function = __builtin_FUNCTION()) {
  return callOn<T>(
      Handle, [](T &Self) { return Self.release(), Status(); }, Function);
}

template <class T>
Status addDestructorCallback(T &Self,
                             void (*Callback)(typename T::Handle, void *),
                             void *UserData) {
  if (!Callback)
    return refuse(CL_INVALID_VALUE, "the callback is null");
  Self.OnDestruction.add(
      [=, Handle = Self.handle()] { Callback(Handle, UserData); });
  return {};
}

/// Copies a list of name and value pairs, with the zero that ends it.
template <class T> std::vector<T> copyProperties(const T *List) {
  if (!List)
    return {};
  const T *End = List;
  while (*End != 0)
    End += 2;
  return {List, End + 1};
}

/// Each name of a copied list must be one of \p Known, and occur once.
template <class T>
Status checkProperties(const std::vector<T> &List,
                       llvm::ArrayRef<std::type_identity_t<T>> Known,
                       cl_int Code) {
  std::vector<T> Left(Known.begin(), Known.end());
  for (size_t I = 0; I + 1 < List.size(); I += 2)
    if (std::erase(Left, List[I]) == 0)
      return refuse(Code, "the property {} is {}", Hex{uint64_t(List[I])},
                    llvm::is_contained(Known, List[I]) ? "given twice"
                                                       : "unknown");
  return {};
}

template <class T>
std::optional<T> findProperty(const std::vector<T> &List,
                              std::type_identity_t<T> Name) {
  for (size_t I = 0; I + 1 < List.size(); I += 2)
    if (List[I] == Name)
      return List[I + 1];
  return std::nullopt;
}

/// A clGet...Info call, and its answer.
struct Reply {
  cl_uint Name;
  size_t Capacity;
  void *Out;
  size_t *SizeOut;

  /// The type must be spelt out, as the specification gives one for each query.
  template <class T> Status value(std::type_identity_t<T> Value) const {
    return list<T>(Value);
  }
  template <class T>
  Status list(llvm::ArrayRef<std::type_identity_t<T>> Values) const {
    auto *Bytes = reinterpret_cast<const char *>(Values.begin());
    return bytes(
        {Bytes, size_t(reinterpret_cast<const char *>(Values.end()) - Bytes)});
  }
  Status text(const std::string &Text) const {
    return bytes({Text.c_str(), Text.size() + 1});
  }
  Status bytes(llvm::StringRef Bytes) const;
  Status devices(llvm::ArrayRef<Ref<Device>> Devices) const;
  /// Gives the size of an answer that the caller then writes.
  Status reserve(size_t Size) const;
  Status unknown() const;
};

template <class T>
cl_int answer(typename T::Handle Handle, Reply R,
              Status (*Describe)(T &, Reply),
              const char *Function = __builtin_FUNCTION()) {
  return callOn<T>(
      Handle, [&](T &Self) { return Describe(Self, R); }, Function);
}

/// Checks that \p Handle is a device that \p Owner may use.
Status checkDevice(const Context &Owner, cl_device_id Handle);
/// The same for the optional list of devices that program functions take.
Status checkDevices(const Context &Owner, cl_uint Count,
                    const cl_device_id *Devices);
/// Fails unless our device is of one of the given types.
Status matchDeviceType(cl_device_type Types);
Status checkCallback(bool HasCallback, const void *UserData);
/// For a function that fills a list, counts its entries, or both.
Status checkRoom(const void *Out, cl_uint Capacity, const void *CountOut);
/// Our platform for null, which stands for it.
cl_platform_id orOurPlatform(cl_platform_id Handle);

} // namespace oclc::runtime

#endif
