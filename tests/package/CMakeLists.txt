pqvp_add_tests(test-package
  SOURCES kem_test.cpp own_rtl_test.cpp package_test.cpp pieces_test.cpp platform_sdk_test.cpp
    reader.cpp released_test.cpp sdk_flags_test.cpp tutorial_test.cpp workspace.cpp
  LIBRARIES firmware_test_support
  DEPENDS firmware firmware-mcu firmware-mcu-1m firmware-picorv32 host-schemes pqvp
    rtl-core rtl-tyrca)
target_compile_definitions(test-package PRIVATE
  PQVP_BUILD_DIR="${PROJECT_BINARY_DIR}"
  PQVP_CMAKE="${CMAKE_COMMAND}"
  PQVP_CMAKE_GENERATOR="${CMAKE_GENERATOR}"
  PQVP_CPACK="${CMAKE_CPACK_COMMAND}"
  PQVP_CXX="${CMAKE_CXX_COMPILER}"
  PQVP_CXX_LAUNCHER="${CMAKE_CXX_COMPILER_LAUNCHER}"
  PQVP_PACKAGE="${CPACK_PACKAGE_FILE_NAME}"
  PQVP_VERILATOR="${PQVP_VERILATOR}")

target_sources(test-package PRIVATE freertos_test.cpp ml_kem_test.cpp)
add_dependencies(test-package rtl-cache rtl-vector)
