cmake_minimum_required(VERSION 3.25)

include(cmake/Toolchain.cmake)
project(oclc VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Offline compiler and CPU runtime for OpenCL kernels")

include(cmake/Settings.cmake)
include(cmake/LLVM.cmake)
enable_testing()
set_directory_properties(PROPERTIES
  TEST_INCLUDE_FILES ${PROJECT_SOURCE_DIR}/test/Environment.cmake)

add_subdirectory(lib/Program)
add_subdirectory(lib/Launch)
add_subdirectory(lib/Findings)
add_subdirectory(lib/SPIRV)
add_subdirectory(lib/Frontend)
add_subdirectory(lib/Builtins)
add_subdirectory(lib/Backend)
add_subdirectory(lib/Driver)
add_subdirectory(lib/Runtime)
add_subdirectory(tools/oclc)
add_subdirectory(tools/oclc-check)
add_subdirectory(tools/oclc-opt)
add_subdirectory(utests)
add_subdirectory(test)
add_subdirectory(bench)
include(cmake/Package.cmake)
