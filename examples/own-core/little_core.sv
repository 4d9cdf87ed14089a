// A multi-cycle RV32IM core with Zicsr, which knows nothing of pqvp.
//
// It has one memory port. A request holds until mem_ready_i, which also brings a read's data.
module little_core #(
  parameter logic [31:0] ResetPc = '0
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  output logic        mem_valid_o,
  input  logic        mem_ready_i,
  output logic        mem_fetch_o,
  output logic        mem_write_o,
  output logic [31:0] mem_addr_o,
  output logic [3:0]  mem_lanes_o,
  output logic [31:0] mem_wdata_o,
  input  logic [31:0] mem_rdata_i
);

  typedef enum logic [1:0] {
    StReset,
    StFetch,
    StExecute
  } state_e;

  localparam logic [6:0] OpLoad = 7'h03;
  localparam logic [6:0] OpFence = 7'h0f;
  localparam logic [6:0] OpImmediate = 7'h13;
  localparam logic [6:0] OpAuipc = 7'h17;
  localparam logic [6:0] OpStore = 7'h23;
  localparam logic [6:0] OpRegister = 7'h33;
  localparam logic [6:0] OpLui = 7'h37;
  localparam logic [6:0] OpBranch = 7'h63;
  localparam logic [6:0] OpJalr = 7'h67;
  localparam logic [6:0] OpJal = 7'h6f;
  localparam logic [6:0] OpSystem = 7'h73;

  localparam logic [31:0] Ecall = 32'h0000_0073;
  localparam logic [31:0] Ebreak = 32'h0010_0073;
  localparam logic [31:0] Wfi = 32'h1050_0073;
  localparam logic [31:0] Mret = 32'h3020_0073;

  localparam logic [3:0] CauseMisalignedJump = 4'd0;
  localparam logic [3:0] CauseIllegal = 4'd2;
  localparam logic [3:0] CauseBreakpoint = 4'd3;
  localparam logic [3:0] CauseMisalignedLoad = 4'd4;
  localparam logic [3:0] CauseMisalignedStore = 4'd6;
  localparam logic [3:0] CauseEcall = 4'd11;

  state_e      state_q;
  logic [31:0] pc_q, instr_q, rs1_q, rs2_q;
  logic [31:0] registers_q[32];

  ////////////
  // Decode //
  ////////////

  logic [6:0]  opcode, funct7;
  logic [2:0]  funct3;
  logic [31:0] imm_i, imm_s, imm_b, imm_u, imm_j;
  logic        is_memory, is_muldiv, is_csr, csr_exists, base_funct7, legal;

  assign opcode = instr_q[6:0];
  assign funct3 = instr_q[14:12];
  assign funct7 = instr_q[31:25];

  assign imm_i = {{20{instr_q[31]}}, instr_q[31:20]};
  assign imm_s = {imm_i[31:5], instr_q[11:7]};
  assign imm_b = {imm_i[31:12], instr_q[7], instr_q[30:25], instr_q[11:8], 1'b0};
  assign imm_u = {instr_q[31:12], 12'b0};
  assign imm_j = {imm_i[31:20], instr_q[19:12], instr_q[20], instr_q[30:21], 1'b0};

  assign is_memory   = opcode inside {OpLoad, OpStore};
  assign is_muldiv   = opcode == OpRegister && funct7 == 7'h01;
  assign is_csr      = opcode == OpSystem && funct3[1:0] != '0;
  assign base_funct7 = funct7 == '0 || (funct7 == 7'h20 && funct3 inside {3'd0, 3'd5});

  always_comb begin
    unique case (opcode)
      OpLui, OpAuipc, OpJal: legal = 1'b1;
      OpJalr:      legal = funct3 == '0;
      OpBranch:    legal = funct3[2:1] != 2'd1;
      OpLoad:      legal = !(funct3 inside {3'd3, 3'd6, 3'd7});
      OpStore:     legal = funct3 < 3'd3;
      OpImmediate: legal = funct3[1:0] != 2'd1 || base_funct7;
      OpRegister:  legal = is_muldiv || base_funct7;
      OpFence:     legal = funct3 < 3'd2;
      OpSystem:    legal = is_csr ? csr_exists : instr_q inside {Ecall, Ebreak, Wfi, Mret};
      default:     legal = 1'b0;
    endcase
  end

  /////////////
  // Execute //
  /////////////

  logic        executing, done, trap, condition, muldiv_ready, misaligned, writes_rd;
  logic [3:0]  cause;
  logic [31:0] alu_result, muldiv_result, csr_value, mtvec, mepc, next_pc, address, loaded, result;

  assign executing = state_q == StExecute;
  assign done      = trap || (is_memory ? mem_ready_i : !is_muldiv || muldiv_ready);

  little_alu u_alu (
    .funct3_i   (funct3),
    .alternate_i(funct7[5] && (opcode == OpRegister || funct3 == 3'd5)),
    .a_i        (rs1_q),
    .b_i        (opcode == OpImmediate ? imm_i : rs2_q),
    .result_o   (alu_result),
    .condition_o(condition)
  );

  little_muldiv u_muldiv (
    .clk_i,
    .rst_ni,
    .valid_i (executing && is_muldiv),
    .funct3_i(funct3),
    .a_i     (rs1_q),
    .b_i     (rs2_q),
    .ready_o (muldiv_ready),
    .result_o(muldiv_result)
  );

  little_csrs u_csrs (
    .clk_i,
    .rst_ni,
    .address_i  (instr_q[31:20]),
    .access_i   (executing && is_csr),
    .operation_i(funct3[1:0]),
    .operand_i  (funct3[2] ? 32'(instr_q[19:15]) : rs1_q),
    .exists_o   (csr_exists),
    .value_o    (csr_value),
    .trap_i     (executing && trap),
    .cause_i    (cause),
    .pc_i       (pc_q),
    .mret_i     (executing && instr_q == Mret),
    .mtvec_o    (mtvec),
    .mepc_o     (mepc)
  );

  always_comb begin
    unique case (opcode)
      OpJal:    next_pc = pc_q + imm_j;
      OpJalr:   next_pc = address & ~32'd1;
      OpBranch: next_pc = pc_q + (condition ? imm_b : 32'd4);
      default:  next_pc = instr_q == Mret ? mepc : pc_q + 32'd4;
    endcase
  end

  always_comb begin
    trap  = 1'b1;
    cause = CauseIllegal;
    if (legal) begin
      if (instr_q == Ecall) cause = CauseEcall;
      else if (instr_q == Ebreak) cause = CauseBreakpoint;
      else if (next_pc[1]) cause = CauseMisalignedJump;
      else if (misaligned) cause = opcode == OpLoad ? CauseMisalignedLoad : CauseMisalignedStore;
      else trap = 1'b0;
    end
  end

  always_comb begin
    writes_rd = !trap;
    result    = '0;
    unique case (opcode)
      OpLui:                   result = imm_u;
      OpAuipc:                 result = pc_q + imm_u;
      OpJal, OpJalr:           result = pc_q + 32'd4;
      OpLoad:                  result = loaded;
      OpImmediate, OpRegister: result = is_muldiv ? muldiv_result : alu_result;
      OpSystem:                result = csr_value;  // The others have rd = x0.
      default:                 writes_rd = 1'b0;
    endcase
  end

  ////////////
  // Memory //
  ////////////

  logic [15:0] low_half;

  assign address    = rs1_q + (opcode == OpStore ? imm_s : imm_i);
  assign misaligned = is_memory && (address[1:0] & {funct3[1], |funct3[1:0]}) != '0;

  assign mem_fetch_o = state_q == StFetch;
  assign mem_valid_o = mem_fetch_o || (executing && is_memory && !trap);
  assign mem_write_o = executing && opcode == OpStore;
  assign mem_addr_o  = mem_fetch_o ? pc_q : address;
  assign mem_lanes_o = mem_fetch_o ? '1 : {{2{funct3[1]}}, |funct3[1:0], 1'b1} << address[1:0];
  assign mem_wdata_o = rs2_q << {address[1:0], 3'b0};
  assign low_half    = 16'(mem_rdata_i >> {address[1:0], 3'b0});

  always_comb begin
    unique case (funct3[1:0])
      2'd0:    loaded = {{24{low_half[7] && !funct3[2]}}, low_half[7:0]};
      2'd1:    loaded = {{16{low_half[15] && !funct3[2]}}, low_half};
      default: loaded = mem_rdata_i;
    endcase
  end

  ///////////
  // State //
  ///////////

  function automatic logic [31:0] read_register(logic [4:0] number);
    return number == '0 ? '0 : registers_q[number];
  endfunction

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q <= StReset;
      pc_q    <= ResetPc;
    end else if (state_q == StReset) begin
      state_q <= StFetch;
    end else if (mem_fetch_o) begin
      if (mem_ready_i) state_q <= StExecute;
    end else if (done) begin
      state_q <= StFetch;
      pc_q    <= trap ? mtvec : next_pc;
    end
  end

  always_ff @(posedge clk_i) begin
    if (mem_fetch_o && mem_ready_i) begin
      instr_q <= mem_rdata_i;
      rs1_q   <= read_register(mem_rdata_i[19:15]);
      rs2_q   <= read_register(mem_rdata_i[24:20]);
    end
    if (executing && done && writes_rd) registers_q[instr_q[11:7]] <= result;
  end

endmodule
