include("${PROJECT_SOURCE_DIR}/rtl-cosim/mckeycutter/matrix.cmake")

# Builds mckeycutter-units/NAME.so around TOP. The rest goes to Verilator.
function(pqvp_add_matrix_unit name top)
  pqvp_add_rtl_plugin(rtl-mckeycutter-${name} BLOCK ${top}
    OUTPUT "${PQVP_PLUGIN_DIR}/mckeycutter-units/${name}.so"
    SOURCES
      "${PQVP_GENERATED_DIR}/mckeycutter_encoding_pkg.sv"
      "${PROJECT_SOURCE_DIR}/rtl-cosim/mckeycutter/mckeycutter_pkg.sv"
      ${MCKEYCUTTER_MATRIX_SOURCES}
      matrix_probe.sv
    OPTIONS --expand-limit 8 --unroll-stmts 2000 --trace-depth 1 ${ARGN})
  target_compile_options(rtl-mckeycutter-${name} PRIVATE -O1)
  add_dependencies(test-mckeycutter-matrix rtl-mckeycutter-${name})
endfunction()

pqvp_add_tests(test-mckeycutter-matrix UNIT
  SOURCES h_generator_test.cpp matrix_oracle.cpp matrix_test.cpp systemizer_test.cpp
  LIBRARIES pqvp_cosim)

pqvp_add_matrix_unit(h-generator mckeycutter_h_generator -GArraySize=256)
pqvp_add_matrix_unit(matrix matrix_probe)
pqvp_add_matrix_unit(systemizer-64 mckeycutter_systemizer -GArraySize=128 -GStages=64)
pqvp_add_matrix_unit(systemizer-128 mckeycutter_systemizer -GArraySize=128 -GStages=128)
