oclc_add_compiler_library(oclcNative CodeGen.cpp Link.cpp)
target_link_libraries(oclcNative PRIVATE
  ${LLVM_LIBRARY_DIR}/liblldELF.a ${LLVM_LIBRARY_DIR}/liblldCommon.a
  ${LLVM_LIBRARY_DIR}/libPolly.a ${LLVM_LIBRARY_DIR}/libPollyISL.a)
