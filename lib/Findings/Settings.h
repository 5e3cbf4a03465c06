// The options of oclc-check, which OCLC_CHECK takes too.

#ifndef OCLC_FINDINGS_SETTINGS_H
#define OCLC_FINDINGS_SETTINGS_H

#include "Findings/Finding.h"
#include "llvm/Support/Error.h"

namespace oclc::check {

/// Starts an OCLC_CHECK that names the folder of a running oclc-check, which
/// has these two files.
inline constexpr char FolderMark = '@';
inline constexpr char SettingsFile[] = "/settings", JournalFile[] = "/journal";

/// The exit status for a wrong option.
inline constexpr int UsageStatus = 2;

struct Suppression {
  /// A set of kinds.
  uint32_t Kinds = 0;
  std::string Pattern;
};

template <class Coder> void members(Coder &C, Suppression &S) {
  C(S.Kinds, S.Pattern);
}

struct Settings {
  uint32_t Kinds = AllKinds & ~bitOf(Kind::UniformWrite);
  bool FindsLeaks = false;
  bool Stops = false;
  uint8_t ExitStatus = 1;
  /// A launch with fewer work-items runs one at a time.
  uint64_t LanesFrom = 1024;
  std::string SarifFile;
  std::vector<Suppression> Suppressions;

  /// Takes one option, and reads the file that it names.
  llvm::Error apply(llvm::StringRef Option);

  bool wants(Kind Which) const { return Kinds & bitOf(Which); }
  /// What kernels need for that.
  uint32_t instrumentation() const;
  bool suppresses(const Finding &Found) const;
};

template <class Coder> void members(Coder &C, Settings &S) {
  C(S.Kinds, S.FindsLeaks, S.Stops, S.ExitStatus, S.LanesFrom, S.SarifFile,
    S.Suppressions);
}

/// Prints the summary and writes the SARIF file. Returns the exit status of a
/// run whose program has ended with \p Status.
int conclude(const Findings &All, const Settings &Given, int Status);

} // namespace oclc::check

#endif
