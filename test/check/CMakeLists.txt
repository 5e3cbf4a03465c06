add_executable(oclc-launch Launch.cpp)
target_link_libraries(oclc-launch PRIVATE oclcHost)
