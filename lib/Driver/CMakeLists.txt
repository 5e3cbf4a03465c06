add_custom_command(OUTPUT Options.inc
  COMMAND ${LLVM_BINARY_DIR}/llvm-tblgen -gen-opt-parser-defs
          -I ${LLVM_INCLUDE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/Options.td
          -o Options.inc
  DEPENDS Options.td VERBATIM)

oclc_add_compiler_library(oclcDriver
  BuildRequest.cpp
  CodeGeneration.cpp
  Command.cpp
  DependencyFile.cpp
  DeviceCheck.cpp
  DeviceFile.cpp
  EmbeddedArray.cpp
  ErrorPrinter.cpp
  InputFile.cpp
  NeededExtensions.cpp
  OptionTable.cpp
  Options.cpp
  Options.inc
  OutputFiles.cpp
  Pipeline.cpp
  ProgramLinker.cpp
  Reflection.cpp
  ReportPrinter.cpp
  Server.cpp
  StoredOptions.cpp)
target_include_directories(oclcDriver PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(Command.cpp PROPERTIES
  COMPILE_DEFINITIONS OCLC_VERSION="${PROJECT_VERSION}")
target_link_libraries(oclcDriver PRIVATE
  oclcCPU oclcFrontend oclcGPU oclcInstrument oclcMangling oclcPasses oclcProgram
  oclcRoutines oclcSPIRV oclcStandalone)
