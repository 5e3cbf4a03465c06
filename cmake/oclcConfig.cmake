# find_package(oclc) gives the executable oclc::oclc, the path oclc_RUNTIME of
# the CPU runtime, and oclc_add_kernels(). See docs/build-integration.md.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(oclc_FOUND FALSE)
  set(oclc_NOT_FOUND_MESSAGE "oclc_add_kernels() needs CMake 3.20")
  return()
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

get_filename_component(oclc_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(oclc_RUNTIME "${oclc_PREFIX}/lib/liboclc-runtime.so")
if(NOT TARGET oclc::oclc)
  add_executable(oclc::oclc IMPORTED)
  set_target_properties(oclc::oclc PROPERTIES
                        IMPORTED_LOCATION "${oclc_PREFIX}/bin/oclc")
endif()

# A generator expression may stand for no value, or for several.
function(_oclc_append_option flag value)
  if(value MATCHES "^\\$<")
    list(APPEND options
         "$<$<BOOL:${value}>:${flag}$<JOIN:${value},$<SEMICOLON>${flag}>>")
  else()
    list(APPEND options "${flag}${value}")
  endif()
  set(options "${options}" PARENT_SCOPE)
endfunction()

function(oclc_add_kernels name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EMBED;REFLECT" "TARGET;OUTPUT"
    "SOURCES;DEFINITIONS;INCLUDE_DIRECTORIES;OPTIONS;LINK_OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "expected oclc_add_kernels(<name> SOURCES <file>... ), "
                        "but got: ${ARGV}")
  endif()
  if(NOT arg_TARGET)
    set(arg_TARGET spirv64)
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.oclc")
  file(MAKE_DIRECTORY "${folder}")

  set(options --target=${arg_TARGET} ${arg_OPTIONS})
  foreach(definition IN LISTS arg_DEFINITIONS)
    _oclc_append_option(-D "${definition}")
  endforeach()
  foreach(directory IN LISTS arg_INCLUDE_DIRECTORIES)
    if(NOT directory MATCHES "^\\$<")
      cmake_path(ABSOLUTE_PATH directory)
    endif()
    _oclc_append_option(-I "${directory}")
  endforeach()

  # An object for each source, so that they build in parallel, and only when
  # they have changed.
  set(objects "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME file)
    list(LENGTH objects index)
    set(object "${folder}/${index}-${file}.o")
    add_custom_command(OUTPUT "${object}"
      COMMAND oclc::oclc ${options} -c "${source}" -o "${object}"
              -MD -MF "${object}.d"
      DEPENDS oclc::oclc "${source}" DEPFILE "${object}.d"
      COMMENT "Compiling kernels ${file}" COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects "${object}")
  endforeach()

  if(arg_EMBED)
    string(MAKE_C_IDENTIFIER "${name}" array)
    list(APPEND options --embed=${array})
    set(output "${folder}/${name}.h")
  elseif(arg_TARGET MATCHES "^spirv")
    set(output "${name}.spv")
  elseif(arg_TARGET STREQUAL nvptx64)
    set(output "${name}.ptx")
  elseif(arg_TARGET STREQUAL amdgcn)
    set(output "${name}.hsaco")
  else()
    set(output "${name}.bin")
  endif()
  if(arg_OUTPUT)
    set(output "${arg_OUTPUT}")
  endif()
  cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  cmake_path(GET output PARENT_PATH output_folder)
  file(MAKE_DIRECTORY "${output_folder}")
  set(reflection "")
  if(arg_REFLECT)
    set(reflection "${CMAKE_CURRENT_BINARY_DIR}/${name}.json")
    list(APPEND options "--reflect=${reflection}")
  endif()
  add_custom_command(OUTPUT "${output}" ${reflection}
    COMMAND oclc::oclc ${options} ${arg_LINK_OPTIONS} ${objects} -o "${output}"
    DEPENDS oclc::oclc ${objects}
    COMMENT "Linking kernels ${name}" COMMAND_EXPAND_LISTS VERBATIM)

  add_custom_target(${name}-kernels ALL DEPENDS "${output}")
  add_library(${name} INTERFACE)
  add_dependencies(${name} ${name}-kernels)
  if(arg_EMBED)
    target_include_directories(${name} INTERFACE
                               "$<BUILD_INTERFACE:${output_folder}>")
  endif()
  set(${name}_OUTPUT "${output}" PARENT_SCOPE)
endfunction()

cmake_policy(POP)
