oclc_add_compiler_library(oclcGPU
  AMD.cpp
  Calls.cpp
  GPUBackend.cpp
  LargeFunctions.cpp
  MathOperations.cpp
  NVIDIA.cpp
  NVIDIAConstants.cpp
  NVIDIAInstructions.cpp
  NVIDIAMasks.cpp
  Printf.cpp
  NVIDIAUnroll.cpp
  Optimize.cpp
  PrivateArrays.cpp
  Processor.cpp
  Report.cpp
  Retarget.cpp
  Scratch.cpp
  Synchronization.cpp)
target_link_libraries(oclcGPU PUBLIC oclcBuiltins oclcNative oclcPasses
                      oclcProgram oclcStartup)
