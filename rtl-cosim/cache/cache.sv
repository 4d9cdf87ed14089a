// The compute cache of docs/reference/blocks/cache.md: direct-mapped and write-back, with OBI
// towards the core and RAM, and CV-X-IF 1.0 for its instructions.
//
// In each cycle one user looks its lines up: a write-back of everything, else a committed
// instruction, else the core. A miss starts a transfer, after which the lookup is simply repeated.
module cache
  import cache_pkg::*;
  import cvxif_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  // Straps. The first three are log2 of the line's bytes, of a row's lines and of the rows.
  input  logic [2:0]  offset_bits_i,
  input  logic [2:0]  lane_bits_i,
  input  logic [3:0]  row_bits_i,
  input  logic        overlap_i,
  input  word_t       ram_base_i,
  input  word_t       ram_size_i,

  // Low after reset, while the tags are cleared and the geometry is sampled.
  output logic        ready_o,
  // Asks for every dirty line to be written back. It must stay high until write_back_done_o.
  input  logic        write_back_req_i,
  output logic        write_back_done_o,
  // Pulses as an instruction that took the slow path ends.
  output logic        slow_o,

  input  logic        core_req_i,
  output logic        core_gnt_o,
  input  word_t       core_addr_i,
  input  logic        core_we_i,
  input  logic [3:0]  core_be_i,
  input  word_t       core_wdata_i,
  output logic        core_rvalid_o,
  output word_t       core_rdata_o,

  output logic        refill_req_o,
  input  logic        refill_gnt_i,
  output word_t       refill_addr_o,
  output logic        refill_we_o,
  output logic [3:0]  refill_be_o,
  output word_t       refill_wdata_o,
  input  logic        refill_rvalid_i,
  input  word_t       refill_rdata_i,

  output logic        evict_req_o,
  input  logic        evict_gnt_i,
  output word_t       evict_addr_o,
  output logic        evict_we_o,
  output logic [3:0]  evict_be_o,
  output word_t       evict_wdata_o,
  input  logic        evict_rvalid_i,
  input  word_t       evict_rdata_i,

  input  logic        x_compressed_valid_i,
  output logic        x_compressed_ready_o,
  input  logic [15:0] x_compressed_instr_i,
  input  hartid_t     x_compressed_hartid_i,
  output word_t       x_compressed_instr_o,
  output logic        x_compressed_accept_o,

  input  logic        x_issue_valid_i,
  output logic        x_issue_ready_o,
  input  word_t       x_issue_instr_i,
  input  hartid_t     x_issue_hartid_i,
  input  id_t         x_issue_id_i,
  output logic        x_issue_accept_o,
  output logic        x_issue_writeback_o,
  output read_flags_t x_issue_register_read_o,

  input  logic        x_register_valid_i,
  output logic        x_register_ready_o,
  input  hartid_t     x_register_hartid_i,
  input  id_t         x_register_id_i,
  input  word_t       x_register_rs1_i,
  input  word_t       x_register_rs2_i,
  input  word_t       x_register_rs3_i,
  input  read_flags_t x_register_rs_valid_i,

  input  logic        x_commit_valid_i,
  input  hartid_t     x_commit_hartid_i,
  input  id_t         x_commit_id_i,
  input  logic        x_commit_kill_i,

  output logic        x_result_valid_o,
  input  logic        x_result_ready_i,
  output hartid_t     x_result_hartid_o,
  output id_t         x_result_id_o,
  output word_t       x_result_data_o,
  output logic [4:0]  x_result_rd_o,
  output logic        x_result_we_o
);

  geometry_t     geometry_q;
  array_format_t format_q;
  instruction_t  offered, instruction;
  row_t          walk_row_q;
  miss_t         miss;
  entry_t        victim;
  word_index_t   unused_evict_word;

  logic take, held, execute, retire;
  logic sense, operate_q, finished_q;
  logic refilling, evicting;

  logic unused_inputs;
  assign unused_inputs = ^{x_compressed_valid_i, x_compressed_instr_i, x_compressed_hartid_i,
                           x_issue_instr_i[31:27], x_issue_instr_i[24:15], x_register_valid_i,
                           x_register_hartid_i, x_register_id_i, x_commit_hartid_i, evict_rdata_i};

  // No instruction has a compressed form.
  assign x_compressed_ready_o  = 1'b1;
  assign x_compressed_instr_o  = '0;
  assign x_compressed_accept_o = 1'b0;

  ///////////
  // Issue //
  ///////////

  logic        known, legal, writeback;
  read_flags_t register_read;

  cache_decoder u_decoder (
    .geometry_i     (geometry_q),
    .ram_base_i,
    .ram_size_i,
    .format_i       (format_q),
    .valid_i        (x_issue_valid_i),
    .opcode_i       (x_issue_instr_i[6:0]),
    .funct3_i       (x_issue_instr_i[14:12]),
    .last_line_i    ({x_issue_instr_i[26:25], x_issue_instr_i[11:7]}),
    .rs1_i          (x_register_rs1_i),
    .rs2_i          (x_register_rs2_i),
    .rs3_i          (x_register_rs3_i),
    .known_o        (known),
    .legal_o        (legal),
    .writeback_o    (writeback),
    .register_read_o(register_read),
    .instruction_o  (offered)
  );

  // Even a rejection waits for the held instruction, because a ba.config changes what is legal.
  assign x_issue_ready_o = !known ||
                           (ready_o && !held && (register_read & ~x_register_rs_valid_i) == '0);
  assign x_register_ready_o      = x_issue_ready_o;
  assign x_issue_accept_o        = legal;
  assign x_issue_writeback_o     = legal && writeback;
  assign x_issue_register_read_o = legal ? register_read : '0;

  assign take = x_issue_ready_o && legal;

  cvxif_stage u_stage (
    .clk_i,
    .rst_ni,
    .issue_valid_i    (x_issue_valid_i),
    .issue_ready_i    (x_issue_ready_o),
    .issue_hartid_i   (x_issue_hartid_i),
    .issue_id_i       (x_issue_id_i),
    .issue_rd_i       (x_issue_instr_i[11:7]),
    .issue_writeback_i(writeback),
    .take_i           (take),
    .commit_valid_i   (x_commit_valid_i),
    .commit_id_i      (x_commit_id_i),
    .commit_kill_i    (x_commit_kill_i),
    .held_o           (held),
    .execute_o        (execute),
    .retire_i         (retire),
    .result_hartid_o  (x_result_hartid_o),
    .result_id_o      (x_result_id_o),
    .result_rd_o      (x_result_rd_o),
    .result_we_o      (x_result_we_o)
  );

  /////////////
  // Compute //
  /////////////

  logic   clk_compute, has_beats, last_beat, finishing, differs, was_slow;
  places_t x_places, y_places, z_places;
  lines_t  x_lines, y_lines, z_lines;

  cache_clock_gate u_clock_gate (
    .clk_i,
    .enable_i(!ready_o || take || sense || operate_q || retire),
    .clk_o   (clk_compute)
  );

  always_ff @(posedge clk_compute) begin
    if (!ready_o) begin
      geometry_q <= '{offset_bits: offset_bits_i, lane_bits: lane_bits_i, row_bits: row_bits_i};
      format_q   <= '{top_plane: '0, polynomial: 32'd1};
    end else if (retire) begin
      // Every instruction but ba.config carries the current format, so this changes nothing for
      // those.
      format_q <= instruction.format;
    end
  end

  cache_compute_unit u_compute (
    .clk_i        (clk_compute),
    .geometry_i   (geometry_q),
    .start_i      (take),
    .instruction_i(offered),
    .instruction_o(instruction),
    .x_places_o   (x_places),
    .y_places_o   (y_places),
    .z_places_o   (z_places),
    .sense_i      (sense),
    .x_i          (x_lines),
    .y_i          (y_lines),
    .operate_i    (operate_q),
    .z_o          (z_lines),
    .last_beat_o  (last_beat),
    .differs_o    (differs),
    .was_slow_o   (was_slow)
  );

  logic unused_fields;
  assign unused_fields = ^{instruction.operation, instruction.a, instruction.b, instruction.d,
                           instruction.lines, instruction.stride, instruction.shares_bit_lines};

  assign has_beats = !(instruction.kind inside {KindInfo, KindConfig});
  assign finishing = operate_q && last_beat;
  assign slow_o    = finishing && was_slow;

  assign x_result_valid_o = execute && (!has_beats || finishing || finished_q);
  assign x_result_data_o  = has_beats ? word_t'(differs) : word_t'(instruction.info);
  assign retire           = x_result_valid_o && x_result_ready_i;

  ////////////
  // Lookup //
  ////////////

  logic         free, computing, look_up_dirty, look_up_beat, look_up_access;
  logic         row_clean, store, start_evict, start_refill;
  line_number_t access_line;
  slot_t        access_slot;
  entry_t       new_entry;

  assign free           = ready_o && !refilling && !evicting && !operate_q;
  assign computing      = execute && has_beats && !finished_q;
  assign look_up_dirty  = free && write_back_req_i;
  assign look_up_beat   = free && !write_back_req_i && computing;
  assign look_up_access = free && !write_back_req_i && !computing && core_req_i;

  assign access_line = line_number_t'(core_addr_i >> geometry_q.offset_bits);
  assign access_slot = slot_of(access_line, geometry_q.lane_bits, geometry_q.row_bits);

  assign row_clean         = look_up_dirty && !miss.valid;
  assign write_back_done_o = row_clean && walk_row_q == ~('1 << geometry_q.row_bits);
  assign sense             = look_up_beat && !miss.valid;
  assign core_gnt_o        = look_up_access && !miss.valid;
  assign store             = core_gnt_o && core_we_i;

  // Without overlap the victim leaves first, and the repeated lookup finds it clean.
  assign start_evict  = miss.valid && victim.dirty;
  assign start_refill = miss.valid && miss.fetch && (!victim.dirty || overlap_i);

  // Nothing looks at a tag during a transfer, so it can change at the start.
  always_comb begin
    new_entry = '{tag: victim.tag, dirty: store, valid: victim.valid};
    if (start_refill) new_entry = '{tag: miss.tag, dirty: 1'b0, valid: 1'b1};
  end

  cache_tag_array u_tags (
    .clk_i,
    .look_up_access_i(look_up_access),
    .access_slot_i   (access_slot),
    .access_tag_i    (tag_of(access_line, geometry_q.lane_bits, geometry_q.row_bits)),
    .look_up_beat_i  (free && computing),
    .x_places_i      (x_places),
    .y_places_i      (y_places),
    .z_places_i      (z_places),
    .look_up_dirty_i (look_up_dirty),
    .walk_row_i      (walk_row_q),
    .miss_o          (miss),
    .victim_o        (victim),
    .clear_row_i     (!ready_o),
    .operate_i       (operate_q),
    .write_i         (store || miss.valid),
    .entry_i         (new_entry)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      ready_o       <= 1'b0;
      walk_row_q    <= '0;
      operate_q     <= 1'b0;
      finished_q    <= 1'b0;
      core_rvalid_o <= 1'b0;
    end else begin
      if (!ready_o) ready_o <= walk_row_q == '1;
      if (!ready_o || row_clean) walk_row_q <= write_back_done_o ? '0 : walk_row_q + 1'b1;
      operate_q     <= sense;
      finished_q    <= (finished_q || finishing) && !retire;
      core_rvalid_o <= core_gnt_o;
    end
  end

  ///////////////
  // Transfers //
  ///////////////

  word_index_t last_word, refill_word;
  slot_t       refill_slot_q;
  line_t       victim_line;
  word_t       refill_address, evict_address;

  assign last_word = ~('1 << (geometry_q.offset_bits - 3'd2));

  function automatic word_t address_of(tag_t tag, slot_t slot);
    return ((((word_t'(tag) << geometry_q.row_bits) | word_t'(slot.row)) << geometry_q.lane_bits) |
            word_t'(slot.lane)) << geometry_q.offset_bits;
  endfunction

  function automatic word_index_t word_of(word_t address);
    return word_index_t'(address >> 2) & last_word;
  endfunction

  always_comb begin
    refill_address = '0;
    evict_address  = '0;
    if (miss.valid) begin
      refill_address = address_of(miss.tag, miss.slot);
      evict_address  = address_of(victim.tag, miss.slot);
    end
  end

  always_ff @(posedge clk_i) begin
    if (start_refill) refill_slot_q <= miss.slot;
  end

  cache_line_mover u_refill (
    .clk_i,
    .rst_ni,
    .last_word_i    (last_word),
    .start_i        (start_refill),
    .address_i      (refill_address),
    .busy_o         (refilling),
    .req_o          (refill_req_o),
    .gnt_i          (refill_gnt_i),
    .addr_o         (refill_addr_o),
    .rvalid_i       (refill_rvalid_i),
    .response_word_o(refill_word)
  );

  cache_line_mover u_evict (
    .clk_i,
    .rst_ni,
    .last_word_i    (last_word),
    .start_i        (start_evict),
    .address_i      (evict_address),
    .busy_o         (evicting),
    .req_o          (evict_req_o),
    .gnt_i          (evict_gnt_i),
    .addr_o         (evict_addr_o),
    .rvalid_i       (evict_rvalid_i),
    .response_word_o(unused_evict_word)
  );

  assign refill_we_o    = 1'b0;
  assign refill_be_o    = '1;
  assign refill_wdata_o = '0;
  assign evict_we_o     = 1'b1;
  assign evict_be_o     = '1;
  assign evict_wdata_o  = victim_line[32*word_of(evict_addr_o)+:32];

  cache_data_array u_data (
    .clk_i,
    .clk_compute_i(clk_compute),
    .word_slot_i  (refilling ? refill_slot_q : access_slot),
    .word_index_i (refilling ? refill_word : word_of(core_addr_i)),
    .word_read_i  (core_gnt_o && !core_we_i),
    .word_write_i (refilling ? {4{refill_rvalid_i}} : {4{store}} & core_be_i),
    .word_i       (refilling ? refill_rdata_i : core_wdata_i),
    .word_o       (core_rdata_o),
    .victim_read_i(start_evict),
    .read_slot_i  (miss.slot),
    .victim_o     (victim_line),
    .sense_i      (sense),
    .x_places_i   (x_places),
    .y_places_i   (y_places),
    .x_o          (x_lines),
    .y_o          (y_lines),
    .operate_i    (operate_q),
    .z_places_i   (z_places),
    .z_i          (z_lines)
  );

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (start_evict) begin
      DirtyIsValid_A: assert (victim.valid)
        else $error("an invalid line is dirty");
    end
  end
`endif

endmodule
