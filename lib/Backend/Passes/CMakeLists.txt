oclc_add_compiler_library(oclcPasses
  CheckRecursion.cpp
  Diagnostic.cpp
  GuardDivision.cpp
  KernelDescription.cpp
  PassRunner.cpp)
