oclc_add_compiler_library(oclcRoutines CMath.cpp QuadsAsPairs.cpp
  RoutineBuilder.cpp Routines.cpp WideTypes.cpp)
target_link_libraries(oclcRoutines PRIVATE oclcBuiltins oclcPasses)
