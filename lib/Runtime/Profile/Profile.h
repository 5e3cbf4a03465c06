// OCLC_PROFILE=FILE: a timeline of what the runtime does, in the Trace Event
// format that Perfetto opens, and a table of totals at exit.

#ifndef OCLC_RUNTIME_PROFILE_PROFILE_H
#define OCLC_RUNTIME_PROFILE_PROFILE_H

#include "llvm/ADT/StringRef.h"

#include <memory>

namespace oclc::runtime {

enum class Activity { Kernel, Build, Transfer };

/// One piece of work of the calling thread, which lasts as long as this does.
class Span {
public:
  Span(Activity Kind, llvm::StringRef Name);
  ~Span();

  /// False if there is no profile. The setters then do nothing.
  explicit operator bool() const { return bool(Recorded); }
  /// The table has a row for each name and form.
  void setForm(llvm::StringRef Form);
  void set(llvm::StringLiteral Key, llvm::StringRef Value);
  void set(llvm::StringLiteral Key, uint64_t Value);

  struct Record;

private:
  std::unique_ptr<Record> Recorded;
};

} // namespace oclc::runtime

#endif
