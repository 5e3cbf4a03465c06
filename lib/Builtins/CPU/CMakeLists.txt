oclc_add_builtins(oclcCPUBuiltins cpu Images.cl Reductions.cl SoftFloat.cl)
