#include "Host/Error.h"

#include <cstdarg>
#include <cstdio>

namespace utest {

[[gnu::format(printf, 1, 0)]] static std::string formatList(const char *Format,
                                                            va_list Arguments) {
  va_list Copy;
  va_copy(Copy, Arguments);
  std::string Text(vsnprintf(nullptr, 0, Format, Copy), '\0');
  va_end(Copy);
  vsnprintf(Text.data(), Text.size() + 1, Format, Arguments);
  return Text;
}

std::string format(const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  std::string Text = formatList(Format, Arguments);
  va_end(Arguments);
  return Text;
}

void fail(const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  std::string Text = formatList(Format, Arguments);
  va_end(Arguments);
  throw Failure{std::move(Text)};
}

} // namespace utest
