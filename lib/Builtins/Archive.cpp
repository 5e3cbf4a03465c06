#include "Builtins/Archive.h"

#pragma clang diagnostic ignored "-Wc23-extensions"

alignas(oclc::ArchiveEntry) const unsigned char oclc::BuiltinArchive[] = {
#embed "builtins.archive"
};
