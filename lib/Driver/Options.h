// What a command line or a host program's build options ask for.

#ifndef OCLC_DRIVER_OPTIONS_H
#define OCLC_DRIVER_OPTIONS_H

#include "Backend/BackendOptions.h"
#include "Backend/CPU/Base/Shortcuts.h"
#include "Backend/SPIRV/SPIRVBackend.h"
#include "Driver/Targets.h"
#include "Frontend/SPIRVReader.h"
#include "Frontend/SourceCompiler.h"
#include "Program/BuildProtocol.h"

#include <optional>

namespace oclc {

/// In the order of how far the work goes.
enum class Goal {
  Help,
  Version,
  Completions,
  EditorFlags,
  Dependencies, ///< -M
  Preprocessed, ///< -E
  SyntaxCheck,
  Object,
  Library,
  Program,
};

struct DependencyOptions {
  bool Wanted = false;
  std::string File;
  /// Already quoted for Make.
  std::vector<std::string> RuleTargets;
  bool EmptyHeaderRules = false;
};

struct StandaloneOptions {
  bool Wanted = false;
  bool IsShared = false;
  std::string HeaderFile;
  std::string Prefix;
};

struct Options {
  Goal Wanted = Goal::Program;
  const Target *Machine = &Targets[0];
  /// Its language is null if each file's name decides.
  SourceOptions Source;
  std::vector<SpecConstantValue> SpecConstants;
  bool DenormalsAreZero = false;
  bool RoundsCorrectly = false;
  /// Otherwise an object that was compiled with -O0 decides.
  bool NamesOptLevel = false;
  bool UsesLibclc = false;
  bool KeepLinkage = false;

  BackendOptions Backend;
  SPIRVOptions SPIRV;
  /// At least one, and more only for a CPU. An empty name is the baseline.
  std::vector<std::string> Processors = {""};
  unsigned VectorWidth = 0;
  ShortcutSet SwitchedOff;
  CodeOrder Order;
  FeatureSet HiddenFeatures = 0;

  // Only a command line has these.
  std::vector<std::string> Inputs;
  std::string OutputFile;
  std::string ReflectionFile;
  bool ReportsInJSON = false;
  std::string DeviceFile;
  std::string EmbeddedName;
  StandaloneOptions Standalone;
  DependencyOptions Dependencies;
  std::optional<bool> Color;
  std::string WordToComplete;
};

enum class OptionSource {
  CommandLine,
  /// The target is this machine, and no option names a file to write.
  HostProgram,
};

/// Fails with one error for each argument that is wrong.
llvm::Expected<Options> parseOptions(llvm::ArrayRef<const char *> Arguments,
                                     OptionSource From);

} // namespace oclc

#endif
