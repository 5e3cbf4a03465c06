# The builtin library: OpenCL C sources become bitcode, which is packed into one
# archive and embedded in the code that links it.

# oclc_add_builtins(<name> <set> <file>...)
#
# Adds .cl sources, or .bc files that the calling folder makes, to the library.
# <set> is `common`, or the targets that alone see these definitions, in place
# of any common ones: `cpu`, `gpu`, `nvidia` or `amd`. The set `libclc` is seen
# with --builtins=libclc, and where no other has a definition.
function(oclc_add_builtins name set)
  foreach(file ${ARGN})
    if(file MATCHES "\\.cl$")
      cmake_path(ABSOLUTE_PATH file OUTPUT_VARIABLE source)
      cmake_path(GET file STEM stem)
      set(file ${CMAKE_CURRENT_BINARY_DIR}/${set}-${stem}.bc)
      # ccache knows no OpenCL, so the language is chosen behind the driver.
      # -O1 is enough, as back ends optimise what they have inlined.
      # spirv64 has the ABI of spir64, and keeps the scopes of atomics.
      add_custom_command(OUTPUT ${file}
        COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${LLVM_BINARY_DIR}/clang
                --target=spirv64 -x c -Xclang -cl-std=CL3.0 -emit-llvm -O1
                -Xclang -cl-fp32-correctly-rounded-divide-sqrt -ffp-contract=off
                -fno-math-errno -fno-strict-aliasing -fomit-frame-pointer
                -fno-jump-tables -flax-vector-conversions=none
                -Wall -Wmissing-prototypes -Werror -I${PROJECT_SOURCE_DIR}/lib
                -MD -MF ${file}.d -c ${source} -o ${file}
        DEPENDS ${source} DEPFILE ${file}.d
        COMMENT "Building builtins ${set}-${stem}.bc" VERBATIM)
    endif()
    list(APPEND files ${file})
    set_property(GLOBAL APPEND PROPERTY OCLC_BUILTIN_INPUTS ${set}=${file})
  endforeach()
  add_custom_target(${name} DEPENDS ${files})
  set_property(GLOBAL APPEND PROPERTY OCLC_BUILTIN_DEPENDS ${name} ${files})
endfunction()

add_subdirectory(CPU)
add_subdirectory(GPU)
add_subdirectory(Libclc)
add_subdirectory(Library)
add_subdirectory(Math)
add_subdirectory(Routines)

add_executable(oclc-pack-builtins Pack/Pack.cpp)
target_link_libraries(oclc-pack-builtins PRIVATE LLVM)
target_precompile_headers(oclc-pack-builtins REUSE_FROM oclcPrecompiled)
set_target_properties(oclc-pack-builtins PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(archive ${CMAKE_CURRENT_BINARY_DIR}/builtins.archive)
get_property(inputs GLOBAL PROPERTY OCLC_BUILTIN_INPUTS)
get_property(depends GLOBAL PROPERTY OCLC_BUILTIN_DEPENDS)
add_custom_command(OUTPUT ${archive}
  COMMAND oclc-pack-builtins ${archive} ${inputs}
  DEPENDS oclc-pack-builtins ${depends} VERBATIM)

oclc_add_compiler_library(oclcMangling Mangling.cpp)

oclc_add_compiler_library(oclcBuiltins Archive.cpp Link.cpp)
target_link_libraries(oclcBuiltins PUBLIC oclcMangling)
set_source_files_properties(Archive.cpp PROPERTIES
  OBJECT_DEPENDS ${archive} SKIP_PRECOMPILE_HEADERS ON
  COMPILE_OPTIONS "--embed-dir=${CMAKE_CURRENT_BINARY_DIR};${OCLC_EMBEDS_FILES}")
