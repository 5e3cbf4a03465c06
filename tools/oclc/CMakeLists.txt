add_executable(oclc LastResort.cpp Main.cpp)
target_link_libraries(oclc PRIVATE oclcDriver)
# Loading shared libraries and applying relocations would take longer than a
# small compilation.
target_link_options(oclc PRIVATE -static)
