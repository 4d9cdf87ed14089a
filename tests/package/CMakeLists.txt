pqvp_add_tests(test-package
  SOURCES package_test.cpp
  LIBRARIES firmware_test_support
  DEPENDS image-hqc-128-reference image-hqc-128-tyrca-paper pqvp rtl-tyrca)
target_compile_definitions(test-package PRIVATE
  PQVP_BUILD_DIR="${PROJECT_BINARY_DIR}"
  PQVP_CMAKE="${CMAKE_COMMAND}"
  PQVP_CMAKE_GENERATOR="${CMAKE_GENERATOR}"
  PQVP_CXX="${CMAKE_CXX_COMPILER}"
  PQVP_VERILATOR="${PQVP_VERILATOR}")
