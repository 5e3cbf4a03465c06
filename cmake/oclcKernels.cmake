# oclc_add_kernels(), which runs oclc::oclc. See docs/build-integration.md.

cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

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

# Puts `sources` into compile_commands.json. CMake lists only what its own
# languages compile, so a target that is never built takes them for C or C++. In
# a directory of its own, that language has Clang's command and none of the
# host's flags.
function(_oclc_describe_to_editors)
  # oclc translates what is known now. The rest is spelt as in Clang already.
  set(known ${arg_OPTIONS})
  list(FILTER known EXCLUDE REGEX "\\$<")
  set(late ${arg_OPTIONS})
  list(FILTER late INCLUDE REGEX "\\$<")
  get_target_property(oclc oclc::oclc IMPORTED_LOCATION)
  if(NOT EXISTS "${oclc}")
    # It is part of this build. CMake runs again once it is there.
    file(GLOB built CONFIGURE_DEPENDS "${oclc}")
  endif()
  file(WRITE "${folder}/editor/CMakeLists.txt" [[
set(language C)
if(CMAKE_CXX_COMPILER_LOADED)
  set(language CXX)
elseif(NOT CMAKE_C_COMPILER_LOADED)
  enable_language(C)
endif()
set(CMAKE_${language}_COMPILE_OBJECT "clang <FLAGS> -o <OBJECT> -c <SOURCE>")
foreach(configuration ${CMAKE_BUILD_TYPE} ${CMAKE_CONFIGURATION_TYPES})
  string(TOUPPER "${configuration}" configuration)
  set(CMAKE_${language}_FLAGS_${configuration} "")
endforeach()
foreach(setting FLAGS COMPILE_OPTIONS_EXPLICIT_LANGUAGE STANDARD_DEFAULT)
  set(CMAKE_${language}_${setting} "")
endforeach()
add_library(${name}-editor OBJECT ${sources})
set_target_properties(${name}-editor PROPERTIES LINKER_LANGUAGE ${language}
  COMPILE_OPTIONS "" LINK_LIBRARIES "" INTERPROCEDURAL_OPTIMIZATION OFF
  POSITION_INDEPENDENT_CODE OFF UNITY_BUILD OFF CXX_SCAN_FOR_MODULES OFF)
foreach(source IN LISTS sources)
  # If an option is wrong, the build will say so.
  execute_process(COMMAND "${oclc}" --target=${arg_TARGET} ${known}
                          --print-editor-flags "${source}"
                  WORKING_DIRECTORY "${folder}/.." OUTPUT_VARIABLE flags
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  string(REPLACE "\n" ";" flags "${flags}")
  set_source_files_properties("${source}" PROPERTIES LANGUAGE ${language}
    COMPILE_OPTIONS "${flags};${late};${preprocessor}")
  if(NOT EXISTS "${source}")
    set_source_files_properties("${source}" PROPERTIES GENERATED ON)
  endif()
endforeach()
]])
  add_subdirectory("${folder}/editor" "${folder}/editor" EXCLUDE_FROM_ALL)
endfunction()

# The library that holds the object `output`, and has `header`.
function(_oclc_add_standalone_library)
  foreach(language C CXX Fortran)
    if(CMAKE_${language}_COMPILER_LOADED)
      add_library(${name} "${output}" "${header}")
      set_target_properties(${name} PROPERTIES LINKER_LANGUAGE ${language})
      target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${folder}>")
      target_link_libraries(${name} PRIVATE -pthread)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "${name} is STANDALONE, so the project must enable C, CXX "
                      "or Fortran to make its library")
endfunction()

function(oclc_add_kernels name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EMBED;REFLECT;STANDALONE" "TARGET;OUTPUT"
    "SOURCES;DEFINITIONS;INCLUDE_DIRECTORIES;OPTIONS;LINK_OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "expected oclc_add_kernels(<name> SOURCES <file>... ), "
                        "but got: ${ARGV}")
  endif()
  if(arg_STANDALONE AND (arg_EMBED OR arg_OUTPUT))
    message(FATAL_ERROR "${name} is STANDALONE, so it is a library and takes "
                        "neither EMBED nor OUTPUT")
  endif()
  if(NOT arg_TARGET)
    if(NOT arg_STANDALONE)
      set(arg_TARGET spirv64)
    elseif(CMAKE_CROSSCOMPILING)
      set(arg_TARGET "${CMAKE_SYSTEM_PROCESSOR}")
    else()
      set(arg_TARGET native)
    endif()
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.oclc")
  file(MAKE_DIRECTORY "${folder}")

  set(options "")
  foreach(definition IN LISTS arg_DEFINITIONS)
    _oclc_append_option(-D "${definition}")
  endforeach()
  foreach(directory IN LISTS arg_INCLUDE_DIRECTORIES)
    if(NOT directory MATCHES "^\\$<")
      cmake_path(ABSOLUTE_PATH directory)
    endif()
    _oclc_append_option(-I "${directory}")
  endforeach()
  set(preprocessor "${options}")
  list(PREPEND options --target=${arg_TARGET} ${arg_OPTIONS})

  set(sources "")
  set(headers "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    get_source_file_property(is_header "${source}" HEADER_FILE_ONLY)
    if(is_header OR source MATCHES "\\.(h|hh|hpp|hxx|clh|inc|inl)$")
      list(APPEND headers "${source}")
    else()
      list(APPEND sources "${source}")
    endif()
  endforeach()
  if(NOT sources)
    message(FATAL_ERROR "the SOURCES of ${name} are all headers")
  endif()
  if(CMAKE_EXPORT_COMPILE_COMMANDS AND CMAKE_GENERATOR MATCHES "Makefiles|Ninja")
    _oclc_describe_to_editors()
  endif()

  # An object for each source, so that they build in parallel, and only when
  # they have changed.
  set(objects "")
  foreach(source IN LISTS sources)
    cmake_path(GET source FILENAME file)
    list(LENGTH objects index)
    set(object "${folder}/${index}-${file}.o")
    add_custom_command(OUTPUT "${object}"
      COMMAND oclc::oclc ${options} -c "${source}" -o "${object}"
              -MD -MF "${object}.d"
      DEPENDS oclc::oclc "${source}" ${headers} DEPFILE "${object}.d"
      COMMENT "Compiling kernels ${file}" COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects "${object}")
  endforeach()

  set(header "")
  if(arg_STANDALONE)
    set(output "${folder}/${name}.o")
    set(header "${folder}/${name}.h")
    list(APPEND options --standalone "--header=${header}")
  elseif(arg_EMBED)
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
  add_custom_command(OUTPUT "${output}" ${header} ${reflection}
    COMMAND oclc::oclc ${options} ${arg_LINK_OPTIONS} ${objects} -o "${output}"
    DEPENDS oclc::oclc ${objects}
    COMMENT "Linking kernels ${name}" COMMAND_EXPAND_LISTS VERBATIM)

  set(${name}_OUTPUT "${output}" PARENT_SCOPE)
  if(arg_STANDALONE)
    set(${name}_HEADER "${header}" PARENT_SCOPE)
    _oclc_add_standalone_library()
    return()
  endif()
  add_custom_target(${name}-kernels ALL DEPENDS "${output}")
  add_library(${name} INTERFACE)
  add_dependencies(${name} ${name}-kernels)
  if(arg_EMBED)
    target_include_directories(${name} INTERFACE
                               "$<BUILD_INTERFACE:${output_folder}>")
  endif()
endfunction()

cmake_policy(POP)
