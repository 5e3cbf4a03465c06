add_executable(oclc-bench EXCLUDE_FROM_ALL
  Main.cpp
  Harness/Cases.cpp
  Harness/Contest.cpp
  Harness/Execution.cpp
  Harness/Options.cpp
  Harness/Report.cpp
  Sections/Builtins.cpp
  Sections/Applications.cpp
  Sections/CXX.cpp
  Sections/Checks.cpp
  Sections/Compile.cpp
  Sections/Features.cpp
  Sections/Growth.cpp
  Sections/ISPC.cpp
  Sections/Kernels.cpp
  Sections/LargeBuilds.cpp
  Sections/Libraries.cpp
  Sections/Offline.cpp
  Sections/Runtime.cpp
  Workloads/Algorithms.cpp
  Workloads/Arithmetic.cpp
  Workloads/Calls.cpp
  Workloads/Domains.cpp
  Workloads/Groups.cpp
  Workloads/Irregular.cpp
  Workloads/Job.cpp
  Workloads/Matrices.cpp
  Workloads/Models.cpp
  Workloads/Numerics.cpp
  Workloads/Rendering.cpp
  Workloads/Sorting.cpp
  Workloads/Streams.cpp
)
target_include_directories(oclc-bench PRIVATE .)
target_compile_definitions(oclc-bench PRIVATE
  OCLC_BENCH_KERNELS="${CMAKE_CURRENT_SOURCE_DIR}/kernels")
set_source_files_properties(Sections/Checks.cpp PROPERTIES
  COMPILE_DEFINITIONS OCLC_OCLGRIND="${OCLGRIND_ICD}")
target_link_libraries(oclc-bench PRIVATE oclcHost)
