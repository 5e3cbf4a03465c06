# `cmake --install` runs this. The .icd file holds the runtime's absolute path,
# which is known only then.
get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}" ABSOLUTE)
set(icd "${prefix}/etc/OpenCL/vendors/oclc.icd")
message(STATUS "Installing: $ENV{DESTDIR}${icd}")
file(WRITE "$ENV{DESTDIR}${icd}" "${prefix}/lib/liboclc-runtime.so\n")
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${icd}")
