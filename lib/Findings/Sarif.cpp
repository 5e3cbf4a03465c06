#include "Findings/Finding.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace oclc::check {

static json::Object text(StringRef Text) {
  return json::Object{
      {"text", json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text)}};
}

/// In a message, brackets and braces stand for links and arguments.
static json::Object message(StringRef Text) {
  std::string Escaped;
  for (char Each : Text) {
    if (Each == '[' || Each == ']')
      Escaped += '\\';
    Escaped.append(Each == '{' || Each == '}' ? 2 : 1, Each);
  }
  return text(Escaped);
}

static std::string uriOf(StringRef Path) {
  std::string URI = Path.starts_with("/") ? "file://" : "";
  for (char Each : Path)
    if (isAlnum(Each) || StringRef("/-._~").contains(Each))
      URI += Each;
    else
      URI += "%" + toHex(StringRef(&Each, 1));
  return URI;
}

static json::Object location(const Frame &At, StringRef Message = "") {
  json::Object Region{{"startLine", At.Line}};
  if (At.Column)
    Region["startColumn"] = At.Column;
  json::Object Physical{
      {"artifactLocation", json::Object{{"uri", uriOf(At.File)}}},
      {"region", std::move(Region)}};
  if (!At.Text.empty())
    Physical["contextRegion"] =
        json::Object{{"startLine", At.Line}, {"snippet", text(At.Text)}};
  json::Object Location{{"physicalLocation", std::move(Physical)}};
  if (!Message.empty())
    Location["message"] = message(Message);
  return Location;
}

static json::Object result(const Finding &Found) {
  std::string Message = Found.Subject + ": " + Found.Message;
  json::Array Locations, Related, Frames;
  for (const Note &Each : Found.Notes)
    if (Each.At.Line)
      Related.push_back(location(Each.At, Each.Text));
    else
      Message += "\n" + Each.Text;
  for (const Frame &Each : Found.Stack)
    Frames.push_back(json::Object{{"location", location(Each, Each.Function)}});
  if (!Found.Stack.empty())
    Locations.push_back(location(Found.Stack.front()));
  return json::Object{
      {"ruleId", KindNames[unsigned(Found.Which)]},
      {"level", "error"},
      {"message", message(Message)},
      {"locations", std::move(Locations)},
      {"relatedLocations", std::move(Related)},
      {"stacks", json::Array{json::Object{{"frames", std::move(Frames)}}}},
      {"occurrenceCount", Found.Count}};
}

void writeSarif(const Findings &All, raw_ostream &Out) {
  json::Array Rules, Results;
  for (StringRef Name : KindNames)
    Rules.push_back(json::Object{{"id", Name}});
  for (const Finding &Each : All.list())
    Results.push_back(result(Each));
  json::Object Driver{{"name", "oclc-check"}, {"rules", std::move(Rules)}};
  json::Object Run{{"tool", json::Object{{"driver", std::move(Driver)}}},
                   {"results", std::move(Results)}};
  json::OStream(Out, /*IndentSize=*/2)
      .value(json::Object{{"version", "2.1.0"},
                          {"runs", json::Array{std::move(Run)}}});
  Out << "\n";
}

} // namespace oclc::check
