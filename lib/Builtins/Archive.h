// The form in which the builtin library is embedded: the number of symbols, an
// entry for each in the order of their names, the names, and many small bitcode
// modules. Opening a module takes time in proportion to what it declares, so a
// program opens only the few that hold what it calls.
//
// A symbol that only some targets have is named "<set>.<symbol>", and hides a
// plain symbol of that name from them. "libclc.<symbol>" is libclc's version of
// a function that we define too.

#ifndef OCLC_BUILTINS_ARCHIVE_H
#define OCLC_BUILTINS_ARCHIVE_H

#include <cstdint>

namespace oclc {

/// A range of the archive's bytes.
struct ArchiveRange {
  uint32_t Offset;
  uint32_t Size;
};

struct ArchiveEntry {
  ArchiveRange Name;
  ArchiveRange Module;
};

extern const unsigned char BuiltinArchive[];

} // namespace oclc

#endif
