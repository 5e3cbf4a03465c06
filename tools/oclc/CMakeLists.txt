add_executable(oclc Heap.cpp LastResort.cpp Main.cpp)
target_link_libraries(oclc PRIVATE oclcDriver)
# Loading shared libraries and applying relocations would take longer than a
# small compilation. With LLVM's constructors side by side, start-up also maps
# fewer pages.
target_link_options(oclc PRIVATE -static LINKER:-z,keep-text-section-prefix)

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
