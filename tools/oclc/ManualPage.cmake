# cmake -DOCLC=<executable> -DVERSION=<version> -DOUTPUT=<file> -P ManualPage.cmake
#
# Fills oclc.1.in with the options of `oclc --help`.
execute_process(COMMAND ${OCLC} --help OUTPUT_VARIABLE help
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "^OVERVIEW[^\n]*\n+USAGE[^\n]*\n" "" help "${help}")
string(REGEX REPLACE "\n([A-Z ]+):\n" ".SS \\1\n" help "${help}")
string(REGEX REPLACE "\n  (-[^ \n]+( <[^ \n]+)?)[ \n]+" "\n.TP\n.B \\1\n"
       help "${help}")
string(REGEX REPLACE "\n(Targets|Languages): " "\n.SS \\1\n" help "${help}")
string(REPLACE "-" "\\-" help "${help}")
string(STRIP "${help}" OPTIONS)
configure_file(${CMAKE_CURRENT_LIST_DIR}/oclc.1.in ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
