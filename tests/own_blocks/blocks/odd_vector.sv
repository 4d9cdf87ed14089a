// Just enough of a vector unit, which differs from ours wherever it may: VLEN is 256, the port has
// 64 bits, registers start with noise, agnostic elements become ones, and vl is shared out evenly.
// It knows only bytes in single registers, and needs each commit to come with its issue.
// With TRAPS, it takes bus errors. Unlike ours it then stops at once, and a load leaves a zero.
module odd_vector
  import cvxif_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        x_issue_valid_i,
  output logic        x_issue_ready_o,
  input  word_t       x_issue_instr_i,
  input  id_t         x_issue_id_i,
  output logic        x_issue_accept_o,
  output logic        x_issue_writeback_o,
  output logic [1:0]  x_issue_register_read_o,
  input  logic        x_register_valid_i,
  output logic        x_register_ready_o,
  input  id_t         x_register_id_i,
  input  word_t       x_register_rs1_i,
  input  word_t       x_register_rs2_i,
  input  logic [1:0]  x_register_rs_valid_i,
  input  logic        x_commit_valid_i,
  input  id_t         x_commit_id_i,
  input  logic        x_commit_kill_i,
  output logic        x_result_valid_o,
  input  logic        x_result_ready_i,
  output id_t         x_result_id_o,
  output word_t       x_result_data_o,
  output logic [4:0]  x_result_rd_o,
  output logic        x_result_we_o,
`ifdef TRAPS
  output logic        x_result_exc_o,
  output logic [5:0]  x_result_exccode_o,
  output word_t       x_result_tval_o,
  input  logic        data_err_i,
`endif

  output logic        data_req_o,
  input  logic        data_gnt_i,
  output word_t       data_addr_o,
  output logic        data_we_o,
  output logic [7:0]  data_be_o,
  output logic [63:0] data_wdata_o,
  input  logic        data_rvalid_i,
  input  logic [63:0] data_rdata_i
);

  localparam word_t Bytes = 32;

  logic [32*Bytes-1:0][7:0] v_q;
  logic [8*Bytes-1:0]       equal;
  word_t      instr, vtype_q, vl_q, left_q, wanted, length, csr, count, vstart_q;
  logic [9:0] place_q, vd;
  logic       held_q, granted_q, configures, reads_csr, moves;

  assign instr      = x_issue_instr_i;
  assign vd         = {instr[11:7], 5'd0};
  assign configures = instr[6:0] == 7'h57 && instr[14:12] == 3'd7;
  assign reads_csr  = instr[6:0] == 7'h73;
  assign moves      = instr[6:0] inside {7'h07, 7'h27};
  assign wanted     = x_register_rs1_i;
  assign length     = wanted <= Bytes ? wanted : wanted < 2 * Bytes ? (wanted + 1) / 2 : Bytes;
  assign csr        = instr[31:20] == 12'hc20 ? vl_q : instr[31:20] == 12'hc21 ? vtype_q :
                      instr[31:20] == 12'h008 ? vstart_q : '0;
  // Eight whole registers, a mask, or vl elements.
  assign count      = instr[24:20] == 5'h08 ? 8 * Bytes : instr[24:20] == 5'h0b ? (vl_q + 7) / 8 : vl_q;

  // vmseq.vi
  always_comb begin
    equal = '1;
    for (int i = 0; i < Bytes; i++) begin
      if (i < vl_q) equal[i] = v_q[{instr[24:20], 5'(i)}] == 8'(instr[19:15]);
    end
    if ($test$plusargs("long_tail")) equal[8'(vl_q-1)] = 1'b1;
  end

  assign x_issue_ready_o         = !held_q;
  assign x_register_ready_o      = !held_q;
  assign x_issue_accept_o        = 1'b1;
  assign x_issue_writeback_o     = configures || reads_csr;
  assign x_issue_register_read_o = '1;
  assign x_result_valid_o        = held_q && left_q == '0;
  assign data_req_o              = left_q != '0 && !granted_q;
  assign data_be_o               = 8'd1 << data_addr_o[2:0];
  assign data_wdata_o            = {8{v_q[place_q]}};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {held_q, granted_q, left_q, vl_q, vstart_q} <= '0;
      vtype_q <= 32'h8000_0000;
    end else if (x_issue_valid_i && !held_q) begin
      {held_q, x_result_id_o, x_result_rd_o} <= {1'b1, x_issue_id_i, instr[11:7]};
      {x_result_we_o, x_result_data_o} <= {x_issue_writeback_o, configures ? length : csr};
      if (configures) {vtype_q, vl_q} <= {instr[31] ? x_register_rs2_i : 32'(instr[30:20]), length};
      if (moves) {left_q, place_q, data_addr_o, data_we_o} <= {count, vd, wanted, instr[5]};
      if (instr[6:0] == 7'h07 && (vtype_q[6] || $test$plusargs("always_agnostic"))) begin
        v_q[vd+:Bytes] <= '1;
      end
      if (!x_issue_writeback_o && !moves) v_q[vd+:Bytes] <= equal;
      if (configures || reads_csr && instr[31:20] == 12'h008 && instr[13:12] == 2'd1) begin
        vstart_q <= configures ? '0 : instr[14] ? 32'(instr[19:15]) : wanted;
      end
`ifdef TRAPS
      x_result_exc_o <= 1'b0;
`endif
    end else begin
      if (data_req_o && data_gnt_i) granted_q <= 1'b1;
      if (data_rvalid_i) begin
        if (!data_we_o) v_q[place_q] <= data_rdata_i[8*data_addr_o[2:0]+:8];
        {granted_q, left_q, place_q, data_addr_o} <=
            {1'b0, left_q - 32'd1, place_q + 10'd1, data_addr_o + 32'd1};
`ifdef TRAPS
        if (data_err_i) begin
          {x_result_exc_o, x_result_exccode_o} <= {1'b1, data_we_o ? 6'd7 : 6'd5};
          x_result_tval_o <= data_addr_o + 32'($test$plusargs("wrong_tval"));
          {left_q, vstart_q} <= {32'd0, 32'(place_q[4:0])};
        end
`endif
      end
      if (x_result_valid_o && x_result_ready_i) held_q <= 1'b0;
    end
  end

  logic unused;
  assign unused = ^{x_register_valid_i, x_register_id_i, x_register_rs_valid_i, x_commit_valid_i,
                    x_commit_id_i, x_commit_kill_i};

endmodule
