add_executable(oclc-check Main.cpp)
target_link_libraries(oclc-check PRIVATE oclcFindings)
target_compile_definitions(oclc-check PRIVATE OCLC_VERSION="${PROJECT_VERSION}"
  OCLC_RUNTIME="$<TARGET_FILE_NAME:oclcRuntime>")
add_dependencies(oclc-check oclc oclcRuntime)
install(TARGETS oclc-check DESTINATION bin)
