// The command line of oclc-bench.
#pragma once

#include <string>
#include <vector>

namespace bench {

struct Options {
  /// Empty lists leave the choice open.
  std::vector<std::string> Sections, Platforms, Patterns;
  double Scale = 1;
  unsigned Rounds = 4;
  bool Thorough = false;
  bool KeepCaches = false;
  bool List = false;
  bool Help = false;
  /// For our compiler only.
  std::string BuildOptions;
  /// The folder to fill with PTX, and the folder to take it from.
  std::string CompileTo, Precompiled;
  std::string KernelFolder;
  /// Where the packages of the compile section are unpacked, if not in /.
  std::string Root;

  /// Whether a row is wanted. A pattern may match all of "kind/name" or either
  /// part.
  bool selects(const std::string &Row) const;
  bool selectsPlatform(const std::string &Name) const;
};

extern const char Usage[];

/// Fails on a bad option.
Options parseOptions(int Count, char **Arguments);

} // namespace bench
