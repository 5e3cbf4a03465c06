#include "Backend/CPU/Report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace oclc {

static StringRef describe(Cost What) {
  switch (What) {
  case Cost::Gather:
    return "gather";
  case Cost::Scatter:
    return "scatter";
  case Cost::OneLaneAtATime:
    return "not vectorised: runs one lane at a time";
  case Cost::ScalarRegion:
    return "not vectorised: this region is faster in scalar code";
  }
}

std::string reportCosts(const KernelUnit &Kernel, std::vector<CostNote> Notes) {
  SmallVector<StringRef> Taken;
  for (auto [Index, Name] : enumerate(ShortcutNames))
    if (Kernel.Allowed.taken()[Index])
      Taken.push_back(Name);
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "kernel " << Kernel.Info.Name << "\n"
     << "  vector width: " << Kernel.Code.VectorWidth << "\n"
     << "  barrier regions: " << Kernel.RegionCount << "\n"
     << "  local memory: " << Kernel.Info.LocalMemorySize << " bytes\n"
     << "  kept across barriers: " << Kernel.Code.PrivateSizePerItem
     << " bytes for each work-item\n"
     << "  shortcuts: " << (Taken.empty() ? "none" : join(Taken, " ")) << "\n";
  // Each region is compiled twice, and a block may be in several regions.
  auto Key = [](const CostNote &Note) {
    return std::tie(Note.Where.File, Note.Where.Line, Note.Where.Column,
                    Note.What);
  };
  sort(Notes, [&](auto &Left, auto &Right) { return Key(Left) < Key(Right); });
  Notes.erase(
      unique(Notes,
             [&](auto &Left, auto &Right) { return Key(Left) == Key(Right); }),
      Notes.end());
  for (const CostNote &Note : Notes)
    OS << "  " << (Note.Where ? Note.Where.str() : "without a source line")
       << ": " << describe(Note.What) << "\n";
  return Text;
}

} // namespace oclc
