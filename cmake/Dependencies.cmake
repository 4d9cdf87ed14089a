find_package(PkgConfig REQUIRED)
pkg_check_modules(SystemC REQUIRED IMPORTED_TARGET systemc>=2.3.4)
pkg_check_modules(Elfutils REQUIRED IMPORTED_TARGET libelf libdw)
pkg_check_modules(Nettle REQUIRED IMPORTED_TARGET nettle)
find_package(asmjit REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)

# SystemC refuses to link unless it is told the standard that its library was built with.
set(PQVP_SYSTEMC_CPLUSPLUS 201703L CACHE STRING "The __cplusplus of the SystemC library")
set_property(TARGET PkgConfig::SystemC APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS
  SC_CPLUSPLUS=${PQVP_SYSTEMC_CPLUSPLUS})
