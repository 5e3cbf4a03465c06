// An error in the user's program that is found after the front end.
//
// A module normally has no source locations, as they slow every pass down. When
// a Diagnostic without one reaches the driver, it compiles again with line
// tables, so a back end only has to name the instruction or function.

#ifndef OCLC_BACKEND_PASSES_DIAGNOSTIC_H
#define OCLC_BACKEND_PASSES_DIAGNOSTIC_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

#include <string>

namespace llvm {
class Value;
} // namespace llvm

namespace oclc {

struct SourceLocation {
  std::string File;
  unsigned Line = 0;   ///< 0 if the location is unknown.
  unsigned Column = 0; ///< 0 if only the line is known.

  explicit operator bool() const { return Line != 0; }
  /// "file:line:column".
  std::string str() const;
};

/// Where an instruction, argument, function or variable is in the source. A
/// variable without debug information is located by a use.
SourceLocation locationOf(const llvm::Value &V);

/// The name of a function or variable as the user wrote it.
std::string sourceNameOf(const llvm::Value &V);

class Diagnostic : public llvm::ErrorInfo<Diagnostic> {
public:
  static char ID;

  Diagnostic(const llvm::Value &At, const llvm::Twine &Message);

  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  SourceLocation Location;
  /// The enclosing function, which stands in for an unknown location.
  std::string Function;
  std::string Message;
};

/// \p Message is lower case and has no full stop. Use llvm::joinErrors to
/// report several.
inline llvm::Error errorAt(const llvm::Value &At, const llvm::Twine &Message) {
  return llvm::make_error<Diagnostic>(At, Message);
}

} // namespace oclc

#endif
