find_package(PkgConfig REQUIRED)
pkg_check_modules(SystemC REQUIRED IMPORTED_TARGET systemc>=2.3.4)
pkg_check_modules(Elfutils REQUIRED IMPORTED_TARGET libelf libdw)
pkg_check_modules(Nettle REQUIRED IMPORTED_TARGET nettle)
find_package(asmjit REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
# utfcpp is only headers, and its versions 3 and 4 give their CMake target different names.
find_path(PQVP_UTFCPP_INCLUDE_DIR utf8cpp/utf8.h REQUIRED)
include_directories(SYSTEM "${PQVP_UTFCPP_INCLUDE_DIR}")

# AsmJit 1.17 dropped the register types that the translator uses. Only its header has the version.
include(CheckCXXSourceCompiles)
block()
  set(CMAKE_REQUIRED_LIBRARIES asmjit::asmjit)
  check_cxx_source_compiles("#include <asmjit/core.h>
    static_assert(ASMJIT_LIBRARY_VERSION >= 0x010900 && ASMJIT_LIBRARY_VERSION < 0x011100);
    int main() {}" PQVP_ASMJIT_FITS)
endblock()
if(NOT PQVP_ASMJIT_FITS)
  unset(PQVP_ASMJIT_FITS CACHE)
  message(FATAL_ERROR "pqvp needs AsmJit 1.9 to 1.16, and the one in ${asmjit_DIR} is not. "
    "Install such a version, as Debian 12 and 13 have, and name its folder in asmjit_DIR.")
endif()

# SystemC refuses to link unless it is told the standard that its library was built with.
set(PQVP_SYSTEMC_CPLUSPLUS 201703L CACHE STRING "The __cplusplus of the SystemC library")
set_property(TARGET PkgConfig::SystemC APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS
  SC_CPLUSPLUS=${PQVP_SYSTEMC_CPLUSPLUS})
