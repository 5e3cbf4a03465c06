// What the reader and the writer of SPIR-V are made of: words, and tables that
// each of them searches from its own side.

#ifndef OCLC_SPIRV_WORDS_H
#define OCLC_SPIRV_WORDS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp>

namespace oclc::spirv {

using Id = uint32_t;
using Words = llvm::ArrayRef<uint32_t>;
using WordList = llvm::SmallVector<uint32_t, 16>;

/// The first row of \p Table that has \p Key in \p Column, or null.
template <typename Row, size_t Size, typename Field>
const Row *findRow(const Row (&Table)[Size], Field Row::*Column,
                   const auto &Key) {
  for (const Row &Candidate : Table)
    if (Candidate.*Column == Key)
      return &Candidate;
  return nullptr;
}

template <typename Row, size_t Size>
const Row *findRow(const Row (&Table)[Size], llvm::StringRef Name) {
  return findRow(Table, &Row::Name, Name);
}

} // namespace oclc::spirv

#endif
