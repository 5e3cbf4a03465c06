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
  NVIDIARegisters.cpp
  NVIDIAUnroll.cpp
  Optimize.cpp
  Printf.cpp
  PrivateArrays.cpp
  Processor.cpp
  Repairs.cpp
  Report.cpp
  Retarget.cpp
  Scratch.cpp
  Synchronization.cpp)
target_link_libraries(oclcGPU PUBLIC oclcBuiltins oclcNative oclcPasses
                      oclcProgram oclcStartup)
