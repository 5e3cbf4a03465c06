add_library(oclcProcess OBJECT Heap.cpp Startup.cpp)
target_link_libraries(oclcProcess PUBLIC oclcDriver)
# Loading shared libraries and applying relocations would take longer than a
# small compilation. With LLVM's constructors side by side, start-up also maps
# fewer pages. Startup.cpp has the functions that are wrapped.
target_link_options(oclcProcess INTERFACE
  -static LINKER:-z,keep-text-section-prefix
  LINKER:--wrap=__cxa_atexit,--wrap=_ZN4llvm2cl6Option11addArgumentEv
  LINKER:--wrap=_ZN4llvm2cl20getRegisteredOptionsERNS0_10SubCommandE)

# The functions that a compilation runs go side by side too.
add_executable(oclc-list-functions Layout/ListFunctions.cpp)
target_link_libraries(oclc-list-functions PRIVATE oclcProcess)
target_link_options(oclc-list-functions PRIVATE LINKER:-O0,--strip-debug,--build-id=none)
set_target_properties(oclc-list-functions PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
set(function_order ${CMAKE_CURRENT_BINARY_DIR}/function-order.txt)
set(samples Layout/sample.cl Layout/sample.clcpp)
add_custom_command(OUTPUT ${function_order}
  COMMAND oclc-list-functions ${function_order} ${samples}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS oclc-list-functions ${samples} VERBATIM)

add_executable(oclc LastResort.cpp Main.cpp ${function_order})
target_link_libraries(oclc PRIVATE oclcProcess)
target_link_options(oclc PRIVATE LINKER:--symbol-ordering-file=${function_order}
                    LINKER:--no-warn-symbol-ordering)
set_target_properties(oclc PROPERTIES LINK_DEPENDS ${function_order})

set(manual_page ${CMAKE_CURRENT_BINARY_DIR}/oclc.1)
add_custom_command(OUTPUT ${manual_page}
  COMMAND ${CMAKE_COMMAND} -DOCLC=$<TARGET_FILE:oclc>
          -DVERSION=${PROJECT_VERSION} -DOUTPUT=${manual_page}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/ManualPage.cmake
  DEPENDS oclc oclc.1.in ManualPage.cmake VERBATIM)
add_custom_target(oclc-manual-page ALL DEPENDS ${manual_page})
configure_file(cl_offline_compiler
               ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cl_offline_compiler COPYONLY)

install(TARGETS oclc DESTINATION bin)
install(PROGRAMS cl_offline_compiler DESTINATION bin)
install(FILES ${manual_page} DESTINATION share/man/man1)
install(FILES completion.bash DESTINATION share/bash-completion/completions
        RENAME oclc)
