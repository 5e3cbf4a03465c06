oclc_add_builtins(oclcCPUBuiltins cpu
  Clock.cl
  Enqueue.cl
  Images.cl
  IntelSubGroups.cl
  Pipes.cl
  Reductions.cl
  SoftFloat.cl)
