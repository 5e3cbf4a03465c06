find_program(LIT lit HINTS ${LLVM_BINARY_DIR} REQUIRED)
add_test(NAME lit
  COMMAND ${LIT} --succinct --verbose --no-progress-bar
          --param build=${PROJECT_BINARY_DIR}
          --param llvm_tools=${LLVM_BINARY_DIR}
          ${CMAKE_CURRENT_SOURCE_DIR}/lit)
set_tests_properties(lit PROPERTIES PROCESSORS 2)
add_subdirectory(random)
add_subdirectory(fuzz)
add_subdirectory(runtime)
add_subdirectory(runner)
add_subdirectory(routines)
add_subdirectory(cross)
add_subdirectory(check)
