#include "Driver/EmbeddedArray.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace oclc {

std::string embedInHeader(StringRef Name, StringRef Bytes) {
  std::string Text = formatv(R"(/* Written by oclc. Do not edit. */
#ifndef OCLC_EMBEDDED_{0}
#define OCLC_EMBEDDED_{0}

#ifdef __cplusplus
alignas(16)
#else
_Alignas(16)
#endif
static const unsigned char {0}[{1}] = {{)",
                             Name, Bytes.size());
  constexpr size_t BytesInLine = 12;
  for (auto [Index, Byte] : enumerate(Bytes.bytes())) {
    Text += Index % BytesInLine ? " 0x" : "\n  0x";
    Text += {hexdigit(Byte >> 4, true), hexdigit(Byte & 15, true), ','};
  }
  return Text + "\n};\n\n#endif\n";
}

} // namespace oclc
