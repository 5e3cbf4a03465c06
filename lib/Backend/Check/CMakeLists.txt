oclc_add_compiler_library(oclcInstrument
  Accesses.cpp
  Atomics.cpp
  Callees.cpp
  Elements.cpp
  Emitter.cpp
  Flatten.cpp
  Guards.cpp
  Images.cpp
  Instrument.cpp
  Meetings.cpp
  Origins.cpp
  Shadows.cpp
  Stamps.cpp)
target_link_libraries(oclcInstrument PUBLIC oclcCPU oclcMangling)
