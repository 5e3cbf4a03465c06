find_package(OpenCL REQUIRED)

# Relative to the folder above bin/, both in the build tree and when installed.
set(kernel_folder share/oclc/kernels)
set(runtime_path lib/liboclc-runtime.so)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/oclc)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/kernels
     ${PROJECT_BINARY_DIR}/${kernel_folder} SYMBOLIC)

# OpenCL host code that knows nothing of tests. Some drivers need a newer
# libstdc++ than the system's, and cannot load theirs once ours is loaded.
add_library(oclcHost STATIC
  Host/Child.cpp Host/Device.cpp Host/Error.cpp Host/Kernel.cpp
  Host/OpenCL.cpp Host/Server.cpp Host/Standalone.cpp Host/System.cpp)
target_include_directories(oclcHost PUBLIC .)
target_compile_definitions(oclcHost PRIVATE
  OCLC_KERNEL_FOLDER="${kernel_folder}" OCLC_RUNTIME_PATH="${runtime_path}")
target_link_libraries(oclcHost PUBLIC OpenCL::OpenCL)
target_link_options(oclcHost INTERFACE
  -static-libstdc++ -Wl,--exclude-libs,ALL)

# Everything of utest_run but the tests.
add_library(utestRunner STATIC
  Framework/Collective.cpp Framework/Conversion.cpp
  Framework/Elementwise.cpp Framework/HostGroup.cpp Framework/Image.cpp
  Framework/Type.cpp Framework/UTest.cpp
  Runner/JUnit.cpp Runner/Main.cpp Runner/Options.cpp Runner/Programs.cpp
  Runner/Report.cpp Runner/Scheduler.cpp Runner/Worker.cpp)
set_source_files_properties(Runner/Main.cpp PROPERTIES
  COMPILE_DEFINITIONS OCLC_VERSION="${PROJECT_VERSION}")
target_link_libraries(utestRunner PUBLIC oclcHost)

add_executable(utest_run
  Math/Reference.cpp
  compiler_arguments.cpp
  compiler_assign.cpp
  compiler_async_copy.cpp
  compiler_atomic.cpp
  compiler_bit_ops.cpp
  compiler_block.cpp
  compiler_clock.cpp
  compiler_collective_arithmetic.cpp
  compiler_collective_exchange.cpp
  compiler_collective_vote.cpp
  compiler_common.cpp
  compiler_convert.cpp
  compiler_enqueue.cpp
  compiler_geometric.cpp
  compiler_host_mode.cpp
  compiler_image_packed.cpp
  compiler_image_read.cpp
  compiler_image_write.cpp
  compiler_integer.cpp
  compiler_math.cpp
  compiler_math_relaxed.cpp
  compiler_math_rules.cpp
  compiler_memory.cpp
  compiler_pipe.cpp
  compiler_printf.cpp
  compiler_relational.cpp
  compiler_step.cpp
  compiler_twins.cpp
  compiler_vload_vstore.cpp
  compiler_work_item.cpp
  cxx_arguments.cpp
  cxx_image.cpp
  cxx_library.cpp
)
target_link_libraries(utest_run PRIVATE utestRunner mpfr)
# The tests are mostly tables, which take long to optimise and run once.
target_compile_options(utest_run PRIVATE -O1 -ffp-contract=off
                       -Wno-missing-designated-field-initializers)
target_precompile_headers(utest_run PRIVATE Framework/Elementwise.h <cmath>)

add_test(NAME utests COMMAND utest_run -a -j2 --fail-on-skip)
set_tests_properties(utests PROPERTIES PROCESSORS 2)

# The tests whose kernels or arguments are of a kind of their own.
add_test(NAME utests-standalone
  COMMAND utest_run --fail-on-skip --via standalone
          *argument* *printf* compiler_host_* compiler_step_float4 cxx_image*
          compiler_read_imagef_*)

# Without AVX-512, FMA and rounding instructions these functions take other
# paths. One lane is enough to test those, and quick to compile.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(baseline_tests compiler_native_* compiler_half_* compiler_vstore_half_rte_*)
  foreach(function cbrt ceil erfc exp exp2 exp10 floor fma fmod frexp ilogb
          ldexp log logb pow rint rootn round rsqrt sin tgamma trunc)
    list(APPEND baseline_tests
         compiler_${function}_float compiler_${function}_double)
  endforeach()
  add_test(NAME utests-baseline
    COMMAND utest_run --fail-on-skip --via binary
            --build-options "-mcpu=x86-64 -fvector-width=1" ${baseline_tests})
endif()

install(TARGETS utest_run DESTINATION bin)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/kernels/ DESTINATION ${kernel_folder})
