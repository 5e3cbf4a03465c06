#include "Program/PrintfFormat.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace oclc {

unsigned PrintfConversion::integerBits(unsigned ElementSize) const {
  // Without a modifier a scalar is an int, and a vector is of its own type.
  return 8 * std::min(Size ? Size : Elements == 1 ? 4 : 8, ElementSize);
}

/// Skips a width or a precision. Fails on one that could exhaust memory.
static bool skipNumber(StringRef &Text) {
  constexpr unsigned MaxWidth = 1 << 16;
  unsigned Number = 0;
  return Text.empty() || !isDigit(Text.front()) ||
         (!Text.consumeInteger(10, Number) && Number <= MaxWidth);
}

std::optional<PrintfConversion> takeConversion(StringRef &Text) {
  StringRef Start = Text;
  Text = Text.drop_front().ltrim("-+ #0");
  if (!skipNumber(Text) || (Text.consume_front(".") && !skipNumber(Text)))
    return std::nullopt;
  PrintfConversion Parsed{Start.drop_back(Text.size())};
  if (Text.consume_front("v") &&
      (Text.consumeInteger(10, Parsed.Elements) ||
       !is_contained({2U, 3U, 4U, 8U, 16U}, Parsed.Elements)))
    return std::nullopt;

  // "ll" and "z" are not OpenCL C, but kernels use them and drivers take them.
  StringRef Length = Text.take_front(Text.find_first_not_of("hlz"));
  std::optional<unsigned> Size = StringSwitch<std::optional<unsigned>>(Length)
                                     .Case("", 0)
                                     .Case("hh", 1)
                                     .Case("h", 2)
                                     .Case("hl", 4)
                                     .Cases({"l", "ll", "z"}, 8)
                                     .Default(std::nullopt);
  if (!Size || Text.size() == Length.size())
    return std::nullopt;
  Parsed.Size = *Size;
  Parsed.Specifier = Text[Length.size()];
  Text = Text.drop_front(Length.size() + 1);
  return Parsed;
}

} // namespace oclc
