oclc_add_compiler_library(oclcStartup Constructors.cpp Evaluate.cpp Memory.cpp)
target_link_libraries(oclcStartup PRIVATE oclcNative oclcPasses)
