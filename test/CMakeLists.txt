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

# The translator leaves no OpenCL C of the last four.
add_test(NAME translator
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/translator.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
          compiler_*_float compiler_*_int compiler_*_uint
          --exclude *every_float --exclude *image* --exclude *convert_[cdhls]*
          --exclude *convert_u[ils]* --exclude *async_* --exclude *prefetch*
          --exclude *pipe* --exclude compiler_dot_*int --exclude compiler_m[ia][nx]_float)
