# utest_run with tests of what is not OpenCL, so that other compilers may refuse
# it: `long long`, `long double`, complex numbers and Clang's math builtins.
add_executable(utest_routines Cases.cpp Complex.cpp Format.cpp Integers.cpp
               Reals.cpp)
target_link_libraries(utest_routines PRIVATE utestRunner mpfr)
target_compile_options(utest_routines PRIVATE -O1
                       -Wno-missing-designated-field-initializers)

add_test(NAME routines COMMAND utest_routines -a --fail-on-skip)
add_test(NAME routines-spirv
  COMMAND utest_routines "routine_*" --fail-on-skip --via spirv
          --build-options -cl-opt-disable)
