oclc_add_builtins(oclcRoutineBuiltins common
  CMath.cl
  Complex.cl
  Division.cl
  QuadArithmetic.cl
  QuadAngle.cl
  QuadExact.cl
  QuadFunctions.cl)
