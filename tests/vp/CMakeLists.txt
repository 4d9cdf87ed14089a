pqvp_add_tests(test-vp-units UNIT NO_FULL
  SOURCES build_files_test.cpp cost_arithmetic_test.cpp hex_test.cpp instances_test.cpp
    isa_string_test.cpp parsers_test.cpp range_map_test.cpp
  LIBRARIES pqvp_vp)

block()
  foreach(property IN ITEMS SOURCES STATE OPTIONS)
    get_target_property(${property} rtl-core PQVP_RTL_${property})
  endforeach()
  pqvp_add_rtl_plugin(rtl-core-strict-obi LINT BLOCK core SOURCES ${SOURCES} STATE ${STATE}
    OPTIONS ${OPTIONS} "-GStrictObi=1'b1" OUTPUT "${PQVP_PLUGIN_DIR}/variants/core-strict-obi.so")
  target_compile_options(rtl-core-strict-obi PRIVATE -O0)
endblock()

pqvp_add_tests(test-vp
  SOURCES
    bad_input_test.cpp
    cache_test.cpp
    core_timing_test.cpp
    cost_test.cpp
    csram_test.cpp
    endings_test.cpp
    files_test.cpp
    host_test.cpp
    latency_test.cpp
    loader_test.cpp
    machine_mode_test.cpp
    mckeycutter_test.cpp
    ram_use_test.cpp
    random_program.cpp
    random_program_test.cpp
    rtl_core_isa_test.cpp
    rtl_core_pins_test.cpp
    rtl_core_timing_test.cpp
    rtl_core_traps_test.cpp
    stats_test.cpp
    switch_test.cpp
    uart_line_test.cpp
    vector_fault_test.cpp
    vector_test.cpp
  LIBRARIES pqvp_cosim
  DEPENDS pqvp rtl-cache rtl-core rtl-core-strict-obi rtl-csram rtl-mckeycutter rtl-tyrca
    rtl-vector)

pqvp_add_tests(test-vp-protection
  SOURCES protected_program.cpp protected_program_test.cpp protection_test.cpp
  DEPENDS pqvp rtl-core)

pqvp_add_tests(test-vp-chip NO_FULL
  SOURCES chip_test.cpp reset_test.cpp
  DEPENDS pqvp rtl-cache rtl-core rtl-csram rtl-mckeycutter rtl-tyrca rtl-vector)

pqvp_add_tests(test-vp-memories
  SOURCES contention_test.cpp memories_test.cpp random_program.cpp wait_states_test.cpp
  DEPENDS pqvp rtl-cache rtl-core rtl-csram rtl-mckeycutter rtl-tyrca rtl-vector)

pqvp_add_tests(test-vp-lockstep
  SOURCES foreign_rtl_test.cpp lockstep_test.cpp verify_test.cpp
  DEPENDS pqvp rtl-cache rtl-core rtl-csram rtl-mckeycutter rtl-tyrca rtl-vector rtl-planted firmware)
target_compile_definitions(test-vp-lockstep PRIVATE
  PQVP_SDK_PROBE="${PQVP_FIRMWARE_BUILD_DIR}/test-programs/sdk_probe.elf")

pqvp_add_tests(test-vp-vector-references
  SOURCES
    vector_clang_test.cpp
    vector_qemu_test.cpp
    vector_random_cases.cpp
    vector_random_forms.cpp
    vector_random_program.cpp
  DEPENDS pqvp rtl-vector)
add_subdirectory(tools)
