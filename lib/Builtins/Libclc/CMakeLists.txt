find_file(LIBCLC nvptx64--.bc PATHS /usr/lib/clc REQUIRED)

add_executable(oclc-convert-libclc Convert.cpp)
target_link_libraries(oclc-convert-libclc PRIVATE LLVM)
target_precompile_headers(oclc-convert-libclc REUSE_FROM oclcPrecompiled)
set_target_properties(oclc-convert-libclc PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(converted ${CMAKE_CURRENT_BINARY_DIR}/libclc.bc)
add_custom_command(OUTPUT ${converted}
  COMMAND oclc-convert-libclc ${LIBCLC} ${converted}
  DEPENDS oclc-convert-libclc ${LIBCLC} VERBATIM)
oclc_add_builtins(oclcLibclc libclc ${converted})
