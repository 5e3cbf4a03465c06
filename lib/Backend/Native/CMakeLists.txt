# lld starts by initialising every one of LLVM's targets, for link-time
# optimisation. That would double the executable and slow its start, so in this
# copy those calls go to a function that does nothing.
oclc_llvm_config(targets --targets-built)
set(renamings "")
foreach(target ${targets})
  foreach(part AsmParser AsmPrinter Target TargetInfo TargetMC)
    list(APPEND renamings
         --redefine-sym=LLVMInitialize${target}${part}=oclcSkipInitialization)
  endforeach()
endforeach()
set(linker ${CMAKE_CURRENT_BINARY_DIR}/liblldELF.a)
add_custom_command(OUTPUT ${linker}
  COMMAND ${LLVM_BINARY_DIR}/llvm-objcopy ${renamings}
          ${LLVM_LIBRARY_DIR}/liblldELF.a ${linker}
  DEPENDS ${LLVM_LIBRARY_DIR}/liblldELF.a VERBATIM)

oclc_add_compiler_library(oclcNative CodeGen.cpp Inline.cpp Link.cpp Reducible.cpp
  LargeFunctions.cpp OpaqueToInteger.cpp Structors.cpp ${linker})
target_link_libraries(oclcNative PRIVATE oclcPasses
  ${linker} ${LLVM_LIBRARY_DIR}/liblldCommon.a)
