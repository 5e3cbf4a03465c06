add_library(oclcLaunch STATIC
  FloatMode.cpp
  Geometry.cpp
  GroupSize.cpp
  Turns.cpp)
set_target_properties(oclcLaunch PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(oclcLaunch PUBLIC oclcProgram)
