// The stages IF and ID: fetches instructions, decodes the one in ID and finds where it leads.
module core_frontend
  import cvxif_pkg::word_t;
  import core_encoding_pkg::OmitCompressed;
  import core_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic [4:0] isa_i,
  input  logic [4:0] omit_i,
  input  logic       rs3_r4_i,
  input  logic       vector_i,
  input  logic       pmp_i,
  input  logic       user_mode_i,

  input  logic       redirect_i,
  input  word_t      target_i,
  input  logic       if_step_i,
  output logic       if_idle_o,

  input  logic       id_clear_i,
  input  word_t      id_jump_base_i,  // The newest value of rs1, for a jalr.
  output logic       id_valid_o,
  output logic       id_starved_o,
  output decoded_t   id_o,
  output word_t      id_pc_o,
  output word_t      id_instr_o,
  output word_t      id_immediate_o,
  output word_t      id_jump_target_o,
  output word_t      id_next_pc_o,  // EX replaces it if the instruction is a taken branch.

  output logic       instr_req_o,
  output word_t      instr_addr_o,
  input  logic       instr_gnt_i,
  input  logic       instr_rvalid_i,
  input  word_t      instr_rdata_i,
  input  logic       instr_err_i
);

  logic          word_valid, word_error, word_pop, is_jump;
  word_t         word, expanded, immediate, following_pc;
  fetch_status_e status;

  core_prefetcher u_prefetcher (
    .clk_i,
    .rst_ni,
    .redirect_i,
    .target_i  (target_i[31:2]),
    .valid_o   (word_valid),
    .word_o    (word),
    .error_o   (word_error),
    .pop_i     (word_pop),
    .idle_o    (if_idle_o),
    .instr_req_o,
    .instr_addr_o,
    .instr_gnt_i,
    .instr_rvalid_i,
    .instr_rdata_i,
    .instr_err_i
  );

  core_aligner u_aligner (
    .clk_i,
    .rst_ni,
    .redirect_i,
    .target_i,
    .step_i      (if_step_i),
    .clear_i     (id_clear_i),
    .word_valid_i(word_valid),
    .word_i      (word),
    .word_error_i(word_error),
    .word_pop_o  (word_pop),
    .valid_o     (id_valid_o),
    .starved_o   (id_starved_o),
    .pc_o        (id_pc_o),
    .instr_o     (id_instr_o),
    .status_o    (status)
  );

  core_expander u_expander (
    .enabled_i((omit_i & OmitCompressed) == '0),
    .instr_i  (id_instr_o),
    .instr_o  (expanded)
  );

  core_decoder u_decoder (
    .isa_i,
    .omit_i,
    .rs3_r4_i,
    .vector_i,
    .pmp_i,
    .user_mode_i,
    .pc_i        (id_pc_o),
    .instr_i     (expanded),
    .compressed_i(is_compressed(id_instr_o[1:0])),
    .status_i    (status),
    .decoded_o   (id_o),
    .immediate_o (immediate)
  );

  assign is_jump          = id_o.unit inside {UnitJal, UnitJalr};
  assign following_pc     = id_pc_o + (is_compressed(id_instr_o[1:0]) ? 32'd2 : 32'd4);
  assign id_jump_target_o = ((id_o.unit == UnitJalr ? id_jump_base_i : id_pc_o) + immediate) &
                            ~32'd1;
  assign id_next_pc_o     = is_jump ? id_jump_target_o : following_pc;

  // EX needs no immediate for a jump or a failed fetch. In its place go the jump's return address
  // and the address that could not be fetched.
  assign id_immediate_o = is_jump                    ? following_pc :
                          status == FetchOk          ? immediate :
                          status == FetchFailedLower ? id_pc_o : following_pc;

endmodule
