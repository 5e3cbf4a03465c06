#include "Findings/Finding.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace oclc::check {

std::string counted(uint64_t Count, StringRef Noun) {
  return utostr(Count) + " " + Noun.str() + (Count == 1 ? "" : "s");
}

static std::string placeOf(const Frame &At) {
  return At.File + ":" + utostr(At.Line) +
         (At.Column ? ":" + utostr(At.Column) : "");
}

static std::string placeOf(const Finding &Found) {
  return Found.Stack.empty() ? Found.Subject : placeOf(Found.Stack.front());
}

static void quote(raw_ostream &Out, const Frame &At) {
  if (At.Text.empty() || At.Column > At.Text.size())
    return;
  Out << format_decimal(At.Line, 5) << " | " << At.Text << "\n";
  if (At.Column == 0)
    return;
  Out << "      | ";
  // A character of UTF-8 takes one column, however many bytes it has.
  for (char Each : StringRef(At.Text).take_front(At.Column - 1))
    if ((Each & 0xc0) != 0x80)
      Out << (Each == '\t' ? '\t' : ' ');
  Out << "^\n";
}

std::string Finding::str() const {
  std::string Text;
  raw_string_ostream Out(Text);
  Out << placeOf(*this) << ": error: " << Message << " ["
      << KindNames[unsigned(Which)] << "]\n";
  if (!Stack.empty())
    quote(Out, Stack.front());
  for (size_t Next = 1; Next < Stack.size(); ++Next) {
    Out << placeOf(Stack[Next]) << ": note: in '" << Stack[Next - 1].Function
        << "', called from here\n";
    quote(Out, Stack[Next]);
  }
  for (const Note &Each : Notes) {
    if (Each.At.Line)
      Out << placeOf(Each.At) << ": ";
    Out << "note: " << Each.Text << "\n";
    quote(Out, Each.At);
  }
  return Text;
}

bool Findings::add(const Finding &Found) {
  auto [Place, IsNew] = Indices.try_emplace(Found.Key, List.size());
  if (IsNew)
    List.push_back(Found);
  else
    List[Place->second].Count += Found.Count;
  return IsNew;
}

std::string Findings::summary() const {
  if (List.empty())
    return "oclc-check: no errors\n";
  std::string Lines;
  uint64_t Total = 0;
  for (const Finding &Each : List) {
    Total += Each.Count;
    Lines += "  " + placeOf(Each) + ": " +
             KindNames[unsigned(Each.Which)].str() + ", " +
             counted(Each.Count, "time");
    // Programs that come as strings all have one name.
    if (!Each.Stack.empty())
      Lines += ", in '" + Each.Stack.front().Function + "'";
    Lines += "\n";
  }
  return "oclc-check: " + counted(Total, "error") + " at " +
         counted(List.size(), "place") + "\n" + Lines;
}

} // namespace oclc::check
