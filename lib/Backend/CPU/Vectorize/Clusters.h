// Accesses that are irregular, but often stay within two cache lines for each
// register of lanes, as those of a butterfly or of an enlarged picture do. With
// AVX-512 they take a permutation, at a fifth of the cost of a gather.

#ifndef OCLC_BACKEND_CPU_VECTORIZE_CLUSTERS_H
#define OCLC_BACKEND_CPU_VECTORIZE_CLUSTERS_H

#include "Backend/CPU/Vectorize/Addresses.h"

namespace oclc {

/// Whether \p Pointer is made from ids in a way that may cluster.
bool mayCluster(const llvm::Value &Pointer, const ShapeAnalysis &Shapes);

/// Loads a \p Cell for each lane, or stores \p Stored if that is not null.
/// Where the addresses do not cluster, \p Otherwise emits the access.
llvm::Value *emitClustered(Lanes &L, const llvm::Instruction &Access,
                           const Addresses &Where, llvm::Type *Cell,
                           llvm::Value *Stored,
                           llvm::function_ref<llvm::Value *()> Otherwise);

} // namespace oclc

#endif
