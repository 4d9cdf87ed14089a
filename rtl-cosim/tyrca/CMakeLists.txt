pqvp_add_rtl_plugin(rtl-tyrca LINT
  BLOCK tyrca
  OUTPUT "${PQVP_PLUGIN_DIR}/tyrca.so"
  SOURCES
    "${PQVP_GENERATED_DIR}/tyrca_encoding_pkg.sv"
    ../buses/cvxif/cvxif_pkg.sv
    ../buses/cvxif/cvxif_verdicts.sv
    ../buses/cvxif/cvxif_stage.sv
    tyrca_pkg.sv
    tyrca_keccak_pkg.sv
    tyrca_decoder.sv
    tyrca_gf.sv
    tyrca_keccak.sv
    tyrca_ring.sv
    tyrca_state.sv
    tyrca.sv
  STATE u_ring.t_q u_ring.u_q u_ring.a_q u_ring.b_q u_keccak.words_q)
