#include "Program/Serialization.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace oclc {

uint64_t checksum(StringRef Bytes) { return xxh3_64bits(Bytes); }

std::string seal(StringRef Magic, StringRef Contents) {
  Encoder Sum;
  Sum(checksum(Contents));
  std::string Bytes = Magic.str() + Sum.Bytes;
  Bytes += Contents;
  return Bytes;
}

std::optional<StringRef> unseal(StringRef Magic, StringRef Bytes) {
  uint64_t Expected = 0;
  if (!Bytes.consume_front(Magic) || Bytes.size() < sizeof(Expected))
    return std::nullopt;
  Decoder Sum(Bytes);
  Sum(Expected);
  StringRef Contents = Bytes.drop_front(sizeof(Expected));
  if (checksum(Contents) != Expected)
    return std::nullopt;
  return Contents;
}

} // namespace oclc
