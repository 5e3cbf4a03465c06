add_executable(oclc-opt CPUPasses.cpp main.cpp)
target_link_libraries(oclc-opt PRIVATE oclcCPU oclcPasses oclcSPIRV)
target_precompile_headers(oclc-opt REUSE_FROM oclcPrecompiled)
