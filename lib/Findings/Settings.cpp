#include "Findings/Settings.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <fnmatch.h>

using namespace llvm;

namespace oclc::check {

static Error parseKinds(StringRef List, uint32_t &Kinds) {
  Kinds = 0;
  for (StringRef Name : split(List, ',')) {
    size_t Index = find(KindNames, Name) - KindNames;
    if (Name == "all")
      Kinds = AllKinds;
    else if (Index < std::size(KindNames))
      Kinds |= bitOf(Kind(Index));
    else
      return createStringError("unknown kind '" + Name +
                               "'; the known ones are " +
                               join(ArrayRef(KindNames), ", ") + " and all");
  }
  return Error::success();
}

static Error readSuppressions(StringRef Path, std::vector<Suppression> &Into) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  size_t Number = 0;
  for (StringRef Line : split((*File)->getBuffer(), '\n')) {
    ++Number;
    if (Line = Line.trim(); Line.empty() || Line.starts_with("#"))
      continue;
    auto [Kinds, Pattern] = Line.split(':');
    Suppression &New = Into.emplace_back(Suppression{0, Pattern.trim().str()});
    if (Error E = New.Pattern.empty()
                      ? createStringError("expected KIND:PATTERN")
                      : parseKinds(Kinds.trim(), New.Kinds))
      return createFileError(Path, Number, std::move(E));
  }
  return Error::success();
}

Error Settings::apply(StringRef Option) {
  auto [Name, Value] = Option.split('=');
  if (Option == "--leaks") {
    FindsLeaks = true;
  } else if (Option == "--stop") {
    Stops = true;
  } else if (!is_contained({"--checks", "--disable", "--enable",
                            "--exit-status", "--lanes-from", "--sarif",
                            "--suppress"},
                           Name)) {
    return createStringError("unknown option '" + Option + "'");
  } else if (Value.empty()) {
    return createStringError("'" + Name + "' needs a value after '='");
  } else if (Name == "--exit-status") {
    if (!to_integer(Value, ExitStatus, 10))
      return createStringError("'" + Name + "' takes a number up to 255");
  } else if (Name == "--lanes-from") {
    if (!to_integer(Value, LanesFrom, 10))
      return createStringError("'" + Name + "' takes a number");
  } else if (Name == "--sarif") {
    // The program may change its directory.
    SmallString<128> Path = Value;
    std::ignore = sys::fs::make_absolute(Path);
    SarifFile = Path.str();
  } else if (Name == "--suppress") {
    return readSuppressions(Value, Suppressions);
  } else {
    uint32_t Named = 0;
    if (Error E = parseKinds(Value, Named))
      return E;
    Kinds = Name == "--checks"   ? Named
            : Name == "--enable" ? Kinds | Named
                                 : Kinds & ~Named;
  }
  return Error::success();
}

uint32_t Settings::instrumentation() const {
  uint32_t Parts = Kinds & ~bitOf(Kind::API) ? Bounds : 0U;
  if (wants(Kind::Uninitialized))
    Parts |= Validity;
  if (wants(Kind::DataRace) || wants(Kind::UniformWrite))
    Parts |= Races | Meetings;
  if (wants(Kind::BarrierDivergence))
    Parts |= Meetings;
  return Parts && Stops ? Parts | Traps : Parts;
}

bool Settings::suppresses(const Finding &Found) const {
  std::vector<std::string> Names = {Found.Subject};
  for (const Frame &Each : Found.Stack) {
    Names.push_back(Each.Function);
    for (StringRef File :
         {StringRef(Each.File), sys::path::filename(Each.File)})
      append_values(Names, File.str(), (File + ":" + Twine(Each.Line)).str());
  }
  return any_of(Suppressions, [&](const Suppression &Rule) {
    return (Rule.Kinds & bitOf(Found.Which)) &&
           any_of(Names, [&](const std::string &Name) {
             return fnmatch(Rule.Pattern.c_str(), Name.c_str(), 0) == 0;
           });
  });
}

int conclude(const Findings &All, const Settings &Given, int Status) {
  fputs(All.summary().c_str(), stderr);
  if (!Given.SarifFile.empty())
    if (Error E = writeToOutput(Given.SarifFile, [&](raw_ostream &Out) {
          writeSarif(All, Out);
          return Error::success();
        })) {
      fprintf(stderr, "oclc-check: error: %s\n",
              toString(std::move(E)).c_str());
      return Status ? Status : UsageStatus;
    }
  return Status || All.list().empty() ? Status : Given.ExitStatus;
}

} // namespace oclc::check
