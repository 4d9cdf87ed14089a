pqvp_add_rtl_plugin(rtl-vector LINT INNER_STATE
  BLOCK vector
  OUTPUT "${PQVP_PLUGIN_DIR}/vector.so"
  SOURCES
    ../buses/cvxif/cvxif_pkg.sv
    ../buses/cvxif/cvxif_verdicts.sv
    ../buses/cvxif/cvxif_stage.sv
    vector_csr_pkg.sv
    vector_pkg.sv
    vector_fixed_point_pkg.sv
    vector_address_generator.sv
    vector_computation_decoder.sv
    vector_csrs.sv
    vector_datapath.sv
    vector_decoder.sv
    vector_divider.sv
    vector_indexer.sv
    vector_lanes.sv
    vector_load_store_unit.sv
    vector_mask_unit.sv
    vector_memory_decoder.sv
    vector_permuter.sv
    vector_reducer.sv
    vector_register_file.sv
    vector_rules.sv
    vector_sequencer.sv
    vector_slider.sv
    vector_widener.sv
    vector_write_back.sv
    vector.sv
  STATE u_registers.registers_q u_csrs.vtype_q u_csrs.vl_q u_csrs.vstart_q u_csrs.vcsr_q
  # Loops stay loops, and a case does not become a tree of copies, for a quick compile. The last
  # two optimisations would do work that the design's branches skip.
  OPTIONS --unroll-stmts 500 -fno-case -fno-dfg -fno-table)
