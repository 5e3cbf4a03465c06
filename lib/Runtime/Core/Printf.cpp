#include "Runtime/Core/Printf.h"

#include "Program/PrintfFormat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/MathExtras.h"

#include <CL/cl_half.h>
#include <clocale>
#include <cstdio>

using namespace llvm;

namespace oclc::runtime {

template <class T>
static bool append(std::string &Out, const PrintfConversion &Spec,
                   StringRef Length, T Value) {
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

static bool appendElement(std::string &Out, const PrintfConversion &Spec,
                          const PrintfArgument &Argument, uint64_t Bits) {
  if (Spec.isFloat() != bool(Argument.IsFloat))
    return false;
  if (Spec.isFloat())
    return append(Out, Spec, "", toDouble(Bits, Argument.ElementSize));

  unsigned Width = Spec.integerBits(Argument.ElementSize);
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

static bool appendArgument(std::string &Out, const PrintfConversion &Spec,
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
      std::optional<PrintfConversion> Spec = takeConversion(Format);
      if (!Spec || Arguments.empty() ||
          !appendArgument(Out, *Spec, Arguments.consume_front(), Data))
        return std::nullopt;
    }
  }
  return Out;
}

} // namespace oclc::runtime
