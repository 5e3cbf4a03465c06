find_library(OCLGRIND_ICD oclgrind-rt-icd PATH_SUFFIXES oclgrind REQUIRED)

add_executable(oclc-loader Loader.cpp)
target_link_libraries(oclc-loader PRIVATE oclcLaunch)
set(turns ${PROJECT_SOURCE_DIR}/lib/Launch/Turns.cpp)
set(loader ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/oclc-loader)
add_custom_command(OUTPUT ${loader}-aarch64
  COMMAND ${CMAKE_CXX_COMPILER} --target=aarch64-linux-gnu -std=c++20
          -fno-exceptions -nostdlib++ -fuse-ld=lld -I ${PROJECT_SOURCE_DIR}/lib
          ${CMAKE_CURRENT_SOURCE_DIR}/Loader.cpp ${turns} -o ${loader}-aarch64
  DEPENDS Loader.cpp Loader.h ${turns}
          ${PROJECT_SOURCE_DIR}/lib/Program/LaunchABI.h)

# Apart from the rest, since code on LLVM is built without exceptions.
add_library(oclcLoaderJob STATIC LoaderJob.cpp)
target_include_directories(oclcLoaderJob PRIVATE .)
target_link_libraries(oclcLoaderJob PRIVATE oclcLaunch)

add_executable(oclc-random
  Compare.cpp
  Generator/Assignments.cpp
  Generator/Atomics.cpp
  Generator/Calls.cpp
  Generator/ControlFlow.cpp
  Generator/Expressions.cpp
  Generator/Indices.cpp
  Generator/Kernel.cpp
  Generator/Prelude.cpp
  Generator/Sharing.cpp
  Generator/TestCase.cpp
  Generator/Text.cpp
  Generator/Types.cpp
  Implementation.cpp
  Main.cpp
  References.cpp
  ${loader}-aarch64
)
target_include_directories(oclc-random PRIVATE .)
target_compile_definitions(oclc-random PRIVATE
  OCLC_LOADER="${loader}" OCLC_OCLGRIND="${OCLGRIND_ICD}")
target_link_libraries(oclc-random PRIVATE oclcHost oclcLoaderJob)
add_dependencies(oclc-random oclc-loader)

# Each range of seeds has both ragged and uniform work-groups.
add_test(NAME random-native
  COMMAND oclc-random --seed 20 --count 60 oclc plain one-lane round-trip)
add_test(NAME random-cross
  COMMAND oclc-random --seed 150 --count 20 baseline avx2 neon)
add_test(NAME random-cross-plain
  COMMAND oclc-random --seed 150 --count 20 --build-options -O0 baseline neon)
add_test(NAME random-forms
  COMMAND oclc-random --seed 200 --count 100 --reference plain oclc)
add_test(NAME random-checked
  COMMAND oclc-random --seed 300 --count 20 --reference plain
          checked checked-lanes bounds)
add_test(NAME random-cases
  COMMAND oclc-random --cases cases/barriers.cl --cases cases/masks.cl
          --cases cases/memory.cl --cases cases/arithmetic.cl
          oclc plain one-lane round-trip baseline avx2 neon
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
