# What the reader and the writer of SPIR-V share.
find_library(SPIRV_TOOLS libSPIRV-Tools.a REQUIRED)

oclc_add_compiler_library(oclcSPIRVCommon Tools.cpp Types.cpp)
target_link_libraries(oclcSPIRVCommon PRIVATE ${SPIRV_TOOLS})
