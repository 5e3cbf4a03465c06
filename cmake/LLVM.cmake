# LLVM, Clang and lld as static archives. Debian's CMake targets would bring in
# the shared LLVM, whose loading takes longer than a small compilation.
find_program(LLVM_CONFIG llvm-config-22 REQUIRED)

function(oclc_llvm_config variable)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE output
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(output UNIX_COMMAND "${output}")
  set(${variable} ${output} PARENT_SCOPE)
endfunction()

oclc_llvm_config(LLVM_INCLUDE_DIR --includedir)
oclc_llvm_config(LLVM_LIBRARY_DIR --libdir)
oclc_llvm_config(LLVM_BINARY_DIR --bindir)
oclc_llvm_config(support_archives --link-static --libfiles support)
oclc_llvm_config(all_archives --link-static --libfiles all)

# LLVM's Support library alone, which is all that the runtime may use.
add_library(LLVMSupport INTERFACE)
target_include_directories(LLVMSupport SYSTEM INTERFACE ${LLVM_INCLUDE_DIR})
target_compile_options(LLVMSupport INTERFACE -fno-exceptions)
target_link_libraries(LLVMSupport INTERFACE ${support_archives})

# All of LLVM. The linker takes only the members that are used.
add_library(LLVM INTERFACE)
target_link_libraries(LLVM INTERFACE LLVMSupport ${all_archives} z zstd)

# LLVM's IR headers take longer to parse than most of our files, so they are
# parsed once.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
add_library(oclcPrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
target_link_libraries(oclcPrecompiled PRIVATE LLVM)
# An upgraded package gives unchanged headers new dates that lie in the past.
# Ninja ignores those, and Clang would refuse the precompiled header for them.
target_compile_options(oclcPrecompiled PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
target_precompile_headers(oclcPrecompiled PRIVATE
  <llvm/ADT/PostOrderIterator.h> <llvm/ADT/StringExtras.h>
  <llvm/ADT/StringSwitch.h> <llvm/Analysis/LoopInfo.h> <llvm/IR/Dominators.h>
  <llvm/IR/IRBuilder.h> <llvm/IR/InstIterator.h> <llvm/IR/IntrinsicInst.h>
  <llvm/IR/Module.h> <llvm/IR/PassManager.h> <llvm/IR/PatternMatch.h>
  <llvm/Support/Error.h> <llvm/Support/FormatVariadic.h>
  <llvm/Transforms/Utils/BasicBlockUtils.h> <llvm/Transforms/Utils/Cloning.h>
  <llvm/Transforms/Utils/Local.h>)

# A static library of the compiler, which works on LLVM IR.
function(oclc_add_compiler_library name)
  add_library(${name} STATIC ${ARGN})
  target_link_libraries(${name} PUBLIC LLVM)
  target_precompile_headers(${name} REUSE_FROM oclcPrecompiled)
endfunction()
