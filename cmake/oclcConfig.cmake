# find_package(oclc) gives the executable oclc::oclc, the path oclc_RUNTIME of
# the CPU runtime, and oclc_add_kernels(). See docs/build-integration.md.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(oclc_FOUND FALSE)
  set(oclc_NOT_FOUND_MESSAGE "oclc_add_kernels() needs CMake 3.20")
  return()
endif()

get_filename_component(oclc_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(oclc_RUNTIME "${oclc_PREFIX}/lib/liboclc-runtime.so")
if(NOT TARGET oclc::oclc)
  add_executable(oclc::oclc IMPORTED)
  set_target_properties(oclc::oclc PROPERTIES
                        IMPORTED_LOCATION "${oclc_PREFIX}/bin/oclc")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/oclcKernels.cmake")
