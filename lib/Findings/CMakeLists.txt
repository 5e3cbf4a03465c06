add_library(oclcFindings STATIC
  Finding.cpp
  Sarif.cpp
  Settings.cpp)
set_target_properties(oclcFindings PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(oclcFindings PUBLIC oclcProgram)
