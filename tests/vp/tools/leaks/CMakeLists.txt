pqvp_add_tests(test-leaks NO_FULL
  SOURCES leak_test.cpp scalar_rules_test.cpp wiping_test.cpp
  LIBRARIES pqvp_vp
  DEPENDS firmware pqvp rtl-cache rtl-csram rtl-mckeycutter rtl-tyrca rtl-vector)
target_compile_definitions(test-leaks PRIVATE
  PQVP_LEAK_FLOWS="${PQVP_FIRMWARE_BUILD_DIR}/test-programs/leak_flows.elf"
  PQVP_LEAK_PROBE="${PQVP_FIRMWARE_BUILD_DIR}/test-programs/leak_probe.elf"
  PQVP_WIPING_PROBE="${PQVP_FIRMWARE_BUILD_DIR}/test-programs/wiping_probe.elf")
