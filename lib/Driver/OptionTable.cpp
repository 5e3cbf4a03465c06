#include "Driver/OptionTable.h"

#include "Driver/Targets.h"
#include "Frontend/Language.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::opt;

namespace oclc {

#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#define OPTTABLE_PREFIXES_UNION_CODE
#include "Options.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE
#undef OPTTABLE_PREFIXES_UNION_CODE

static constexpr OptTable::Info Descriptions[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

OptionTable::OptionTable()
    : PrecomputedOptTable(OptionStrTable, OptionPrefixesTable, Descriptions,
                          OptionPrefixesUnion) {
  setDashDashParsing(true);
}

std::vector<std::string> OptionTable::valuesOf(OptionID ID) const {
  std::vector<std::string> Values;
  if (ID == OPT_target)
    for (const Target &T : Targets)
      Values.emplace_back(T.Name);
  else if (ID == OPT_cl_std)
    for (const Language &L : Languages)
      Values.emplace_back(L.Name);
  else if (const char *List = Descriptions[ID - 1].Values)
    for (StringRef Value : split(List, ','))
      Values.emplace_back(Value);
  return Values;
}

void OptionTable::printUsage(raw_ostream &OS) const {
  printHelp(OS, "oclc [options] file... [@response-file]",
            "offline compiler for OpenCL C and C++ kernels",
            /*ShowHidden=*/false, /*ShowAllAliases=*/false,
            Visibility(DefaultVis));
  OS << "Targets: " << join(valuesOf(OPT_target), ", ")
     << "; the first is the default. Clang's triples for them, spir64 and spir "
        "are accepted too\n"
     << "Languages: " << join(valuesOf(OPT_cl_std), ", ") << "\n";
}

void OptionTable::printCompletions(StringRef Word, raw_ostream &OS) const {
  for (const Info &Option : Descriptions) {
    if (!Option.HelpText || Option.hasNoPrefix() ||
        Option.AliasID == OPT_target)
      continue;
    StringRef Name = getOptionPrefixedName(Option.ID);
    if (Word.starts_with(Name) && Option.Kind == opt::Option::JoinedClass) {
      for (const std::string &Value : valuesOf(OptionID(Option.ID)))
        if (StringRef(Value).starts_with(Word.substr(Name.size())))
          OS << Name << Value << "\n";
    } else if (Name.starts_with(Word)) {
      OS << Name << "\n";
    }
  }
}

} // namespace oclc
