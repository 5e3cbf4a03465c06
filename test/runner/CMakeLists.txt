# utest_run with tests that go wrong on purpose, for test/lit/Runner.
add_executable(utest_samples Samples.cpp)
target_link_libraries(utest_samples PRIVATE utestRunner)
target_compile_options(utest_samples PRIVATE -O0
                       -Wno-missing-designated-field-initializers)
