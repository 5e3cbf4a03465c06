add_library(oclcProgram STATIC
  BuildProtocol.cpp
  Features.cpp
  PathObserver.cpp
  PrintfFormat.cpp
  ProgramBinary.cpp
  Serialization.cpp)
# It is part of the runtime's shared library too.
set_target_properties(oclcProgram PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(oclcProgram
  PUBLIC LLVMSupport
  PRIVATE ${LLVM_LIBRARY_DIR}/libLLVMTargetParser.a)
