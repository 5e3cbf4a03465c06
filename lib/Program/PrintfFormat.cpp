// Standalone objects hold this code, so it uses only what is inline in LLVM.

#include "Program/PrintfFormat.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <charconv>

using namespace llvm;

namespace oclc {
namespace {

/// More could exhaust memory.
constexpr int64_t MaxWidth = 1 << 16;
constexpr StringLiteral IntegerSpecifiers = "diouxX",
                        FloatSpecifiers = "aAeEfFgG";

struct Conversion {
  std::string FlagsAndWidth, Precision;
  unsigned Elements = 1;
  /// The size that the length modifier names, or 0.
  unsigned Size = 0;
  char Specifier = 0;
};

class Planner {
public:
  Planner(StringRef Format, ArrayRef<PrintfOperand> Operands)
      : Rest(Format), Operands(Operands) {}

  PrintfPlan run() {
    while (!Rest.empty()) {
      StringRef Start = Rest;
      if (Rest.consume_front("%%")) {
        Plan.Tail += '%';
      } else if (Rest.front() != '%') {
        Plan.Tail += take(Rest.find('%'));
      } else if (!add(takeConversion())) {
        Plan.Tail += Start.drop_back(Rest.size());
        Plan.Fits = false;
      }
    }
    return std::move(Plan);
  }

private:
  StringRef take(size_t Count) {
    StringRef Taken = Rest.take_front(Count);
    Rest = Rest.substr(Count);
    return Taken;
  }
  StringRef takeAnyOf(StringRef Characters) {
    return take(std::string_view(Rest).find_first_not_of(Characters));
  }
  template <class T> static bool parse(StringRef Digits, T &Number) {
    return std::from_chars(Digits.begin(), Digits.end(), Number).ec ==
           std::errc();
  }

  /// A width or a precision. Nothing if there is none that can be used.
  std::optional<int64_t> takeNumber() {
    std::optional<int64_t> Number;
    if (Rest.consume_front("*")) {
      if (Used < Operands.size())
        Number = Operands[Used++].Value;
    } else if (StringRef Digits = takeAnyOf("0123456789"); Digits.empty()) {
      return 0;
    } else if (int32_t Written; parse(Digits, Written)) {
      Number = Written;
    }
    if (Number && std::abs(*Number) <= MaxWidth)
      return Number;
    Plan.Fits = false;
    return std::nullopt;
  }

  Conversion takeConversion() {
    Conversion Parsed{take(1).str()};
    for (char Flag : takeAnyOf("-+ #0'"))
      if (Flag != '\'' && !is_contained(Parsed.FlagsAndWidth, Flag))
        Parsed.FlagsAndWidth += Flag;
    if (int64_t Width = takeNumber().value_or(0))
      Parsed.FlagsAndWidth += itostr(Width);
    if (Rest.consume_front("."))
      if (int64_t Precision = takeNumber().value_or(-1); Precision >= 0)
        Parsed.Precision = "." + itostr(Precision);
    if (Rest.consume_front("v") &&
        !(parse(takeAnyOf("0123456789"), Parsed.Elements) &&
          is_contained({2U, 3U, 4U, 8U, 16U}, Parsed.Elements))) {
      Parsed.Elements = 16;
      Plan.Fits = false;
    }
    // Only the first three and `l`, `z` and `t` are OpenCL C.
    Parsed.Size = StringSwitch<unsigned>(takeAnyOf("hlztjL"))
                      .Case("hh", 1)
                      .Case("h", 2)
                      .Case("hl", 4)
                      .Case("", 0)
                      .Default(8);
    if (!Rest.empty() && isAlpha(Rest.front()))
      Parsed.Specifier = take(1).front();
    return Parsed;
  }

  static bool suits(char Specifier, const PrintfOperand &Operand) {
    if (Specifier == 's')
      return Operand.Kind == PrintfOperand::Pointer;
    return FloatSpecifiers.contains(Specifier) ==
           (Operand.Kind == PrintfOperand::Float);
  }

  /// Gives false if there is nothing to print for \p Spec.
  bool add(Conversion Spec) {
    bool IsKnown = IntegerSpecifiers.contains(Spec.Specifier) ||
                   FloatSpecifiers.contains(Spec.Specifier) ||
                   StringRef("cnps").contains(Spec.Specifier);
    if (!IsKnown || Used == Operands.size())
      return false;
    const PrintfOperand &Operand = Operands[Used++];
    if (Spec.Specifier == 'n' || Operand.Kind == PrintfOperand::Other)
      return false;
    if (!suits(Spec.Specifier, Operand)) {
      Spec.Specifier = "dgp"[Operand.Kind];
      Spec.Precision.clear();
      Spec.Size = 8;
      Plan.Fits = false;
    }
    // A three-element vector may be passed as four.
    Plan.Fits &= Operand.Elements >= Spec.Elements;

    // Without a modifier a scalar is an int, and a vector is of its own type.
    unsigned Size = Spec.Size ? Spec.Size : Spec.Elements == 1 ? 4 : 8;
    std::string InC = Spec.FlagsAndWidth + Spec.Precision +
                      (IntegerSpecifiers.contains(Spec.Specifier) ? "l" : "") +
                      Spec.Specifier;
    for (unsigned I = 0; I < std::min(Spec.Elements, Operand.Elements); ++I)
      Plan.Fields.push_back({I ? "," : std::exchange(Plan.Tail, ""), InC,
                             Used - 1, I,
                             8 * std::min(Size, Operand.ElementSize)});
    return true;
  }

  StringRef Rest;
  ArrayRef<PrintfOperand> Operands;
  unsigned Used = 0;
  PrintfPlan Plan;
};

} // namespace

PrintfPlan planPrintf(StringRef Format, ArrayRef<PrintfOperand> Operands) {
  return Planner(Format, Operands).run();
}

} // namespace oclc
