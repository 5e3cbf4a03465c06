add_library(oclcRuntimeObjects OBJECT
  API/Boundary.cpp
  API/Buffer.cpp
  API/BufferCommands.cpp
  API/CommandBuffer.cpp
  API/Context.cpp
  API/DeviceInfo.cpp
  API/Dispatch.cpp
  API/Enqueue.cpp
  API/Event.cpp
  API/Execution.cpp
  API/ExtensionInfo.cpp
  API/Image.cpp
  API/ImageCommands.cpp
  API/Kernel.cpp
  API/KernelInfo.cpp
  API/MemoryFlags.cpp
  API/MutableDispatch.cpp
  API/Pipe.cpp
  API/Platform.cpp
  API/Program.cpp
  API/ProgramInfo.cpp
  API/Queue.cpp
  API/RecordedCommands.cpp
  API/Sampler.cpp
  API/SharedMemory.cpp
  API/SubDevices.cpp
  API/UnifiedMemory.cpp
  API/Unsupported.cpp
  Check/Blocks.cpp
  Check/Cells.cpp
  Check/Faults.cpp
  Check/Inspection.cpp
  Check/Ordering.cpp
  Check/Races.cpp
  Check/Rendezvous.cpp
  Check/Reporter.cpp
  Check/Session.cpp
  Check/Worker.cpp
  Commands/Buffers.cpp
  Commands/Checks.cpp
  Commands/Images.cpp
  Commands/Kernels.cpp
  Commands/Transfers.cpp
  Core/BuildCache.cpp
  Core/BuildWorker.cpp
  Core/Compiler.cpp
  Core/Context.cpp
  Core/Event.cpp
  Core/Executable.cpp
  Core/IntermediateModule.cpp
  Core/Kernel.cpp
  Core/Library.cpp
  Core/LoadedKernel.cpp
  Core/Mapping.cpp
  Core/Object.cpp
  Core/Platform.cpp
  Core/Program.cpp
  Core/Queue.cpp
  Core/SharedHeap.cpp
  Core/SpareBlocks.cpp
  Core/Status.cpp
  Core/Topology.cpp
  Core/Transfer.cpp
  Launch/Children.cpp
  Launch/Counters.cpp
  Launch/Facts.cpp
  Launch/KernelLaunch.cpp
  Launch/Range.cpp
  Profile/Profile.cpp
  Recording/CommandBuffer.cpp)
# Exports.map hides all but the ICD's symbols.
set_target_properties(oclcRuntimeObjects PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET default)
target_link_libraries(oclcRuntimeObjects PUBLIC oclcFindings oclcLaunch)
target_compile_definitions(oclcRuntimeObjects
  PUBLIC CL_TARGET_OPENCL_VERSION=300
  PRIVATE OCLC_VERSION="${PROJECT_VERSION}")
foreach(version 1_0 1_1 1_2 2_0 2_2)
  target_compile_definitions(oclcRuntimeObjects
    PUBLIC CL_USE_DEPRECATED_OPENCL_${version}_APIS)
endforeach()
target_precompile_headers(oclcRuntimeObjects PRIVATE
  <CL/cl_icd.h> <llvm/ADT/FunctionExtras.h> <llvm/ADT/StringExtras.h>
  <llvm/Support/Error.h> <atomic> <deque> <map> <mutex> <unordered_set>)

add_library(oclcRuntime MODULE)
target_link_libraries(oclcRuntime PRIVATE oclcRuntimeObjects)
set_target_properties(oclcRuntime PROPERTIES
  OUTPUT_NAME oclc-runtime LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
# The host may bring an older C++ library, exports the same names through its
# loader, and may unload us while workers sleep in our code.
target_link_options(oclcRuntime PRIVATE
  -static-libstdc++ -static-libgcc LINKER:-Bsymbolic LINKER:-z,nodelete
  LINKER:-soname,$<TARGET_FILE_NAME:oclcRuntime>
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/vendors/oclc.icd
     CONTENT "$<TARGET_FILE:oclcRuntime>\n")
