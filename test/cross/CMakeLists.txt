# The tests of the math builtins and of the routines, on code for processors
# that this machine need not be.
add_executable(utest_cross LoaderPlatform.cpp
  "$<FILTER:$<TARGET_OBJECTS:utest_run>,INCLUDE,Reference|compiler_(common|math)>"
  $<TARGET_OBJECTS:utest_routines>)
target_include_directories(utest_cross PRIVATE ../random)
target_link_libraries(utest_cross PRIVATE utestRunner oclcLoaderJob mpfr)
add_dependencies(utest_cross utest_run utest_routines oclc-random)

# Each function at width 1: the vector forms are made of the same code.
function(oclc_add_cross_test name loader options)
  add_test(NAME cross-${name}
    COMMAND utest_cross -a --exclude "*_every_*" --exclude "compiler_*[0-9]"
            --fail-on-skip --via binary
            --build-options "${options} -DONLY_SCALARS")
  set_tests_properties(cross-${name} PROPERTIES ENVIRONMENT "LOADER=${loader}")
endfunction()

set(loader ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/oclc-loader)
oclc_add_cross_test(avx2 ${loader} "--target=x86_64 -mcpu=x86-64-v3")
oclc_add_cross_test(baseline "qemu-x86_64 -cpu qemu64 ${loader}"
                    "--target=x86_64 -mcpu=x86-64")
oclc_add_cross_test(neon "qemu-aarch64 -L /usr/aarch64-linux-gnu ${loader}-aarch64"
                    "--target=aarch64 -mcpu=cortex-a72")
