pqvp_add_rtl_plugin(rtl-csram LINT
  BLOCK csram
  OUTPUT "${PQVP_PLUGIN_DIR}/csram.so"
  SOURCES
    "${PQVP_GENERATED_DIR}/csram_encoding_pkg.sv"
    csram_pkg.sv
    csram_accumulator.sv
    csram_alu.sv
    csram_array.sv
    csram_decoder.sv
    csram_hazards.sv
    csram_lanes.sv
    csram_pipeline.sv
    csram.sv
  STATE u_array.lines_q
  # The loops over lanes stay loops, for a quick compile.
  OPTIONS --unroll-stmts 1000)
