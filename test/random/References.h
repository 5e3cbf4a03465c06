// The reference's results, as hashes that a file can keep for later runs.
#pragma once

#include "Implementation.h"

#include <fstream>
#include <map>

namespace fuzz {

class References {
public:
  /// \p Path may be empty. Several processes may share the file.
  References(Implementation &Reference, const std::string &Path);

  /// Runs those of \p Cases whose results are not known. Returns for each case
  /// why it has no result, or "".
  std::vector<std::string> learn(std::span<const TestCase> Cases);

  /// Whether \p Actual is the result that learn() found.
  bool agrees(const TestCase &Case, const Outcome &Actual) const;

private:
  /// Covers all that a result depends on, so a changed generator finds nothing
  /// stale.
  uint64_t keyOf(const TestCase &Case) const;

  Implementation &Reference;
  std::map<uint64_t, uint64_t> Known;
  std::ofstream File;
};

} // namespace fuzz
