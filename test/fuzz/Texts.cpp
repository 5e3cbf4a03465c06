// The texts that host programs and kernels write: build options and formats.

#include "Fuzzer.h"

#include "Driver/BuildRequest.h"
#include "Driver/Options.h"
#include "Launch/Printf.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace oclc::fuzz {

static void tryQuoting(Fuzzer &Random) {
  std::vector<std::string> Words(Random.below(4));
  std::string Text;
  for (std::string &Word : Words) {
    Text += " \"";
    for (size_t Size = Random.below(6); Size > 0; --Size) {
      Word += Random.pick(StringRef("a- \t\n\"'\xe9"));
      Text += Word.back() == '"' ? "\\\"" : Word.substr(Word.size() - 1);
    }
    Text += "\"\t";
  }
  expect(splitOptions(Fuzzer::fence(Text)) == Words,
         "quoted words come back as they were", Text);
}

bool tryOptionString(Fuzzer &Random) {
  tryQuoting(Random);
  std::string Text = Random.mutate(
      "-D A=\"1 2\" -Iinclude -cl-std=CL2.0 -cl-ext=+a,-cl_khr_fp64 -O1 -Wall",
      {" ",
       "\"",
       "\\",
       "=",
       ",",
       "*",
       " -",
       " --",
       " -- ",
       " -D",
       " -U",
       " -W",
       " -x c",
       " -o k ",
       " -E ",
       " -MD ",
       " -include ",
       " --reflect=k ",
       " @k ",
       " -ferror-limit=",
       " -fvector-width=",
       " -ffp-contract=",
       "4294967296"});
  std::optional<std::vector<std::string>> Words =
      splitOptions(Fuzzer::fence(Text));
  if (!Words)
    return false;
  Expected<Options> Opts = parseOptions(
      to_vector(map_range(*Words, [](auto &Word) { return Word.c_str(); })),
      OptionSource::HostProgram);
  if (errorToBool(Opts.takeError()))
    return false;
  expect(Opts->Wanted == Goal::Program && Opts->Inputs.empty() &&
             Opts->OutputFile.empty() && Opts->ReflectionFile.empty() &&
             !Opts->Dependencies.Wanted && Opts->Machine->Name == "native",
         "a host program only gets a program for this machine", Text);

  // Clang parses some of the options again, which takes much longer.
  if (Random.below(16) == 0) {
    BuildResponse Response =
        runBuild({BuildAction::Compile,
                  Text,
                  {{InputKind::Source, "kernel void k() {}"}}});
    expect(Response.Status == BuildStatus::Success
               ? !Response.Binary.empty()
               : StringRef(Response.Log).contains("error: "),
           "a build gives a binary or says why not", Text);
  }
  return true;
}

/// A conversion that C has too must print as it does there.
template <class T>
static void tryAgainstC(Fuzzer &Random, StringRef Length,
                        StringRef Specifiers) {
  std::string Format = "a%%%";
  for (size_t Flags = Random.below(3); Flags > 0; --Flags)
    Format += Random.pick(StringRef("-+ #0"));
  if (Random.below(2))
    Format += utostr(1 + Random.below(30));
  if (Random.below(2))
    Format += "." + utostr(Random.below(30));
  Format += Length.str() + Random.pick(Specifiers) + "\n";

  T Value;
  uint64_t Bits = Random.bits() >> Random.below(64) * Random.below(2);
  std::memcpy(&Value, &Bits, sizeof Value);
  std::string Wanted;
  raw_string_ostream(Wanted) << format(Format.c_str(), Value);
  PrintfArgument Argument = {0, sizeof Value, 1, std::is_floating_point_v<T>};
  expect(runtime::formatPrintf(Fuzzer::fence(Format), Argument,
                               reinterpret_cast<char *>(&Value))
                 .Text == Wanted,
         "a scalar prints as in C", Format);
}

bool tryPrintfFormat(Fuzzer &Random) {
  tryAgainstC<int32_t>(Random, Random.pick<StringRef[3]>({"", "h", "hh"}),
                       "diouxX");
  tryAgainstC<int64_t>(Random, "l", "diouxX");
  tryAgainstC<double>(Random, "", "aAeEfFgG");

  struct {
    int32_t Number = -1;
    float Vector[4] = {1, 2, 3, 4};
    const char *Text = "text";
    int16_t Last[2] = {5, 6};
  } Data;
  using Values = decltype(Data);
  constexpr PrintfArgument Arguments[] = {
      {offsetof(Values, Number), 4, 1},
      {offsetof(Values, Vector), 4, 4, /*IsFloat=*/true},
      {offsetof(Values, Text), 8, 1, /*IsFloat=*/false, /*IsPointer=*/true},
      {offsetof(Values, Last), 2, 2}};
  StringRef Bytes(reinterpret_cast<char *>(&Data),
                  offsetof(Values, Last) + sizeof Data.Last);
  std::string Format = Random.mutate(
      "%-4d and %5.2v4hlf%% of %.3s, %#v2hx",
      {"%", "%n", "%s", "*", "$", ".", "v", "v3", "v16", "hh", "l", "ll", "L",
       "p", "c", "0", "65536", "2147483647", "99999999999999999999"});
  // The format and the data take turns at the fence.
  auto [Text, Fits] =
      runtime::formatPrintf(Fuzzer::fence(Format), Arguments, Bytes.begin());
  expect(Text == runtime::formatPrintf(Format, Arguments,
                                       Fuzzer::fence(Bytes).begin())
                     .Text,
         "the text depends on the format and the arguments alone", Format);
  expect(Text.size() < 1 << 20, "the text is bounded", Format);
  return Fits;
}

} // namespace oclc::fuzz
