// Turns a compressed instruction into its 32-bit form, or into zero if it is illegal. Others pass
// unchanged.
module core_expander
  import cvxif_pkg::word_t;
  import core_pkg::*;
(
  input  logic  enabled_i,  // Otherwise all compressed instructions are illegal.
  input  word_t instr_i,
  output word_t instr_o
);

  localparam word_t Illegal = '0;

  function automatic word_t r_type(logic alternate, reg_t rs2, reg_t rs1, logic [2:0] funct3,
                                   reg_t rd);
    return {1'b0, alternate, 5'b0, rs2, rs1, funct3, rd, OpcodeOp};
  endfunction

  function automatic word_t i_type(logic [11:0] immediate, reg_t rs1, logic [2:0] funct3, reg_t rd,
                                   opcode_e opcode);
    return {immediate, rs1, funct3, rd, opcode};
  endfunction

  function automatic word_t addi(reg_t rd, reg_t rs1, logic [11:0] immediate);
    return i_type(immediate, rs1, 3'b000, rd, OpcodeOpImm);
  endfunction

  function automatic word_t lw(reg_t rd, reg_t base, logic [7:2] offset);
    return i_type({4'b0, offset, 2'b0}, base, 3'b010, rd, OpcodeLoad);
  endfunction

  function automatic word_t sw(reg_t source, reg_t base, logic [7:2] offset);
    return {4'b0, offset[7:5], source, base, 3'b010, offset[4:2], 2'b0, OpcodeStore};
  endfunction

  logic [15:0] c;
  reg_t        rd, rs2, rd_short, rs2_short;
  logic [11:0] immediate;

  assign c         = instr_i[15:0];
  assign rd        = c[11:7];
  assign rs2       = c[6:2];
  assign rd_short  = {2'b01, c[9:7]};
  assign rs2_short = {2'b01, c[4:2]};
  assign immediate = {{7{c[12]}}, c[6:2]};

  always_comb begin
    instr_o = Illegal;
    if (!is_compressed(c[1:0])) begin
      instr_o = instr_i;
    end else if (enabled_i) begin
      case ({c[1:0], c[15:13]})
        5'b00_000: begin  // c.addi4spn
          if (c[12:5] != '0) begin
            instr_o = addi(rs2_short, RegSp, {2'b0, c[10:7], c[12:11], c[5], c[6], 2'b0});
          end
        end
        5'b00_010: instr_o = lw(rs2_short, rd_short, {1'b0, c[5], c[12:10], c[6]});
        5'b00_110: instr_o = sw(rs2_short, rd_short, {1'b0, c[5], c[12:10], c[6]});

        5'b01_000: instr_o = addi(rd, rd, immediate);
        5'b01_010: instr_o = addi(rd, RegZero, immediate);
        5'b01_001, 5'b01_101: begin  // c.jal, c.j
          instr_o = {c[12], c[8], c[10:9], c[6], c[7], c[2], c[11], c[5:3], {9{c[12]}},
                     c[15] ? RegZero : RegRa, OpcodeJal};
        end
        5'b01_011: begin  // c.addi16sp, c.lui
          if (immediate == '0) begin
            instr_o = Illegal;
          end else if (rd == RegSp) begin
            instr_o = addi(RegSp, RegSp, {{3{c[12]}}, c[4:3], c[5], c[2], c[6], 4'b0});
          end else begin
            instr_o = {{8{c[12]}}, immediate, rd, OpcodeLui};
          end
        end
        5'b01_100: begin
          if (c[11:10] == 2'b10) begin  // c.andi
            instr_o = i_type(immediate, rd_short, 3'b111, rd_short, OpcodeOpImm);
          end else if (c[12]) begin
            instr_o = Illegal;
          end else if (!c[11]) begin  // c.srli, c.srai
            instr_o = i_type({1'b0, c[10], 5'b0, c[6:2]}, rd_short, 3'b101, rd_short, OpcodeOpImm);
          end else begin
            unique case (c[6:5])
              2'b00:   instr_o = r_type(1'b1, rs2_short, rd_short, 3'b000, rd_short);  // c.sub
              2'b01:   instr_o = r_type(1'b0, rs2_short, rd_short, 3'b100, rd_short);  // c.xor
              2'b10:   instr_o = r_type(1'b0, rs2_short, rd_short, 3'b110, rd_short);  // c.or
              default: instr_o = r_type(1'b0, rs2_short, rd_short, 3'b111, rd_short);  // c.and
            endcase
          end
        end
        5'b01_110, 5'b01_111: begin  // c.beqz, c.bnez
          instr_o = {{4{c[12]}}, c[6:5], c[2], RegZero, rd_short, 2'b00, c[13], c[11:10], c[4:3],
                     c[12], OpcodeBranch};
        end

        5'b10_000: if (!c[12]) instr_o = i_type(immediate, rd, 3'b001, rd, OpcodeOpImm);  // c.slli
        5'b10_010: if (rd != RegZero) instr_o = lw(rd, RegSp, {c[3:2], c[12], c[6:4]});
        5'b10_110: instr_o = sw(rs2, RegSp, {c[8:7], c[12:9]});
        5'b10_100: begin
          if (rs2 != RegZero) begin  // c.add, c.mv
            instr_o = r_type(1'b0, rs2, c[12] ? rd : RegZero, 3'b000, rd);
          end else if (rd != RegZero) begin  // c.jalr, c.jr
            instr_o = i_type('0, rd, 3'b000, c[12] ? RegRa : RegZero, OpcodeJalr);
          end else if (c[12]) begin
            instr_o = InstrEbreak;
          end
        end

        default: ;
      endcase
    end
  end

endmodule
