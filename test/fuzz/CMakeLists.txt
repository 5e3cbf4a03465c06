add_executable(oclc-fuzz Formats.cpp Fuzzer.cpp Main.cpp Texts.cpp)
target_link_libraries(oclc-fuzz PRIVATE oclcDriver oclcRuntimeObjects)
add_test(NAME fuzz COMMAND oclc-fuzz)
