oclc_add_compiler_library(oclcStandalone
  Declarations.cpp
  Embedded.cpp
  Glue.cpp
  Interface.cpp
  Names.cpp
  StandaloneBackend.cpp)
target_link_libraries(oclcStandalone PRIVATE oclcCPU oclcFrontend)

# The names that the C library exports, each between two spaces.
set(names "")
foreach(library libc.so.6 libm.so.6)
  execute_process(COMMAND ${LLVM_BINARY_DIR}/clang -print-file-name=${library}
                  OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
  execute_process(COMMAND ${LLVM_BINARY_DIR}/llvm-nm -D --defined-only -j ${path}
                  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[A-Za-z0-9_]+@@" symbols "${symbols}")
  string(REGEX REPLACE "@@;?" " " symbols "${symbols}")
  string(APPEND names "${symbols}")
endforeach()
file(CONFIGURE OUTPUT libc.names CONTENT " ${names}")

get_target_property(folder oclcSupport BINARY_DIR)
get_target_property(files oclcSupport OCLC_FILES)
get_target_property(symbol oclcSupport OCLC_SYMBOL)
add_dependencies(oclcStandalone oclcSupport)
set(options --embed-dir=${folder} --embed-dir=${CMAKE_CURRENT_BINARY_DIR}
            --embed-dir=${PROJECT_SOURCE_DIR}/lib ${OCLC_EMBEDS_FILES})
set_source_files_properties(Embedded.cpp PROPERTIES
  OBJECT_DEPENDS "${files}" SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "${options}"
  COMPILE_DEFINITIONS OCLC_SUPPORT="${symbol}")
