// How the runtime has programs built. It starts `oclc --serve` with a socket as
// standard input, and sends requests over it, each answered by one response.
// The server exits when the socket closes or has been quiet for a while.

#ifndef OCLC_PROGRAM_BUILDPROTOCOL_H
#define OCLC_PROGRAM_BUILDPROTOCOL_H

#include "Program/Features.h"
#include "Program/LaunchFacts.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace oclc {

inline constexpr char ServeOption[] = "--serve";

/// Starts every message, as oclc may be upgraded while a host program runs.
inline constexpr uint32_t BuildProtocolVersion = 5;

/// After clBuildProgram, clCompileProgram and clLinkProgram.
enum class BuildAction : uint8_t { Build, Compile, Link };

enum class InputKind : uint8_t { Source, SPIRV, Binary };

struct BuildInput {
  InputKind Kind = InputKind::Source;
  /// SPIR-V has its specialisation constants set already.
  std::string Bytes;
};

struct EmbeddedHeader {
  std::string Name;
  std::string Text;
};

/// Which native code an executable gets.
struct CodeOrder {
  enum class Extent : uint8_t {
    /// Forms that serve any launch of any kernel.
    Whole,
    /// None, if each kernel's can be made apart and no error can wait there.
    Deferred,
    /// One form, without the bitcode. The input is a binary with deferred code.
    OneForm,
  };

  Extent Wanted = Extent::Whole;
  // For one form.
  std::string Kernel;
  LaunchFacts Facts;
  /// The work-items in a step, unless that changes a result; 0 to choose.
  uint32_t Lanes = 0;
  /// Not only those of Facts.Numbers that make accesses regular.
  bool TakesAllNumbers = false;
  /// A set of check::Instrumentation.
  uint32_t Checks = 0;
};

struct BuildRequest {
  BuildAction Action = BuildAction::Build;
  /// As the host program wrote them.
  std::string Options;
  std::vector<BuildInput> Inputs;
  std::vector<EmbeddedHeader> Headers;
  /// The host program's working directory, or empty if it has none.
  std::string Directory;
  /// The host program's wantedFeatures(). Under Valgrind or an emulator
  /// it has fewer than the compiler, which runs on the real processor.
  FeatureSet Features = 0;
  CodeOrder Code;
};

enum class BuildStatus : uint8_t { Success, InvalidOptions, Failure };

/// What a build saw at one path of the file system.
struct Dependency {
  enum class State : uint8_t { Missing, Directory, File };

  /// Absolute, or relative to the request's directory.
  std::string Path;
  State Found = State::Missing;
  /// The checksum() of a file's contents.
  uint64_t Checksum = 0;
  /// Paths that lead to one file or folder have the same number, from 1 up in
  /// the order of the list. Clang searches such a folder only once, and reads
  /// such a file only once under `#pragma once`.
  uint32_t Identity = 0;

  bool operator==(const Dependency &) const = default;
};

struct BuildResponse {
  BuildStatus Status = BuildStatus::Failure;
  std::string Log;
  /// A program binary, on success.
  std::string Binary;
  /// The same request gives the same binary for as long as these hold.
  std::vector<Dependency> Dependencies;
  /// False if the result depends on anything else, such as __TIME__.
  bool Repeatable = true;
};

std::string encode(const BuildRequest &Request);
std::string encode(const BuildResponse &Response);
std::optional<BuildRequest> decodeRequest(llvm::StringRef Message);
std::optional<BuildResponse> decodeResponse(llvm::StringRef Message);

/// Both fail if the other end has gone. Neither raises SIGPIPE.
bool sendMessage(int Socket, llvm::StringRef Message);
std::optional<std::string> receiveMessage(int Socket);

/// Splits an option string at white space, except within quotes. Gives nothing
/// if a double quote is not closed.
std::optional<std::vector<std::string>> splitOptions(llvm::StringRef Options);

} // namespace oclc

#endif
