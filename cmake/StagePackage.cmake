# cpack runs this on the installed tree, before it packs it.
#
# The .icd file names the place that it was installed to, here a temporary one.
set(stage ${CPACK_TEMPORARY_DIRECTORY})
if(NOT CPACK_GENERATOR STREQUAL DEB)
  file(WRITE ${stage}/etc/OpenCL/vendors/oclc.icd "liboclc-runtime.so\n")
  return()
endif()

# The ICD loader looks in /etc alone, whatever a package's prefix.
file(RENAME ${stage}/usr/etc ${stage}/etc)
file(WRITE ${stage}/etc/OpenCL/vendors/oclc.icd "/usr/lib/liboclc-runtime.so\n")
file(REMOVE ${stage}/usr/bin/oclc-register)

# What Debian's policy asks for.
set(debian ${CMAKE_CURRENT_LIST_DIR}/debian)
set(changelog ${stage}/usr/share/doc/oclc/changelog)
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(${debian}/changelog.in ${changelog} @ONLY NO_SOURCE_PERMISSIONS)
configure_file(${debian}/lintian-overrides ${stage}/usr/share/lintian/overrides/oclc
               COPYONLY NO_SOURCE_PERMISSIONS)
file(GLOB manual_pages ${stage}/usr/share/man/man*/*)
execute_process(COMMAND gzip -9n ${changelog} ${manual_pages}
                COMMAND_ERROR_IS_FATAL ANY)
