# cpack runs this on the installed tree, before it packs it.
#
# The .icd file names the place that it was installed to, here a temporary one.
# The ICD loader looks in /etc alone, whatever a package's prefix.
set(stage ${CPACK_TEMPORARY_DIRECTORY})
if(CPACK_GENERATOR STREQUAL DEB)
  file(RENAME ${stage}/usr/etc ${stage}/etc)
  set(library /usr/lib/liboclc-runtime.so)
else()
  set(library liboclc-runtime.so)
endif()
file(WRITE ${stage}/etc/OpenCL/vendors/oclc.icd "${library}\n")
