add_subdirectory(SPIRV)

# The headers that kernels can include are part of the executable.
file(GLOB headers CONFIGURE_DEPENDS Headers/* ../Builtins/CXX/*)
# Editors need them as files.
install(FILES ${headers} DESTINATION share/oclc/include)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/oclc/include)
foreach(header ${headers})
  cmake_path(GET header FILENAME name)
  file(CREATE_LINK ${header} ${PROJECT_BINARY_DIR}/share/oclc/include/${name} SYMBOLIC)
endforeach()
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
  HostCompiler.cpp
  ModuleEmitter.cpp
  OpenCLCXX/KernelParameters.cpp
  OpenCLCXX/Library.cpp
  OpenCLCXX/Parse.cpp
  OpenCLCXX/Semantics.cpp
  OpenCLCXX/Syntax.cpp
  PastedSpace.cpp
  Preprocess.cpp
  RecordTypes.cpp
  SPIRMangling.cpp
  Sema/BuiltinOverloads.cpp
  Sema/ConstantCopies.cpp
  Sema/Hooks.cpp
  Sema/LateBuiltins.cpp
  SourceCompiler.cpp
  SourceFiles.cpp)
target_include_directories(oclcFrontend PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(SourceFiles.cpp PROPERTIES
                            COMPILE_OPTIONS "${OCLC_EMBEDS_FILES}")

# Clang's calls of this function go to the hook of that name in Sema/Hooks.cpp.
function(oclc_hook name symbol)
  set_property(SOURCE Sema/Hooks.cpp APPEND PROPERTY COMPILE_DEFINITIONS
               OCLC_SYMBOL_${name}="${symbol}")
  target_link_options(oclcFrontend INTERFACE LINKER:--wrap=${symbol})
endfunction()
oclc_hook(Binary _ZN5clang14BinaryOperator6CreateERKNS_10ASTContextEPNS_4ExprES5_NS_18BinaryOperatorKindENS_8QualTypeENS_13ExprValueKindENS_14ExprObjectKindENS_14SourceLocationENS_17FPOptionsOverrideE)
oclc_hook(Call _ZN5clang4Sema13ActOnCallExprEPNS_5ScopeEPNS_4ExprENS_14SourceLocationEN4llvm15MutableArrayRefIS4_EES5_S4_)
oclc_hook(Cast _ZN5clang16ImplicitCastExpr6CreateERKNS_10ASTContextENS_8QualTypeENS_8CastKindEPNS_4ExprEPKN4llvm11SmallVectorIPNS_16CXXBaseSpecifierELj4EEENS_13ExprValueKindENS_17FPOptionsOverrideE)
oclc_hook(Designator _ZN5clang4Sema26ActOnDesignatedInitializerERNS_11DesignationENS_14SourceLocationEbNS_12ActionResultIPNS_4ExprELb1EEE)
oclc_hook(LookupName _ZN5clang4Sema10LookupNameERNS_12LookupResultEPNS_5ScopeEbb)
oclc_hook(Unary _ZN5clang13UnaryOperator6CreateERKNS_10ASTContextEPNS_4ExprENS_17UnaryOperatorKindENS_8QualTypeENS_13ExprValueKindENS_14ExprObjectKindENS_14SourceLocationEbNS_17FPOptionsOverrideE)
oclc_hook(Variable _ZN5clang7VarDecl6CreateERNS_10ASTContextEPNS_11DeclContextENS_14SourceLocationES5_PKNS_14IdentifierInfoENS_8QualTypeEPNS_14TypeSourceInfoENS_12StorageClassE)

target_link_libraries(oclcFrontend PUBLIC oclcProgram oclcSPIRVReader)
foreach(name Frontend CodeGen Parse Sema Serialization Options Driver Analysis
             AnalysisLifetimeSafety APINotes Edit AST ASTMatchers Lex Basic
             Support)
  target_link_libraries(oclcFrontend PRIVATE
                        ${LLVM_LIBRARY_DIR}/libclang${name}.a)
endforeach()
