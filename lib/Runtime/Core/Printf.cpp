#include "Runtime/Core/Printf.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"

#include <CL/cl_half.h>
#include <clocale>
#include <cstdio>

using namespace llvm;

namespace oclc::runtime {
namespace {

/// %[flags][width][.precision][vN][length]specifier
struct Conversion {
  /// From the percent sign to the precision, which C's printf understands.
  StringRef Prefix;
  unsigned Elements = 1;
  /// The size that the length modifier names, or 0.
  unsigned Size = 0;
  char Specifier = 0;
};

} // namespace

/// Skips a width or a precision. Fails on one that could exhaust memory.
static bool skipNumber(StringRef &Text) {
  constexpr unsigned MaxWidth = 1 << 16;
  unsigned Number = 0;
  return Text.empty() || !isDigit(Text.front()) ||
         (!Text.consumeInteger(10, Number) && Number <= MaxWidth);
}

/// Takes a conversion from the start of \p Text.
static std::optional<Conversion> parseConversion(StringRef &Text) {
  StringRef Start = Text;
  Text = Text.drop_front().ltrim("-+ #0");
  if (!skipNumber(Text) || (Text.consume_front(".") && !skipNumber(Text)))
    return std::nullopt;
  Conversion Parsed{Start.drop_back(Text.size())};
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

template <class T>
static bool append(std::string &Out, const Conversion &Spec, StringRef Length,
                   T Value) {
  std::string Format = Spec.Prefix.str() + Length.str() + Spec.Specifier;
  int Size = snprintf(nullptr, 0, Format.c_str(), Value);
  if (Size < 0)
    return false;
  Out.resize(Out.size() + Size);
  snprintf(Out.data() + Out.size() - Size, Size + 1, Format.c_str(), Value);
  return true;
}

static double toDouble(uint64_t Bits, unsigned Size) {
  if (Size == 2)
    return cl_half_to_float(Bits);
  return Size == 4 ? bit_cast<float>(uint32_t(Bits)) : bit_cast<double>(Bits);
}

static bool appendElement(std::string &Out, const Conversion &Spec,
                          const PrintfArgument &Argument, uint64_t Bits) {
  bool WantsFloat = StringRef("aAeEfFgG").contains(Spec.Specifier);
  if (WantsFloat != bool(Argument.IsFloat))
    return false;
  if (WantsFloat)
    return append(Out, Spec, "", toDouble(Bits, Argument.ElementSize));

  // Without a modifier a scalar is an int, and a vector is of its own type.
  unsigned Size = Spec.Size ? Spec.Size : Spec.Elements == 1 ? 4 : 8;
  unsigned Width = 8 * std::min<unsigned>(Size, Argument.ElementSize);
  switch (Spec.Specifier) {
  case 'd':
  case 'i':
    return append(Out, Spec, "l", SignExtend64(Bits, Width));
  case 'o':
  case 'u':
  case 'x':
  case 'X':
    return append(Out, Spec, "l", Bits & maxUIntN(Width));
  case 'c':
    return append(Out, Spec, "", int(uint8_t(Bits)));
  case 'p':
    return append(Out, Spec, "", reinterpret_cast<void *>(Bits));
  case 's':
    return Argument.IsPointer &&
           append(Out, Spec, "",
                  Bits ? reinterpret_cast<const char *>(Bits) : "(null)");
  default:
    return false;
  }
}

static bool appendArgument(std::string &Out, const Conversion &Spec,
                           const PrintfArgument &Argument, const char *Data) {
  // A three-element vector may be passed as four.
  if (Argument.ElementCount < Spec.Elements ||
      !is_contained({1, 2, 4, 8}, Argument.ElementSize))
    return false;
  for (unsigned I = 0; I < Spec.Elements; ++I) {
    uint64_t Bits = 0;
    memcpy(&Bits, Data + Argument.Offset + I * Argument.ElementSize,
           Argument.ElementSize);
    if (I > 0)
      Out += ',';
    if (!appendElement(Out, Spec, Argument, Bits))
      return false;
  }
  return true;
}

std::optional<std::string> formatPrintf(StringRef Format,
                                        ArrayRef<PrintfArgument> Arguments,
                                        const char *Data) {
  // The host's locale may have a decimal comma.
  static locale_t Plain = newlocale(LC_ALL_MASK, "C", nullptr);
  scope_exit Restore([Previous = uselocale(Plain)] { uselocale(Previous); });

  std::string Out;
  while (!Format.empty()) {
    if (Format.consume_front("%%")) {
      Out += '%';
    } else if (Format.front() != '%') {
      Out += Format.front();
      Format = Format.drop_front();
    } else {
      std::optional<Conversion> Spec = parseConversion(Format);
      if (!Spec || Arguments.empty() ||
          !appendArgument(Out, *Spec, Arguments.consume_front(), Data))
        return std::nullopt;
    }
  }
  return Out;
}

} // namespace oclc::runtime
