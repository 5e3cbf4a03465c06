find_library(SPIRV_TOOLS libSPIRV-Tools.a REQUIRED)

oclc_add_compiler_library(oclcSPIRV
  Builtins/Atomic.cpp
  Builtins/BuiltinCall.cpp
  Builtins/Conversions.cpp
  Builtins/Enqueue.cpp
  Builtins/Groups.cpp
  Builtins/Images.cpp
  Builtins/Intrinsics.cpp
  Builtins/Math.cpp
  Builtins/Memory.cpp
  Builtins/Pipes.cpp
  Builtins/Relational.cpp
  Builtins/Synchronization.cpp
  Builtins/WorkItem.cpp
  Passes/Constructors.cpp
  Passes/ExpandIntrinsics.cpp
  Passes/LegalTypes.cpp
  Passes/LegalizeControlFlow.cpp
  Passes/LegalizeInitializers.cpp
  Passes/PromoteVariables.cpp
  Passes/SplitIntegers.cpp
  SPIRVBackend.cpp
  Writer/Arithmetic.cpp
  Writer/Binary.cpp
  Writer/EntryPoints.cpp
  Writer/FunctionWriter.cpp
  Writer/ModuleWriter.cpp
  Writer/Operands.cpp
  Writer/Types.cpp)
target_link_libraries(oclcSPIRV PUBLIC oclcMangling oclcPasses ${SPIRV_TOOLS})
