#include "Backend/Standalone/Embedded.h"

#pragma clang diagnostic ignored "-Wc23-extensions"

namespace oclc {

static constexpr unsigned char CommonHeader[] = {
#embed "Standalone/oclc.h"
};
static constexpr unsigned char LibraryNames[] = {
#embed "libc.names"
};
static constexpr unsigned char X86Object[] = {
#embed "x86_64.o"
};
static constexpr unsigned char X86Library[] = {
#embed "x86_64.libc"
};
#if __has_embed("aarch64.o")
static constexpr unsigned char AArch64Object[] = {
#embed "aarch64.o"
};
static constexpr unsigned char AArch64Library[] = {
#embed "aarch64.libc"
};
#endif

template <size_t Size>
static std::string_view view(const unsigned char (&Bytes)[Size]) {
  return {reinterpret_cast<const char *>(Bytes), Size};
}

SupportCode supportFor(std::string_view Architecture) {
  if (Architecture == "x86_64")
    return {view(X86Object), view(X86Library)};
#if __has_embed("aarch64.o")
  return {view(AArch64Object), view(AArch64Library)};
#else
  return {};
#endif
}

std::string_view supportSymbol() { return OCLC_SUPPORT; }
std::string_view commonHeader() { return view(CommonHeader); }
std::string_view libraryNames() { return view(LibraryNames); }

} // namespace oclc
