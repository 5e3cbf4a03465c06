# The support code: one object for each architecture, which oclc embeds and links
# into every standalone object. It is this folder with the runtime's launch code,
# less all that is not reached from Exports.cpp.
set(sources CXXLibrary.cpp Call.cpp Exports.cpp Images.cpp Threads.cpp)
string(REPLACE "." "_" symbol "oclc_support_${PROJECT_VERSION}")
set(definitions CL_TARGET_OPENCL_VERSION=300 OCLC_SUPPORT="${symbol}")

# Never built: it gives the linter and editors the commands for these files.
add_library(oclcSupportSources OBJECT EXCLUDE_FROM_ALL ${sources})
target_compile_definitions(oclcSupportSources PRIVATE ${definitions})
target_link_libraries(oclcSupportSources PRIVATE LLVMSupport)

list(TRANSFORM sources PREPEND Standalone/)
list(APPEND sources Program/Features.cpp Program/PrintfFormat.cpp)
foreach(room Launch System)
  get_target_property(shared oclc${room} SOURCES)
  list(TRANSFORM shared PREPEND ${room}/)
  list(APPEND sources ${shared})
endforeach()
list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n")
string(JOIN "" text ${sources})
file(CONFIGURE OUTPUT Support.cpp CONTENT "${text}")
list(TRANSFORM definitions PREPEND -D)

function(oclc_add_support architecture)
  set(clang ${LLVM_BINARY_DIR}/clang --target=${architecture}-linux-gnu -O2 -fPIC
            -ffunction-sections -fdata-sections -fno-addrsig ${ARGN})
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${architecture})
  add_custom_command(OUTPUT ${stem}.o ${stem}.libc
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${clang} -std=c++20 -fno-exceptions
            -fno-rtti -fvisibility=hidden -fno-stack-protector -DNDEBUG
            -DLLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING ${definitions}
            -I${PROJECT_SOURCE_DIR}/lib -isystem ${LLVM_INCLUDE_DIR}
            -emit-llvm -Xclang -disable-llvm-passes
            -MD -MF ${stem}.d -MT ${stem}.o -c Support.cpp -o ${stem}.all.bc
    COMMAND ${LLVM_BINARY_DIR}/opt -passes=internalize,globaldce
            "-internalize-public-api-list=oclc_*" ${stem}.all.bc -o ${stem}.bc
    COMMAND ${clang} -c ${stem}.bc -o ${stem}.o
    # This fails if the code has come to need more than the C library.
    COMMAND ${clang} -fuse-ld=lld -shared -nostdlib -Wl,-z,defs ${stem}.o -lc
            -o ${stem}.check
    # What `oclc -shared` links to, in place of the C library.
    COMMAND ${clang} -fuse-ld=lld -shared -nostdlib -s -Wl,-soname,libc.so.6
            -x c /dev/null -o ${stem}.libc
    DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/Support.cpp DEPFILE ${stem}.d
    COMMENT "Building the support code for ${architecture}" VERBATIM)
  set(files ${files} ${stem}.o ${stem}.libc PARENT_SCOPE)
endfunction()

set(files "")
oclc_add_support(x86_64)
if(EXISTS /usr/aarch64-linux-gnu/include/c++)
  oclc_add_support(aarch64 -mno-outline-atomics)
endif()
add_custom_target(oclcSupport DEPENDS ${files})
set_target_properties(oclcSupport PROPERTIES
  OCLC_FILES "${files}" OCLC_SYMBOL ${symbol})
