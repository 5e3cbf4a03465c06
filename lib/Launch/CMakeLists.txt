add_library(oclcLaunch STATIC
  Geometry.cpp
  GroupSize.cpp
  Groups.cpp
  ImageFormat.cpp
  Printf.cpp
  Reach.cpp
  Turns.cpp)
set_target_properties(oclcLaunch PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(oclcLaunch PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(oclcLaunch PUBLIC oclcSystem)
