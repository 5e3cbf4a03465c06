oclc_add_builtins(oclcCPUBuiltins cpu
  Clock.cl
  Images.cl
  IntelSubGroups.cl
  Reductions.cl
  SoftFloat.cl)
