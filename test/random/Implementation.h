// The ways to compile and run random kernels.
#pragma once

#include "Generator/TestCase.h"
#include "Host/Server.h"

#include <span>

namespace fuzz {

/// The buffers of one kernel after its run, or why it did not run.
struct Outcome {
  std::string Bytes;
  std::string Fault;
  /// As `oclc --report` gives it, or 0 if that is not known.
  unsigned VectorWidth = 0;
};

struct Recipe {
  const char *Name;
  const char *Summary;
  enum Route { Source, SPIRV, Binary, Loader } Via;
  /// A part of the platform's name, or the command that runs the loader.
  const char *Host;
  /// For the compiler that makes the machine code.
  const char *Options;
  /// A value for OCLC_CHECK, or null.
  const char *Checks = nullptr;
};

std::span<const Recipe> allRecipes();

/// A recipe with the process that follows it.
class Implementation {
public:
  /// Fails on an unknown name. \p ExtraOptions go to the compiler.
  Implementation(const std::string &Name, const std::string &ExtraOptions);

  const char *name() const { return How.Name; }
  /// No query tells which form a platform has run.
  bool knowsWidths() const { return How.Via == Recipe::Loader; }

  /// Builds one program of all cases, and smaller ones if that fails. They
  /// must agree in IsUniform.
  std::vector<Outcome> run(std::span<const TestCase> Cases);

private:
  const Recipe &How;
  utest::Server Process;
};

} // namespace fuzz
