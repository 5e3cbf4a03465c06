oclc_add_builtins(oclcMathBuiltins common
  Approximate.cl
  Double.cl
  Encoding.cl
  Float.cl
  Half.cl
  Relaxed.cl
  Vectors.cl)
oclc_add_builtins(oclcSoftFma cpu SoftFma.cl)
