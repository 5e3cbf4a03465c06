oclc_add_builtins(oclcCPUBuiltins cpu Images.cl SoftFloat.cl)
