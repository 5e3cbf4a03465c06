oclc_add_builtins(oclcCommonBuiltins common
  AsyncCopy.cl
  Atomic.cl
  Common.cl
  Convert.cl
  Geometric.cl
  HalfData.cl
  Integer.cl
  Relational.cl
  SubGroup.cl
  SubGroupNonUniform.cl
  Synchronization.cl
  VectorData.cl
  WorkGroup.cl
  WorkItem.cl)
