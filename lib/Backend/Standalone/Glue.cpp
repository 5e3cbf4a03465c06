#include "Backend/Standalone/Glue.h"

#include "Backend/Standalone/Embedded.h"
#include "Program/StandaloneABI.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace oclc {

static void writeString(raw_ostream &OS, StringRef Bytes) {
  OS << '"';
  for (uint8_t Byte : Bytes.bytes())
    OS << format("\\%03o", Byte);
  OS << '"';
}

/// The description and the table of StandaloneABI.h.
static void writeTables(raw_ostream &OS, ArrayRef<CPUCode> Versions,
                        bool FlushesDenormals) {
  std::vector<StandaloneVersion> Described;
  std::vector<std::string> Symbols;
  for (const CPUCode &Code : Versions) {
    Described.push_back({Code.Features, FlushesDenormals, Code.Kernels});
    append_values(Symbols, Code.Constructor, Code.Destructor);
    for (KernelInfo &Kernel : Described.back().Kernels)
      for (KernelCode &Form : Kernel.Forms)
        Symbols.push_back(std::exchange(Form.Symbol, ""));
  }
  std::string Table;
  for (auto [Index, Symbol] : enumerate(Symbols)) {
    Table += Symbol.empty() ? "0," : formatv("oclc_code{0},", Index).str();
    if (Symbol.empty())
      continue;
    OS << "OCLC_HIDDEN void oclc_code" << Index << "(void) __asm__(";
    writeString(OS, Symbol);
    OS << ");\n";
  }
  Encoder Out;
  Out(Described);
  OS << "static void (*const oclc_functions[])(void) = {" << Table << "};\n"
     << "static const char oclc_description[] = ";
  writeString(OS, Out.Bytes);
  OS << ";\n";
}

std::string writeGlue(const CInterface &Interface, ArrayRef<CPUCode> Versions,
                      bool FlushesDenormals) {
  std::string Text = Interface.Header;
  raw_string_ostream OS(Text);
  OS << "#define OCLC_HIDDEN __attribute__((visibility(\"hidden\")))\n";
  writeTables(OS, Versions, FlushesDenormals);
  // With this priority, the caller's own constructors can call kernels.
  OS << formatv(R"(
OCLC_HIDDEN void *oclc_load(const char *, size_t, void (*const *)(void))
    __asm__("{0}.load");
OCLC_HIDDEN void oclc_unload(void *) __asm__("{0}.unload");
OCLC_HIDDEN int oclc_call(void *, size_t, const oclc_range *,
                          const void *const *) __asm__("{0}.call");
static void *oclc_program;
__attribute__((constructor(101))) static void oclc_start(void) {{
  oclc_program =
      oclc_load(oclc_description, sizeof oclc_description - 1, oclc_functions);
}
__attribute__((destructor(101))) static void oclc_end(void) {{
  oclc_unload(oclc_program);
}
)",
                supportSymbol());
  for (auto [Index, Function] : enumerate(Interface.Functions)) {
    OS << Function.Prototype << " {\n  const void *oclc_values[] = {";
    for (const std::string &Name : drop_begin(Function.Parameters))
      OS << "&" << Name << ", ";
    OS << "0};\n  return oclc_call(oclc_program, " << Index
       << ", range, oclc_values);\n}\n";
  }
  return Text;
}

} // namespace oclc
