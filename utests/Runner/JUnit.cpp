#include "Runner/JUnit.h"

#include "Host/Error.h"

#include <bit>
#include <string_view>

namespace utest {

/// The length of the UTF-8 character that Text begins with, or 0 if it is
/// malformed or not allowed in XML 1.0.
static size_t characterLength(std::string_view Text) {
  unsigned char Lead = Text[0];
  if (Lead < 0x80)
    return Lead >= ' ' || Lead == '\n' || Lead == '\t';
  size_t Length = std::countl_one(Lead);
  if (Length < 2 || Length > 4 || Length > Text.size())
    return 0;
  char32_t Code = Lead & 0x7f >> Length;
  for (unsigned char Byte : Text.substr(1, Length - 1)) {
    if (Byte >> 6 != 2)
      return 0;
    Code = Code << 6 | (Byte & 0x3f);
  }
  constexpr char32_t Smallest[] = {0x80, 0x800, 0x10000};
  bool Allowed = Code < 0xd800 || (Code >= 0xe000 && Code < 0xfffe) ||
                 (Code >= 0x10000 && Code < 0x110000);
  return Allowed && Code >= Smallest[Length - 2] ? Length : 0;
}

static std::string escape(std::string_view Text) {
  std::string Escaped;
  while (!Text.empty()) {
    size_t Length = characterLength(Text);
    if (Length == 0)
      Escaped += format("\\x%02x", static_cast<unsigned char>(Text[0]));
    else if (Text[0] == '&' || Text[0] == '<' || Text[0] == '>' ||
             Text[0] == '"')
      Escaped += format("&#%d;", Text[0]);
    else
      Escaped += Text.substr(0, Length);
    Text.remove_prefix(Length ? Length : 1);
  }
  return Escaped;
}

static std::string element(const char *Tag, const std::string &Message) {
  return format("<%s message=\"%s\">%s</%s>", Tag,
                escape(Message.substr(0, Message.find('\n'))).c_str(),
                escape(Message).c_str(), Tag);
}

std::string junitDocument(const std::vector<NamedResult> &Results,
                          const Properties &Setting) {
  std::string Cases = "  <properties>\n";
  for (const auto &[Name, Value] : Setting)
    Cases += format("    <property name=\"%s\" value=\"%s\"/>\n", Name.c_str(),
                    escape(Value).c_str());
  Cases += "  </properties>\n";
  size_t Failures = 0, Skips = 0;
  double Seconds = 0;
  for (const auto &[Name, Ended] : Results) {
    std::string Detail;
    if (Ended.Kind == Outcome::Failed) {
      ++Failures;
      Detail = element("failure", Ended.Message);
    } else if (Ended.Kind != Outcome::Passed) {
      ++Skips;
      bool Expected = Ended.Kind == Outcome::ExpectedFailure;
      Detail = element("skipped",
                       (Expected ? "expected failure: " : "") + Ended.Message);
    }
    Seconds += Ended.Seconds;
    Cases += format("  <testcase classname=\"utest\" name=\"%s\" "
                    "time=\"%.3f\">%s</testcase>\n",
                    escape(Name).c_str(), Ended.Seconds, Detail.c_str());
  }
  return format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                "<testsuite name=\"utest_run\" tests=\"%zu\" failures=\"%zu\" "
                "errors=\"0\" skipped=\"%zu\" time=\"%.3f\">\n",
                Results.size(), Failures, Skips, Seconds) +
         Cases + "</testsuite>\n";
}

} // namespace utest
