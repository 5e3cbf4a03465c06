oclc_add_compiler_library(oclcSPIRVReader
  Arithmetic.cpp
  Atomics.cpp
  Declarations.cpp
  Extended.cpp
  Extensions.cpp
  Functions.cpp
  Groups.cpp
  Hints.cpp
  Images.cpp
  Kernels.cpp
  Layout.cpp
  Memory.cpp
  ModuleReader.cpp
  ParsedModule.cpp
  Repair.cpp
  Step.cpp)
target_link_libraries(oclcSPIRVReader PRIVATE oclcMangling oclcSPIRVCommon)
