oclc_add_builtins(oclcCommonBuiltins common
  Common.cl
  Integer.cl
  Synchronization.cl
  VectorData.cl
  WorkItem.cl)
