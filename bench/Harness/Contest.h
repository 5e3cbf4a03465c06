// Running the same cases on several OpenCL implementations, each in a process
// of its own, in turns.
#pragma once

#include "Harness/Report.h"
#include "Host/Device.h"
#include "Host/Server.h"

namespace bench {

/// How a kernel reaches the driver. The last two go through oclc first.
enum class Route { Source, SPIRV, PTX };

struct Contender : Column {
  /// A part of the platform's name.
  std::string Platform;
  utest::Environment Variables;
  Route Via = Route::Source;
  /// For our compiler in the sections on builtins, and for ispc.
  std::string BuildOptions;
};

using Contenders = std::vector<Contender>;

// Each has its build cache off.
Contender ourPlatform();
/// "intel", "pocl" or "before". Says so and returns nothing if it is not
/// installed.
std::optional<Contender> findPeer(const std::string &Name);
/// Ours and the peers, as far as the command line selects them.
Contenders cpuContenders(const Options &Given);

/// Turns the build caches on, in the user's cache folder or in \p Folder.
void enableCaches(Contenders &Field, const std::string &Folder = "");

/// A new folder, which is removed with its contents.
struct TemporaryFolder {
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder &) = delete;
  ~TemporaryFolder();
  std::string Path;
};

std::vector<Column> columnsOf(const Contenders &Field);

struct Trial {
  /// Does the work once and returns its cost. The least cost counts.
  std::function<double()> Measure;
  /// Runs last, if given, and fails if the result is wrong.
  std::function<void()> Check;
};

struct Case {
  std::string Name;
  /// Runs in the contender's process. It may fail.
  std::function<Trial(const utest::Device &, const Contender &)> Prepare;
  /// It takes seconds, so it gets one round only.
  bool IsSlow = false;
  /// In place of Prepare, for a case that uses no OpenCL.
  std::function<Trial(const Contender &)> PrepareAlone;
};

/// Prints a table with a row for each case that the command line selects.
void compare(Session &Run, const std::string &Title, Unit Shown,
             const Contenders &Field, const std::vector<Case> &Cases);

/// One row, for which each measurement takes a new process.
std::vector<Cell>
measureAfresh(const Options &Given, const Contenders &Field,
              const std::function<double(const Contender &)> &Measure);

} // namespace bench
