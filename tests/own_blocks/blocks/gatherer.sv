// A coprocessor with a third operand, 3-bit ids, no prefix and a port that only reads. With funct3
// 0 it waits rs1 cycles and returns rs3. With funct3 1 it returns the word at rs1 plus rs3.
module gatherer (
  input  logic        clk_i,
  input  logic        rst_i,

  input  logic        issue_valid,
  output logic        issue_ready,
  input  logic [31:0] issue_instr,
  input  logic [2:0]  issue_id,
  output logic        issue_accept,
  output logic        issue_writeback,
  output logic [2:0]  issue_register_read,
  input  logic        register_valid,
  output logic        register_ready,
  input  logic [2:0]  register_id,
  input  logic [31:0] register_rs1,
  input  logic [31:0] register_rs2,
  input  logic [31:0] register_rs3,
  input  logic [2:0]  register_rs_valid,
  input  logic        commit_valid,
  input  logic [2:0]  commit_id,
  input  logic        commit_kill,
  output logic        result_valid,
  input  logic        result_ready,
  output logic [2:0]  result_id,
  output logic [31:0] result_data,
  output logic [4:0]  result_rd,
  output logic        result_we,

  output logic        mem_req,
  input  logic        mem_gnt,
  output logic [31:0] mem_addr,
  input  logic        mem_rvalid,
  input  logic [31:0] mem_rdata
);

  logic held_q, loads_q, granted_q, take;

  // It needs the commit to come with the issue.
  assign issue_ready         = !held_q && register_rs_valid == '1 && commit_valid;
  assign register_ready      = issue_ready;
  assign issue_accept        = 1'b1;
  assign issue_writeback     = 1'b1;
  assign issue_register_read = 3'b101;
  assign take                = issue_valid && issue_ready && !commit_kill;
  assign mem_req             = held_q && loads_q && !granted_q;
  assign result_valid        = held_q && !loads_q && mem_addr == '0;
  assign result_we           = 1'b1;

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      {held_q, loads_q, granted_q} <= '0;
    end else if (take) begin
      {held_q, loads_q, granted_q} <= {1'b1, issue_instr[12], 1'b0};
      {result_id, result_rd, result_data} <= {issue_id, issue_instr[11:7], register_rs3};
      mem_addr <= register_rs1;
    end else begin
      if (mem_req && mem_gnt) granted_q <= 1'b1;
      if (mem_rvalid) {loads_q, mem_addr, result_data} <= {1'b0, 32'd0, result_data + mem_rdata};
      if (!loads_q && mem_addr != '0) mem_addr <= mem_addr - 1;
      if (result_valid && result_ready) held_q <= 1'b0;
    end
  end

  logic unused;
  assign unused = ^{issue_instr[31:13], issue_instr[6:0], register_valid, register_id,
                    register_rs2, commit_id};

endmodule
