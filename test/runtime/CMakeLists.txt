find_package(GTest REQUIRED)
include(GoogleTest)

add_library(oclcRuntimeFixture STATIC Fixture.cpp)
target_link_libraries(oclcRuntimeFixture PUBLIC oclcHost GTest::gtest)
target_compile_definitions(oclcRuntimeFixture
  PRIVATE OCLC_TEST_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/files")
# Optimising the tests would take longer than running them.
target_compile_options(oclcRuntimeFixture PUBLIC -O0)

# Each test gets a process of its own, and ctest knows it as PREFIX.Suite.Name.
function(oclc_add_runtime_tests target prefix)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE oclcRuntimeFixture)
  add_dependencies(${target} oclc oclcRuntime)
  gtest_discover_tests(${target} TEST_PREFIX ${prefix}.
                       DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
endfunction()

oclc_add_runtime_tests(oclc-runtime-tests runtime
  Binaries.cpp
  Buffers.cpp
  Cache.cpp
  CommandBuffers.cpp
  DeviceQueues.cpp
  Devices.cpp
  FFT.cpp
  Forms.cpp
  Guest.cpp
  Images.cpp
  Improvement.cpp
  Language.cpp LargeKernels.cpp
  LargeObjects.cpp
  Launches.cpp
  LocalArrays.cpp
  Loops.cpp
  MemoryModel.cpp
  Pointers.cpp
  Printf.cpp
  Programs.cpp
  Queues.cpp
  Reasons.cpp
  Shortcuts.cpp
  Stored.cpp
  Stress.cpp
  SubDevices.cpp
  Waiting.cpp)
target_link_libraries(oclc-runtime-tests PRIVATE clFFT fftw3)
target_compile_definitions(oclc-runtime-tests
  PRIVATE OCLC_NM="${LLVM_BINARY_DIR}/llvm-nm")
set_source_files_properties(Stored.cpp PROPERTIES COMPILE_DEFINITIONS
  OCLC_STORED_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/Stored")
target_precompile_headers(oclc-runtime-tests PRIVATE Fixture.h)

oclc_add_runtime_tests(oclc-runtime-internal-tests runtime Internals.cpp)
target_link_libraries(oclc-runtime-internal-tests
  PRIVATE $<TARGET_OBJECTS:oclcRuntimeObjects> oclcFindings oclcLaunch)

# The stress test again, with the runtime's sources compiled into it.
foreach(library oclcRuntimeObjects oclcFindings oclcLaunch oclcSystem oclcProgram)
  get_target_property(folder ${library} SOURCE_DIR)
  get_target_property(sources ${library} SOURCES)
  list(TRANSFORM sources PREPEND ${folder}/)
  list(APPEND runtime_sources ${sources})
endforeach()
foreach(sanitizer address thread)
  set(objects oclcRuntime-${sanitizer})
  add_library(${objects} OBJECT ${runtime_sources})
  set_target_properties(${objects} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
  target_compile_definitions(${objects} PRIVATE
    $<TARGET_PROPERTY:oclcRuntimeObjects,COMPILE_DEFINITIONS>)
  target_compile_options(${objects} PRIVATE -O0 -g1 -fsanitize=${sanitizer})
  target_link_libraries(${objects} PRIVATE oclcProgram)

  set(program oclc-stress-${sanitizer})
  oclc_add_runtime_tests(${program} runtime.${sanitizer} Stress.cpp)
  set_target_properties(${program} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_compile_options(${program} PRIVATE -g1 -fsanitize=${sanitizer})
  target_link_options(${program} PRIVATE -fsanitize=${sanitizer})
  target_link_libraries(${program} PRIVATE ${objects})
endforeach()
