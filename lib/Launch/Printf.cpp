#include "Launch/Printf.h"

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
static void append(std::string &Out, const PrintfField &Field, T Value) {
  const char *Format = Field.Conversion.c_str();
  int Size = std::max(snprintf(nullptr, 0, Format, Value), 0);
  Out.resize(Out.size() + Size);
  snprintf(Out.data() + Out.size() - Size, Size + 1, Format, Value);
}

static double toDouble(uint64_t Bits, unsigned Size) {
  if (Size == 2)
    return cl_half_to_float(Bits);
  return Size == 4 ? bit_cast<float>(uint32_t(Bits)) : bit_cast<double>(Bits);
}

/// Of a wider integer, the lower 64 bits.
static uint64_t bitsOf(const PrintfArgument &Argument, unsigned Element,
                       const char *Data) {
  uint64_t Bits = 0;
  memcpy(&Bits, Data + Argument.Offset + Element * Argument.ElementSize,
         std::min<size_t>(Argument.ElementSize, sizeof Bits));
  return Bits;
}

static PrintfOperand describe(const PrintfArgument &Argument,
                              const char *Data) {
  PrintfOperand Operand{PrintfOperand::Integer, Argument.ElementSize,
                        Argument.ElementCount};
  if (Argument.IsFloat)
    Operand.Kind =
        Argument.ElementSize <= 8 ? PrintfOperand::Float : PrintfOperand::Other;
  else if (Argument.IsPointer)
    Operand.Kind = PrintfOperand::Pointer;
  else
    Operand.Value = bitsOf(Argument, 0, Data);
  return Operand;
}

static void appendField(std::string &Out, const PrintfField &Field,
                        const PrintfArgument &Argument, uint64_t Bits) {
  if (Argument.IsFloat)
    append(Out, Field, toDouble(Bits, Argument.ElementSize));
  else if (Field.specifier() == 'c')
    append(Out, Field, int(uint8_t(Bits)));
  else if (Field.specifier() == 'p')
    append(Out, Field, reinterpret_cast<void *>(Bits));
  else if (Field.specifier() == 's')
    append(Out, Field, Bits ? reinterpret_cast<const char *>(Bits) : "(null)");
  else if (Field.isSigned())
    append(Out, Field, SignExtend64(Bits, Field.Bits));
  else
    append(Out, Field, Bits & maxUIntN(Field.Bits));
}

PrintfResult formatPrintf(StringRef Format, ArrayRef<PrintfArgument> Arguments,
                          const char *Data) {
  // The host's locale may have a decimal comma.
  locale_t Previous = uselocale(newlocale(LC_ALL_MASK, "C", nullptr));
  scope_exit Restore([=] { freelocale(uselocale(Previous)); });

  std::vector<PrintfOperand> Operands;
  for (const PrintfArgument &Argument : Arguments)
    Operands.push_back(describe(Argument, Data));
  PrintfPlan Plan = planPrintf(Format, Operands);
  std::string Out;
  for (const PrintfField &Field : Plan.Fields) {
    const PrintfArgument &Argument = Arguments[Field.Operand];
    Out += Field.Text;
    appendField(Out, Field, Argument, bitsOf(Argument, Field.Element, Data));
  }
  return {Out + Plan.Tail, Plan.Fits};
}

int32_t printToStdout(const Launch *, const char *Format,
                      const PrintfArgument *Arguments, uint32_t Count,
                      const void *Data) {
  auto [Text, Fits] =
      formatPrintf(Format, {Arguments, Count}, static_cast<const char *>(Data));
  // One call, so that the output of work-items is not mixed.
  size_t Written = fwrite(Text.data(), 1, Text.size(), stdout);
  // The next thing that the kernel does may be to crash.
  return fflush(stdout) == 0 && Written == Text.size() && Fits ? 0 : -1;
}

} // namespace oclc::runtime
