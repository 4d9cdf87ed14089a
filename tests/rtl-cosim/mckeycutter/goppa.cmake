set(rtl_folder "${PROJECT_SOURCE_DIR}/rtl-cosim/mckeycutter")
include("${rtl_folder}/goppa.cmake")

function(add_goppa_bench name top)
  pqvp_add_rtl_plugin(bench-${name} BLOCK ${name} TOP ${top}
    OUTPUT "${PQVP_PLUGIN_DIR}/benches/${name}.so"
    SOURCES
      "${PQVP_GENERATED_DIR}/mckeycutter_encoding_pkg.sv"
      "${rtl_folder}/mckeycutter_pkg.sv"
      ${MCKEYCUTTER_GOPPA_SOURCES}
      ${ARGN}
    # Loops stay loops, for a quick compile.
    OPTIONS --expand-limit 8 --unroll-stmts 2000)
  target_compile_options(bench-${name} PRIVATE -O1)
endfunction()

add_goppa_bench(goppa mckeycutter_goppa "${rtl_folder}/../cache/cache_clock_gate.sv")
add_goppa_bench(goppa-fft goppa_fft_bench goppa_fft_bench.sv)
add_goppa_bench(goppa-powers mckeycutter_goppa_powers)

pqvp_add_tests(test-mckeycutter-goppa UNIT NO_FULL
  SOURCES goppa_test.cpp
  LIBRARIES pqvp_cosim
  DEPENDS bench-goppa bench-goppa-fft bench-goppa-powers)
