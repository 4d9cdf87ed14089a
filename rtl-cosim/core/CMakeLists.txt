pqvp_add_rtl_plugin(rtl-core LINT INNER_STATE
  BLOCK core
  OUTPUT "${PQVP_PLUGIN_DIR}/core.so"
  SOURCES
    shared_packages.vlt
    "${PQVP_GENERATED_DIR}/core_encoding_pkg.sv"
    ../buses/cvxif/cvxif_pkg.sv
    core_pkg.sv
    core_prefetcher.sv
    core_aligner.sv
    core_expander.sv
    core_decoder.sv
    core_register_file.sv
    core_alu.sv
    core_bit_unit.sv
    core_multiplier.sv
    core_divider.sv
    core_load_store_unit.sv
    core_offload.sv
    core_counters.sv
    core_csrs.sv
    core_pmp.sv
    core_permissions.sv
    core_host_call.sv
    core_frontend.sv
    core_ex_stage.sv
    core_wb_stage.sv
    core_controller.sv
    core_rvfi.sv
    core.sv
  # These optimisations make this design slower, by doing work that its branches would skip.
  # The PMP's loops stay loops, for a quick compile.
  OPTIONS -fno-dfg -fno-case -fno-table --unroll-stmts 1500
  STATE
    u_ex_stage.u_register_file.gprs_q
    u_csrs.mstatus_q u_csrs.mie_q u_csrs.mtvec_q u_csrs.mscratch_q
    u_csrs.mepc_q u_csrs.mcause_q u_csrs.mtval_q
    u_csrs.u_counters.mcountinhibit_q u_csrs.u_counters.counters_q u_csrs.u_counters.mhpmevents_q
    u_load_store_unit.reservation_q
    u_csrs.privilege_q u_csrs.mcounteren_q u_pmp.pmpcfg_q u_pmp.pmpaddr_q)
