// The plumbing that entry points share: results, queries, property lists and
// range checks.

#ifndef OCLC_RUNTIME_API_BOUNDARY_H
#define OCLC_RUNTIME_API_BOUNDARY_H

#include "Runtime/Core/Object.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

#include <CL/cl_ext.h>
#include <cstring>
#include <optional>

namespace oclc::runtime {

/// Sets an optional output parameter.
template <class T> void setIfWanted(T *Out, std::type_identity_t<T> Value) {
  if (Out)
    *Out = Value;
}

/// Hands a new object, or the reason that there is none, to the host program.
template <class T>
typename T::Handle deliver(Created<T> Result, cl_int *ErrorOut) {
  setIfWanted(ErrorOut, Result.Error);
  return Result.New ? Result.New.leak()->handle() : nullptr;
}

template <class T> cl_int retainHandle(typename T::Handle Handle) {
  T *Target = T::from(Handle);
  if (!Target)
    return T::Invalid;
  Target->retain();
  return CL_SUCCESS;
}

template <class T> cl_int releaseHandle(typename T::Handle Handle) {
  T *Target = T::from(Handle);
  if (!Target)
    return T::Invalid;
  Target->release();
  return CL_SUCCESS;
}

template <class T>
cl_int addDestructorCallback(typename T::Handle Handle,
                             void (*Callback)(typename T::Handle, void *),
                             void *UserData) {
  T *Target = T::from(Handle);
  if (!Target)
    return T::Invalid;
  if (!Callback)
    return CL_INVALID_VALUE;
  Target->OnDestruction.add([=] { Callback(Handle, UserData); });
  return CL_SUCCESS;
}

/// Whether a list and its length are either both given or both absent.
inline bool isValidList(const void *List, size_t Count) {
  return (List == nullptr) == (Count == 0);
}

/// Whether [Offset, Offset + Size) lies within [0, Limit), without overflow.
inline bool fitsWithin(size_t Offset, size_t Size, size_t Limit) {
  return Offset <= Limit && Size <= Limit - Offset;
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

/// Whether each name of a copied list is one of \p Known, and occurs once.
template <class T>
bool hasOnlyProperties(const std::vector<T> &List,
                       llvm::ArrayRef<std::type_identity_t<T>> Known) {
  std::vector<T> Left(Known.begin(), Known.end());
  for (size_t I = 0; I + 1 < List.size(); I += 2)
    if (std::erase(Left, List[I]) == 0)
      return false;
  return true;
}

template <class T>
std::optional<T> findProperty(const std::vector<T> &List,
                              std::type_identity_t<T> Name) {
  for (size_t I = 0; I + 1 < List.size(); I += 2)
    if (List[I] == Name)
      return List[I + 1];
  return std::nullopt;
}

/// The answer to a clGet...Info call.
struct Reply {
  size_t Capacity;
  void *Out;
  size_t *SizeOut;

  /// The type must be spelt out, as the specification gives one for each query.
  template <class T> cl_int value(std::type_identity_t<T> Value) const {
    return list<T>(Value);
  }
  template <class T>
  cl_int list(llvm::ArrayRef<std::type_identity_t<T>> Values) const {
    auto *Bytes = reinterpret_cast<const char *>(Values.begin());
    return bytes(
        {Bytes, size_t(reinterpret_cast<const char *>(Values.end()) - Bytes)});
  }
  cl_int text(const std::string &Text) const {
    return bytes({Text.c_str(), Text.size() + 1});
  }
  cl_int bytes(llvm::StringRef Bytes) const {
    if (Out && Capacity < Bytes.size())
      return CL_INVALID_VALUE;
    if (Out)
      llvm::copy(Bytes, static_cast<char *>(Out));
    setIfWanted(SizeOut, Bytes.size());
    return CL_SUCCESS;
  }
};

/// Checks the optional list of devices that program functions take.
cl_int checkDevices(cl_uint Count, const cl_device_id *Devices);
/// Gives an error unless our device is of one of the given types.
cl_int matchDeviceType(cl_device_type Types);
/// Whether \p Handle is our platform, or null, which stands for it.
bool isOurPlatform(cl_platform_id Handle);

} // namespace oclc::runtime

#endif
