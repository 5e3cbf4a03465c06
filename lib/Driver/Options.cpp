#include "Driver/Options.h"

#include "Driver/DependencyFile.h"
#include "Driver/DeviceFile.h"
#include "Driver/OptionTable.h"
#include "Program/Device.h"
#include "Program/ProgramBinary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"

using namespace llvm;
using namespace llvm::opt;

namespace oclc {
namespace {

class Parser {
public:
  Parser(ArrayRef<const char *> Arguments, OptionSource From);
  Expected<Options> parse();

private:
  void fail(const Twine &Message) {
    Errors = joinErrors(std::move(Errors), createStringError(Message));
  }
  void failValue(const Arg &A, const Twine &Expectation);
  StringRef listedValue(OptionID ID);
  std::string fileName(OptionID ID);
  void allowOnlyIf(bool Condition, OptionID ID, const Twine &Requirement);

  void checkUnknown();
  void parseGoal();
  void parseTarget();
  void parseProcessors();
  void parseDevices();
  void parseLanguage();
  void parseClangOptions();
  void parseOptimization();
  void parseSpecConstants();
  void parseStandalone();
  void parseOutput();
  void parseDependencies();

  OptionSource From;
  Visibility Visible;
  OptionTable Table;
  InputArgList Args;
  Options Result;
  Error Errors = Error::success();
};

} // namespace

Parser::Parser(ArrayRef<const char *> Arguments, OptionSource From)
    : From(From),
      Visible(From == OptionSource::HostProgram ? InBuildOptions : DefaultVis) {
  unsigned MissingAt, MissingCount;
  Args = Table.ParseArgs(Arguments, MissingAt, MissingCount, Visible);
  if (MissingCount)
    fail(Twine("'") + Arguments[MissingAt] + "' needs a value");
}

void Parser::failValue(const Arg &A, const Twine &Expectation) {
  fail(Twine("invalid value '") + A.getValue() + "' in '" +
       A.getAsString(Args) + "': expected " + Expectation);
}

/// Empty if the option is absent, or if its value is not in the table.
StringRef Parser::listedValue(OptionID ID) {
  const Arg *A = Args.getLastArg(ID);
  if (!A)
    return {};
  std::vector<std::string> Values = Table.valuesOf(ID);
  if (is_contained(Values, A->getValue()))
    return A->getValue();
  failValue(*A, "one of " + join(Values, ", "));
  return {};
}

std::string Parser::fileName(OptionID ID) {
  const Arg *A = Args.getLastArg(ID);
  if (A && !*A->getValue())
    failValue(*A, "a file name");
  return A ? A->getValue() : "";
}

void Parser::allowOnlyIf(bool Condition, OptionID ID,
                         const Twine &Requirement) {
  const Arg *A = Args.getLastArg(ID);
  if (A && !Condition)
    fail("'" + (A->getAlias() ? A->getAlias() : A)->getSpelling().rtrim('=') +
         "' " + Requirement);
}

void Parser::checkUnknown() {
  for (const Arg *A : Args.filtered(OPT_UNKNOWN)) {
    std::string Given = A->getAsString(Args), Nearest;
    bool IsNear = Table.findNearest(Given, Nearest, Visible) <= 2;
    fail("unknown option '" + Twine(Given) + "'" +
         (IsNear ? "; did you mean '" + Nearest + "'?" : ""));
  }
  Result.Inputs = Args.getAllArgValues(OPT_INPUT);
  if (From == OptionSource::HostProgram)
    for (const std::string &Input : Result.Inputs)
      fail("unknown option '" + Input + "'");
}

void Parser::parseGoal() {
  // The option that stops earliest wins, as in Clang.
  constexpr std::pair<OptionID, Goal> Goals[] = {
      {OPT_autocomplete, Goal::Completions},
      {OPT_help, Goal::Help},
      {OPT_version, Goal::Version},
      {OPT_print_editor_flags, Goal::EditorFlags},
      {OPT_M, Goal::Dependencies},
      {OPT_E, Goal::Preprocessed},
      {OPT_fsyntax_only, Goal::SyntaxCheck},
      {OPT_c, Goal::Object},
      {OPT_create_library, Goal::Library}};
  for (auto [ID, Wanted] : reverse(Goals))
    if (Args.hasArg(ID))
      Result.Wanted = Wanted;
  if (Args.hasArg(OPT_v) && Result.Inputs.empty())
    Result.Wanted = std::min(Result.Wanted, Goal::Version);
  allowOnlyIf(false, OPT_serve, "goes with no other option");
  Result.WordToComplete = Args.getLastArgValue(OPT_autocomplete);
  allowOnlyIf(!Args.hasArg(OPT_c), OPT_create_library, "cannot go with -c");
  allowOnlyIf(Args.hasArg(OPT_create_library), OPT_enable_link_options,
              "needs -create-library");
}

void Parser::parseTarget() {
  if (From == OptionSource::HostProgram)
    Result.Machine = findTarget("native");
  else if (const Target *Named =
               findTarget(Args.getLastArgValue(OPT_target, Targets[0].Name)))
    Result.Machine = Named;
  else
    return void(listedValue(OPT_target));
  for (const Arg *A : Args.filtered(OPT_target))
    if (findTarget(A->getValue()) != Result.Machine)
      fail("'" + A->getAsString(Args) + "' conflicts with '" +
           Args.getLastArg(OPT_target)->getAsString(Args) +
           "': an output has one target");
  TargetFamily Family = Result.Machine->Family;
  bool IsSPIRV = Family == TargetFamily::SPIRV;
  allowOnlyIf(IsSPIRV, OPT_spirv_version, "is only for SPIR-V targets");
  allowOnlyIf(IsSPIRV, OPT_device, "is only for SPIR-V targets");
  allowOnlyIf(IsSPIRV, OPT_keep_linkage, "is only for SPIR-V targets");
  allowOnlyIf(!IsSPIRV, OPT_builtins,
              "is not for SPIR-V, where the driver has them; add --target");
  allowOnlyIf(!IsSPIRV, OPT_mcpu, "is not for SPIR-V; add --target");
  allowOnlyIf(!IsSPIRV, OPT_report,
              "is not for SPIR-V, where the driver decides the cost; add "
              "--target");
  allowOnlyIf(Family == TargetFamily::CPU, OPT_report_json,
              "is only for CPU targets");
  allowOnlyIf(Family == TargetFamily::CPU, OPT_fvector_width,
              "is only for CPU targets");
  allowOnlyIf(Family == TargetFamily::CPU, OPT_fno_shortcut,
              "is only for CPU targets");

  Result.KeepLinkage = Args.hasArg(OPT_keep_linkage);
  if (StringRef Version = listedValue(OPT_spirv_version); !Version.empty())
    Result.SPIRV.MaxMinorVersion = Version.back() - '0';
  to_integer(listedValue(OPT_fvector_width), Result.VectorWidth);

  Result.Source.Extensions = IsSPIRV ? ExtensionSet::forSPIRV()
                             : Family == TargetFamily::CPU
                                 ? ExtensionSet::forCPU()
                                 : ExtensionSet::forGPU();
  if (IsSPIRV)
    parseDevices();
  if (Family == TargetFamily::CPU)
    Result.Source.DeviceVersion = device::OpenCLVersion;
  Result.Source.PointerBits = Result.Machine->PointerBits;
  if (IsSPIRV)
    append_values(Result.Source.ClangArguments, "-D__SPIRV__",
                  "-D__SPIRV" + utostr(Result.Machine->PointerBits) + "__");
}

void Parser::parseProcessors() {
  std::vector<std::string> Names;
  for (const Arg *A : Args.filtered(OPT_mcpu))
    for (StringRef Name : split(A->getValue(), ','))
      if (!Name.empty() && !is_contained(Names, Name))
        Names.emplace_back(Name);
  if (Names.empty())
    Names.emplace_back(Result.Machine->Processor);
  Result.Processors = Names;
  if (Names.size() > MaxCodeVersions)
    fail("more than " + Twine(MaxCodeVersions) + " processors");
  if (Names.size() == 1 || Result.Machine->Family == TargetFamily::SPIRV)
    return;
  allowOnlyIf(Result.Machine->Family == TargetFamily::CPU, OPT_mcpu,
              "can name several processors only for CPU targets");
  if (Result.Wanted == Goal::Program)
    for (OptionID ID : {OPT_S, OPT_emit_llvm, OPT_report, OPT_report_json})
      allowOnlyIf(false, ID,
                  "is for one processor, but -mcpu names " + join(Names, ", "));
}

void Parser::parseDevices() {
  Result.DeviceFile = fileName(OPT_device);
  if (Result.DeviceFile.empty())
    return;
  std::vector<TargetDevice> &Devices = Result.SPIRV.Devices;
  if (Error E = readDeviceFile(Result.DeviceFile).moveInto(Devices))
    return fail(toString(std::move(E)));
  const Target *Fitting =
      findTarget(Devices[0].AddressBits == 32 ? "spirv32" : "spirv64");
  allowOnlyIf(Result.Machine == Fitting, OPT_target,
              "must be " + Fitting->Name + " for '" + Devices[0].Name + "'");
  Result.Machine = Fitting;
  Result.Source.Extensions = sharedExtensions(Devices);
  Result.Source.DeviceVersion =
      std::ranges::min(Devices, {}, &TargetDevice::Version).Version;
}

void Parser::parseLanguage() {
  // `-x c` is for ccache, which passes over languages that it does not know.
  if (Args.getLastArgValue(OPT_x) != "c")
    if (StringRef Kind = listedValue(OPT_x); !Kind.empty())
      Result.Source.Lang = &defaultLanguage(/*IsCXX=*/Kind == "clcpp");
  if (const Arg *A = Args.getLastArg(OPT_cl_std)) {
    Result.Source.Lang = findLanguage(A->getValue());
    if (!Result.Source.Lang)
      failValue(*A, "one of " + join(Table.valuesOf(OPT_cl_std), ", "));
  }
  allowOnlyIf(false, OPT_cl_zero_init_local,
              "is left out of oclc's OpenCL C++");
  std::vector<std::string> Items = Args.getAllArgValues(OPT_cl_ext);
  for (const std::string &Item : Items)
    Errors =
        joinErrors(std::move(Errors), Result.Source.Extensions.apply(Item));
  for (StringRef Item : Items)
    if (Item.consume_front("+"))
      Result.Source.Extensions.fillIfEmpty(Item);
}

void Parser::parseClangOptions() {
  std::vector<std::string> &Out = Result.Source.ClangArguments;
  for (const Arg *A : Args) {
    if (!A->getOption().hasFlag(ForClang))
      continue;
    // A separate value cannot be taken for the rest of another option's name.
    Out.emplace_back(A->getOption().getPrefixedName());
    if (A->getOption().getKind() == Option::JoinedOrSeparateClass)
      Out.emplace_back(A->getValue());
    else if (A->getNumValues())
      Out.back() += A->getValue();
  }
  listedValue(OPT_ffp_contract);
  for (OptionID ID :
       {OPT_fconstexpr_steps, OPT_fconstexpr_depth, OPT_ftemplate_depth})
    if (const Arg *A = Args.getLastArg(ID))
      if (unsigned Number; !to_integer(A->getValue(), Number, 10))
        failValue(*A, "a number");
  for (const Arg *A : Args.filtered(OPT_Xclang))
    if (auto Known = Table.valuesOf(OPT_Xclang);
        !is_contained(Known, A->getValue()))
      failValue(*A, "one of " + join(Known, ", "));
  if (Args.hasFlagNoClaim(OPT_Ofast, OPT_O, /*Default=*/false))
    Out.emplace_back("-cl-fast-relaxed-math");
  if (Args.hasFlag(OPT_fno_strict_aliasing, OPT_fstrict_aliasing,
                   /*Default=*/false))
    Out.emplace_back("-relaxed-aliasing");
  if (const Arg *A = Args.getLastArg(OPT_ferror_limit)) {
    if (unsigned Limit; !to_integer(A->getValue(), Limit, 10))
      failValue(*A, "a number");
    append_values(Out, "-ferror-limit", A->getValue());
  }
  if (const Arg *A =
          Args.getLastArg(OPT_fcolor_diagnostics, OPT_fno_color_diagnostics))
    Result.Color = A->getOption().matches(OPT_fcolor_diagnostics);
}

void Parser::parseOptimization() {
  // As in Clang, a bare -O is -O1, and -Os, -Oz and -Og are accepted.
  StringRef Level = Args.getLastArgValue(OPT_O, "2");
  if (Args.hasFlag(OPT_Ofast, OPT_O, /*Default=*/false))
    Result.Backend.OptLevel = 3;
  else if (Level.empty() || Level == "g")
    Result.Backend.OptLevel = 1;
  else if (Level != "s" && Level != "z")
    to_integer(listedValue(OPT_O), Result.Backend.OptLevel);
  if (Args.hasArg(OPT_cl_opt_disable))
    Result.Backend.OptLevel = 0;
  Result.NamesOptLevel = Args.hasArg(OPT_O, OPT_Ofast);
  for (const Arg *A : Args.filtered(OPT_fno_shortcut))
    for (StringRef Name : A->getValues()) {
      size_t Index = find(ShortcutNames, Name) - ShortcutNames;
      if (Name == "all")
        Result.SwitchedOff.set();
      else if (Index < Result.SwitchedOff.size())
        Result.SwitchedOff.set(Index);
      else
        fail("unknown shortcut '" + Name + "'; the known ones are " +
             join(ArrayRef(ShortcutNames), ", "));
    }
  Result.DenormalsAreZero = Args.hasArg(OPT_cl_denorms_are_zero);
  Result.UsesLibclc = listedValue(OPT_builtins) == "libclc";
  Result.RoundsCorrectly = Args.hasArg(OPT_cl_correctly_rounded);
}

void Parser::parseSpecConstants() {
  for (const Arg *A : Args.filtered(OPT_spec_constant)) {
    auto [Id, Bits] = StringRef(A->getValue()).split('=');
    SpecConstantValue Value;
    int64_t Negative;
    if (Bits.starts_with("-") && to_integer(Bits, Negative))
      Value.Bits = Negative;
    else if (!to_integer(Bits, Value.Bits))
      Id = {};
    if (to_integer(Id, Value.Id, 10))
      Result.SpecConstants.push_back(Value);
    else
      failValue(*A, "two integers, as in 3=0x3f800000");
  }
}

void Parser::parseStandalone() {
  StandaloneOptions &Standalone = Result.Standalone;
  Standalone = {Args.hasArg(OPT_standalone, OPT_shared),
                Args.hasArg(OPT_shared), fileName(OPT_header),
                Args.getLastArgValue(OPT_prefix).str()};
  for (OptionID ID : {OPT_header, OPT_prefix})
    allowOnlyIf(Standalone.Wanted, ID, "needs --standalone or -shared");
  if (!Standalone.Wanted)
    return;
  for (OptionID ID : {OPT_standalone, OPT_shared})
    allowOnlyIf(Result.Machine->Family == TargetFamily::CPU, ID,
                "is only for CPU targets, such as --target=native");
  for (OptionID ID : {OPT_S, OPT_emit_llvm, OPT_embed, OPT_create_library})
    allowOnlyIf(false, ID, "cannot go with --standalone or -shared");
  if (!Standalone.Prefix.empty() && !isIdentifier(Standalone.Prefix))
    failValue(*Args.getLastArg(OPT_prefix), "the start of a C identifier");
  // Build systems write -c for whatever makes an object.
  if (Result.Wanted == Goal::Object)
    Result.Wanted = Goal::Program;
}

void Parser::parseOutput() {
  BackendOptions &Backend = Result.Backend;
  bool AsText = Args.hasArg(OPT_S);
  if (Args.hasArg(OPT_emit_llvm))
    Backend.Output = AsText ? OutputForm::TextualIR : OutputForm::Bitcode;
  else if (AsText)
    Backend.Output = OutputForm::Assembly;
  Result.OutputFile = fileName(OPT_o);
  // Clang's users write -c for any output, and an object is neither of these.
  bool NamesSPIRV = Result.Machine->Family == TargetFamily::SPIRV &&
                    Result.OutputFile.ends_with(".spv");
  if (Result.Wanted == Goal::Object &&
      (Backend.Output == OutputForm::Assembly || NamesSPIRV)) {
    Result.Wanted = Goal::Program;
    Result.KeepLinkage = Result.Machine->Family == TargetFamily::SPIRV;
  }
  allowOnlyIf(Backend.Output != OutputForm::Assembly, OPT_create_library,
              "cannot go with -S");
  Backend.DebugInfo = Args.hasFlag(OPT_g, OPT_g0, /*Default=*/false);
  Backend.Report = Args.hasArg(OPT_report, OPT_report_json);
  Result.ReportsInJSON =
      Args.hasFlag(OPT_report_json, OPT_report, /*Default=*/false);
  Result.Source.LineTables = Backend.DebugInfo || Backend.Report;

  Result.ReflectionFile = fileName(OPT_reflect);
  bool IsProgram = Result.Wanted == Goal::Program;
  allowOnlyIf(IsProgram, OPT_report, "needs a whole program");
  allowOnlyIf(IsProgram, OPT_report_json, "needs a whole program");
  allowOnlyIf(IsProgram, OPT_reflect, "needs a whole program");
  if (const Arg *A = Args.getLastArg(OPT_embed)) {
    Result.EmbeddedName = A->getValue();
    if (!isIdentifier(Result.EmbeddedName))
      failValue(*A, "a C identifier");
    else if (isHostKeyword(Result.EmbeddedName) ||
             Result.EmbeddedName == "main")
      failValue(*A, "a name that is not reserved in C or C++");
  }
}

void Parser::parseDependencies() {
  DependencyOptions &Dependencies = Result.Dependencies;
  Dependencies.Wanted = Args.hasArg(OPT_M, OPT_MD);
  for (OptionID ID : {OPT_MF, OPT_MT, OPT_MQ, OPT_MP})
    allowOnlyIf(Dependencies.Wanted, ID, "needs -M or -MD");
  Dependencies.File = fileName(OPT_MF);
  Dependencies.EmptyHeaderRules = Args.hasArg(OPT_MP);
  for (const Arg *A : Args.filtered(OPT_MT, OPT_MQ))
    Dependencies.RuleTargets.push_back(A->getOption().matches(OPT_MQ)
                                           ? quoteForMake(A->getValue())
                                           : A->getValue());
}

Expected<Options> Parser::parse() {
  checkUnknown();
  parseGoal();
  parseTarget();
  parseLanguage();
  parseClangOptions();
  parseOptimization();
  parseSpecConstants();
  parseStandalone();
  parseOutput();
  parseProcessors();
  parseDependencies();
  if (Errors)
    return std::move(Errors);
  return std::move(Result);
}

Expected<Options> parseOptions(ArrayRef<const char *> Arguments,
                               OptionSource From) {
  return Parser(Arguments, From).parse();
}

} // namespace oclc
