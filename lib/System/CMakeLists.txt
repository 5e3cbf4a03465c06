add_library(oclcSystem STATIC
  Allocation.cpp
  File.cpp
  Host.cpp
  SharedLoop.cpp
  Thread.cpp
  ThreadPool.cpp)
set_target_properties(oclcSystem PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(oclcSystem PUBLIC oclcProgram)
