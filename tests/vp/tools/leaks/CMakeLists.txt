pqvp_add_tests(test-leaks NO_FULL
  SOURCES leak_test.cpp scalar_rules_test.cpp wiping_test.cpp
  LIBRARIES pqvp_vp
  DEPENDS firmware pqvp rtl-cache rtl-csram rtl-mckeycutter rtl-tyrca rtl-vector)
target_compile_definitions(test-leaks PRIVATE
  PQVP_LEAK_FLOWS="${PQVP_FIRMWARE_BUILD_DIR}/test-programs/leak_flows.elf"
  PQVP_LEAK_PROBE="${PQVP_FIRMWARE_BUILD_DIR}/test-programs/leak_probe.elf"
  PQVP_WIPING_PROBE="${PQVP_FIRMWARE_BUILD_DIR}/test-programs/wiping_probe.elf")

pqvp_add_tests(test-findings NO_FULL
  SOURCES call_stack_test.cpp origin_test.cpp suppression_test.cpp uninitialised_test.cpp
  DEPENDS pqvp)
target_compile_definitions(test-findings PRIVATE
  PQVP_GENERATED_DIR="${PQVP_GENERATED_DIR}"
  PQVP_FREERTOS_DIR="${PROJECT_BINARY_DIR}/FreeRTOS-Kernel")
