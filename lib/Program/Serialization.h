// The encoding of program binaries, build messages and cache entries:
// little-endian integers, and strings and lists that start with their length.
//
// A record lists its members once, for both directions, in a function
// `template <class Coder> void members(Coder &C, Record &R)` in namespace oclc.

#ifndef OCLC_PROGRAM_SERIALIZATION_H
#define OCLC_PROGRAM_SERIALIZATION_H

#include "llvm/ADT/StringRef.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace oclc {

static_assert(std::endian::native == std::endian::little);

class Encoder {
public:
  template <class... Types> void operator()(const Types &...Values) {
    (encode(Values), ...);
  }

  std::string Bytes;
  static constexpr uint32_t Format = UINT32_MAX;

private:
  void encode(llvm::StringRef Text) {
    encode(uint64_t(Text.size()));
    Bytes += Text;
  }
  void encode(const std::string &Text) { encode(llvm::StringRef(Text)); }
  template <class T> void encode(const std::vector<T> &List) {
    encode(uint64_t(List.size()));
    for (const T &Element : List)
      encode(Element);
  }
  template <class T, size_t N> void encode(const std::array<T, N> &Array) {
    for (const T &Element : Array)
      encode(Element);
  }
  template <class T> void encode(const T &Value) {
    if constexpr (std::is_scalar_v<T>)
      Bytes.append(reinterpret_cast<const char *>(&Value), sizeof(T));
    else
      members(*this, const_cast<T &>(Value));
  }
};

/// Takes any bytes. After the first fault it leaves the values as they are.
class Decoder {
public:
  explicit Decoder(llvm::StringRef Bytes) : Rest(Bytes) {}

  template <class... Types> void operator()(Types &...Values) {
    (decode(Values), ...);
  }

  bool failed() const { return Failed; }
  /// Whether the values took up exactly the bytes given.
  bool finished() const { return !Failed && Rest.empty(); }

  /// Of the program binary, whose earlier formats lack some members.
  uint32_t Format = Encoder::Format;

private:
  llvm::StringRef take(uint64_t Size) {
    Failed |= Size > Rest.size();
    if (Failed)
      return {};
    llvm::StringRef Taken = Rest.take_front(Size);
    Rest = Rest.drop_front(Size);
    return Taken;
  }
  uint64_t length() {
    uint64_t Length = 0;
    decode(Length);
    return Length;
  }

  void decode(bool &Flag) {
    uint8_t Byte = 0;
    decode(Byte);
    Flag = Byte != 0;
  }
  void decode(llvm::StringRef &Text) { Text = take(length()); }
  void decode(std::string &Text) { Text = take(length()); }
  template <class T> void decode(std::vector<T> &List) {
    for (uint64_t Count = length(); Count > 0 && !Failed; --Count)
      decode(List.emplace_back());
  }
  template <class T, size_t N> void decode(std::array<T, N> &Array) {
    for (T &Element : Array)
      decode(Element);
  }
  template <class T> void decode(T &Value) {
    if constexpr (std::is_scalar_v<T>) {
      if (llvm::StringRef Taken = take(sizeof(T)); !Failed)
        std::memcpy(&Value, Taken.bytes_begin(), sizeof(T));
    } else {
      members(*this, Value);
    }
  }

  llvm::StringRef Rest;
  bool Failed = false;
};

/// The checksum of all stored formats: XXH3, 64 bits.
uint64_t checksum(llvm::StringRef Bytes);

/// Wraps \p Contents as: the 8 bytes of \p Magic, a checksum of the contents,
/// the contents.
std::string seal(llvm::StringRef Magic, llvm::StringRef Contents);

/// The contents of what seal() made, or nothing if any byte differs.
std::optional<llvm::StringRef> unseal(llvm::StringRef Magic,
                                      llvm::StringRef Bytes);

} // namespace oclc

#endif
