# What is installed besides the tools, and the packages of cpack.

install(TARGETS oclcRuntime DESTINATION lib)
install(SCRIPT cmake/InstallICD.cmake)
install(PROGRAMS tools/oclc/oclc-register DESTINATION bin)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(oclcConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES cmake/oclcConfig.cmake cmake/oclcKernels.cmake
              ${PROJECT_BINARY_DIR}/oclcConfigVersion.cmake
        DESTINATION lib/cmake/oclc)

install(FILES CHANGELOG.md README.md THIRD-PARTY.md DESTINATION share/doc/oclc)
install(DIRECTORY docs examples DESTINATION share/doc/oclc)

# The licences of all that is linked in, as THIRD-PARTY.md lists it.
foreach(package libc6-dev libclang-22-dev libclc-22 libstdc++6 libzstd-dev
                spirv-headers spirv-tools zlib1g-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright licence)
  install(FILES ${licence} DESTINATION share/doc/oclc/licences RENAME ${package})
endforeach()
foreach(licence Apache-2.0 GPL-3 LGPL-2.1)
  install(FILES /usr/share/common-licenses/${licence}
          DESTINATION share/doc/oclc/licences)
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The oclc project <maintainers@oclc.invalid>"
    CACHE STRING "The name and address of whoever makes the packages")
set(CPACK_PACKAGE_DESCRIPTION
    "oclc compiles OpenCL C and C++ kernels to SPIR-V and to native code.
It comes with an OpenCL 3.1 platform for the CPU, and with utest_run,
which checks the builtin functions of any platform.")
set(CPACK_PACKAGE_FILE_NAME
    ${PROJECT_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/StagePackage.cmake)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
    ${CMAKE_CURRENT_LIST_DIR}/debian/conffiles ${CMAKE_CURRENT_LIST_DIR}/debian/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_PROVIDES opencl-icd)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For `utest_run --via standalone`.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "g++ | c++-compiler")
include(CPack)
