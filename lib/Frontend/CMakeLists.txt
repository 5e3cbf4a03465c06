add_subdirectory(SPIRV)

# The headers that kernels can include are part of the executable.
file(GLOB headers CONFIGURE_DEPENDS Headers/* ../Builtins/CXX/*)
list(APPEND headers ${LLVM_LIBRARY_DIR}/clang/22/include/opencl-c-base.h)
set(texts "")
set(table "")
foreach(header ${headers})
  cmake_path(GET header FILENAME name)
  string(MAKE_C_IDENTIFIER "Text_${name}" text)
  file(RELATIVE_PATH path ${CMAKE_CURRENT_BINARY_DIR} ${header})
  string(APPEND texts "constexpr char ${text}[] = {\n#embed \"${path}\"\n, 0};\n")
  string(APPEND table "{\"${name}\", {${text}, sizeof(${text}) - 1}},\n")
endforeach()
file(CONFIGURE OUTPUT EmbeddedHeaders.inc CONTENT
     "#pragma clang system_header
${texts}constexpr EmbeddedFile EmbeddedHeaders[] = {\n${table}};\n")

oclc_add_compiler_library(oclcFrontend
  Budget.cpp
  ClangArguments.cpp
  Extensions.cpp
  ModuleEmitter.cpp
  OpenCLCXX/KernelParameters.cpp
  OpenCLCXX/Library.cpp
  OpenCLCXX/Parse.cpp
  OpenCLCXX/Semantics.cpp
  OpenCLCXX/Syntax.cpp
  Preprocess.cpp
  SPIRMangling.cpp
  SourceCompiler.cpp
  SourceFiles.cpp)
target_include_directories(oclcFrontend PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(SourceFiles.cpp PROPERTIES
                            COMPILE_OPTIONS "${OCLC_EMBEDS_FILES}")

target_link_libraries(oclcFrontend PUBLIC oclcProgram oclcSPIRVReader)
foreach(name Frontend CodeGen Parse Sema Serialization Options Driver Analysis
             AnalysisLifetimeSafety APINotes Edit AST ASTMatchers Lex Basic
             Support)
  target_link_libraries(oclcFrontend PRIVATE
                        ${LLVM_LIBRARY_DIR}/libclang${name}.a)
endforeach()
