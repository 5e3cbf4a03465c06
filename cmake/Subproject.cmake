# What FetchContent and add_subdirectory give another project: the same as
# find_package(oclc), and the target oclc-runtime, which builds the CPU platform.
#
# oclc needs one compiler and its own flags, and runs on the machine that builds,
# whatever the parent compiles with and for. So it gets a build tree of its own,
# and neither side sees the other's settings, tests or install rules.

set(tree "${CMAKE_CURRENT_BINARY_DIR}/host")
if(CMAKE_GENERATOR MATCHES "^Ninja")
  set(generator Ninja)
  set(make "${CMAKE_MAKE_PROGRAM}")
elseif(CMAKE_GENERATOR STREQUAL "Unix Makefiles")
  set(generator "${CMAKE_GENERATOR}")
  # This shares the parent's jobs.
  set(make "$(MAKE)")
else()
  message(FATAL_ERROR "oclc builds with Ninja or Make, not with ${CMAKE_GENERATOR}")
endif()

set(launcher "${CMAKE_CXX_COMPILER_LAUNCHER}")
if(NOT launcher)
  set(launcher "${CMAKE_C_COMPILER_LAUNCHER}")
endif()
execute_process(
  COMMAND "${CMAKE_COMMAND}" -E env --unset=CC --unset=CXX --unset=CFLAGS
          --unset=CXXFLAGS --unset=LDFLAGS --unset=CMAKE_TOOLCHAIN_FILE
          "${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_SOURCE_DIR}" -B "${tree}"
          -G "${generator}" "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}"
          "-DCMAKE_CXX_COMPILER_LAUNCHER=${launcher}"
          -DCMAKE_BUILD_TYPE=Release -DOCLC_TESTS=OFF
  OUTPUT_QUIET ERROR_VARIABLE errors RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "oclc cannot be configured. docs/build-integration.md in "
          "${CMAKE_CURRENT_SOURCE_DIR} lists the packages that it needs.\n${errors}")
endif()

set(compiler "${tree}/bin/oclc")
add_custom_target(oclc-compiler COMMAND "${make}" -C "${tree}" oclc
  BYPRODUCTS "${compiler}" COMMENT "Building oclc" USES_TERMINAL VERBATIM)
add_executable(oclc::oclc IMPORTED GLOBAL)
set_target_properties(oclc::oclc PROPERTIES IMPORTED_LOCATION "${compiler}")
add_dependencies(oclc::oclc oclc-compiler)

set(oclc_RUNTIME "${tree}/lib/liboclc-runtime.so" CACHE INTERNAL "The CPU platform")
add_custom_target(oclc-runtime COMMAND "${make}" -C "${tree}" oclcRuntime
  BYPRODUCTS "${oclc_RUNTIME}" COMMENT "Building oclc's runtime" USES_TERMINAL VERBATIM)
# The runtime runs oclc, and one tree takes one build at a time.
add_dependencies(oclc-runtime oclc-compiler)

include("${CMAKE_CURRENT_LIST_DIR}/oclcKernels.cmake")
