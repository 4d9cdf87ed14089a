include(goppa.cmake)
include(matrix.cmake)

pqvp_add_rtl_plugin(rtl-mckeycutter LINT
  BLOCK mckeycutter
  OUTPUT "${PQVP_PLUGIN_DIR}/mckeycutter.so"
  SOURCES
    shared_packages.vlt
    waves.vlt
    "${PQVP_GENERATED_DIR}/mckeycutter_encoding_pkg.sv"
    ../tyrca/tyrca_keccak_pkg.sv
    mckeycutter_pkg.sv
    mckeycutter_job_pkg.sv
    mckeycutter_sorter_pkg.sv
    ${MCKEYCUTTER_GOPPA_SOURCES}
    ${MCKEYCUTTER_MATRIX_SOURCES}
    mckeycutter_controller.sv
    mckeycutter_dma.sv
    mckeycutter_expander.sv
    mckeycutter_handover.sv
    mckeycutter_key_writer.sv
    mckeycutter_mover.sv
    mckeycutter_registers.sv
    mckeycutter_sorter.sv
    mckeycutter_sorter_merger.sv
    mckeycutter_sorter_network.sv
    mckeycutter_stream.sv
    mckeycutter.sv
  STATE u_registers.saved_q
  # Wide operations and long loops stay loops, for a quick compile.
  OPTIONS --expand-limit 8 --unroll-stmts 2000)
