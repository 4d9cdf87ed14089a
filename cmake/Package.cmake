# The installation as an archive, and with `cpack -G DEB` as a Debian package.
set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_FILE_NAME "pqvp-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Virtual platform for post-quantum cryptography on RISC-V")
set(CPACK_PACKAGE_DESCRIPTION "A SystemC simulator with RTL co-simulation, KEM images and an SDK.")
set(CPACK_PACKAGE_CONTACT "pqvp maintainers")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "cmake (>= 3.25), make, gcc-riscv64-unknown-elf, picolibc-riscv64-unknown-elf")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "gdb-multiarch, g++, pkg-config, libsystemc-dev, libfmt-dev, libasmjit-dev, verilator, zlib1g-dev")
# CPack.cmake leaves the source package's name in the variables, so it gets a scope of its own.
block()
  include(CPack)
endblock()
