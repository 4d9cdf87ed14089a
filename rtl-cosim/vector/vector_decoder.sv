// Decides whether an offered instruction is accepted, and what it does.
module vector_decoder
  import cvxif_pkg::*;
  import vector_pkg::*;
#(
  parameter int unsigned Vlen = 128
) (
  input  logic           valid_i,
  input  word_t          word_i,
  input  word_t          rs1_i,
  input  word_t          rs2_i,
  input  configuration_t configuration_i,

  output logic           vector_o,  // The instruction has one of the vector unit's opcodes or CSRs.
  output issue_resp_t    response_o,
  output instruction_t   instruction_o,
  // rs1 or the immediate: an operand, an address, an AVL, or a CSR's new bits.
  output word_t          scalar_o,
  // A stride, a new vtype, or a CSR's number.
  output word_t          argument_o
);

  localparam logic [6:0] OpcodeLoad = 7'h07;
  localparam logic [6:0] OpcodeStore = 7'h27;
  localparam logic [6:0] OpcodeVector = 7'h57;
  localparam logic [6:0] OpcodeSystem = 7'h73;

  logic [11:0] csr;
  logic [2:0]  funct3;
  register_t   rs1, rd;
  logic [6:0]  opcode;

  assign {csr, rs1, funct3, rd, opcode} = word_i;

  logic is_csr, is_configuration, is_computation, is_access;

  always_comb begin
    {is_csr, is_configuration, is_computation, is_access} = '0;
    if (valid_i) begin
      unique case (opcode)
        OpcodeLoad, OpcodeStore: is_access = funct3 == 3'd0 || funct3 >= 3'd5;
        OpcodeVector: {is_configuration, is_computation} = {&funct3, ~&funct3};
        OpcodeSystem: is_csr = funct3[1:0] != '0 && vector_csr_pkg::exists(csr);
        default: ;
      endcase
    end
  end

  assign vector_o = is_csr || is_configuration || is_computation || is_access;

  instruction_t computation, access, decoded;
  traits_t      computation_traits, access_traits;
  logic         legal;

  vector_computation_decoder #(.Vlen(Vlen)) u_computations (
    .enable_i     (is_computation),
    .word_i       (word_i[31:7]),
    .sew_i        (configuration_i.sew),
    .vl_i         (configuration_i.vl),
    .vstart_i     (configuration_i.vstart),
    .instruction_o(computation),
    .traits_o     (computation_traits)
  );

  vector_memory_decoder #(.Vlen(Vlen)) u_accesses (
    .enable_i     (is_access),
    .store_i      (opcode == OpcodeStore),
    .mode_i       (word_i[31:20]),
    .funct3_i     (funct3),
    .vd_i         (rd),
    .sew_i        (configuration_i.sew),
    .lmul_i       (configuration_i.lmul),
    .vl_i         (configuration_i.vl),
    .vstart_i     (configuration_i.vstart),
    .instruction_o(access),
    .traits_o     (access_traits)
  );

  assign decoded = computation | access;

  vector_rules u_rules (
    .traits_i    (computation_traits | access_traits),
    .vd_i        (decoded.vd),
    .vs2_i       (decoded.vs2),
    .vs1_i       (decoded.vs1),
    .last_field_i(decoded.last_field),
    .uses_v0_i   (decoded.masked || decoded.reads_v0),
    .store_i     (decoded.operation == OpStore),
    .configuration_i,
    .accept_o    (legal)
  );

  logic accept, writeback, reads_rs1, reads_rs2;

  always_comb begin
    {accept, writeback, reads_rs1, reads_rs2} = {legal, 3'b000};
    instruction_o = decoded;
    scalar_o      = word_t'(rs1);
    argument_o    = word_t'(csr);

    if (is_access) begin
      {reads_rs1, reads_rs2} = {1'b1, decoded.strided};
    end else if (is_computation) begin
      {writeback, reads_rs1} = {decoded.vd.kind == KindNone, funct3[2]};
      // Shifts, slides and gathers have unsigned immediates. A shift uses at most five bits, so
      // extending the sign does it no harm.
      if (decoded.unit == UnitLanes) scalar_o = word_t'(signed'(rs1));
    end else if (is_configuration) begin
      reads_rs1  = csr[11:10] != 2'b11;
      reads_rs2  = csr[11:10] == 2'b10;
      accept     = !reads_rs2 || csr[9:5] == '0;
      writeback  = 1'b1;
      argument_o = word_t'({csr[10] && !csr[11], csr[9:0]});
      if (!reads_rs1 || rs1 != '0) instruction_o.operation = OpSetVl;
      else instruction_o.operation = rd != '0 ? OpSetVlmax : OpKeepVl;
    end else if (is_csr) begin
      unique case (funct3[1:0])
        2'b01:   instruction_o.operation = OpCsrWrite;
        2'b10:   instruction_o.operation = OpCsrSet;
        default: instruction_o.operation = OpCsrClear;
      endcase
      accept    = csr[11:10] != 2'b11 || (funct3[1] && rs1 == '0);
      writeback = 1'b1;
      reads_rs1 = !funct3[2];
    end

    if (reads_rs1) scalar_o = rs1_i;
    if (reads_rs2) argument_o = rs2_i;
    response_o = accept ? {1'b1, writeback, 1'b0, reads_rs2, reads_rs1} : '0;
  end

endmodule
