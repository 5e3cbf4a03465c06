oclc_add_compiler_library(oclcPasses
  CheckProgram.cpp
  CheckRecursion.cpp
  CloseProgram.cpp
  Diagnostic.cpp
  GuardDivision.cpp
  KernelDescription.cpp
  PassRunner.cpp)
