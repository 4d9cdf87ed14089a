// Says which unit runs an instruction, on which registers and with what immediate.
module core_decoder
  import cvxif_pkg::word_t;
  import core_encoding_pkg::*;
  import core_pkg::*;
(
  input  logic [4:0]    isa_i,
  input  logic [4:0]    omit_i,
  input  logic          rs3_r4_i,  // An offload's rs3 is always in bits 31:27.
  input  logic          vector_i,
  input  logic          pmp_i,
  input  logic          user_mode_i,
  input  word_t         pc_i,
  input  word_t         instr_i,  // A compressed instruction has been expanded to 32 bits.
  input  logic          compressed_i,
  input  fetch_status_e status_i,
  output decoded_t      decoded_o,
  output word_t         immediate_o
);

  function automatic op_e base_op(logic [2:0] selector);
    unique case (selector)
      3'b000:  return OpAdd;
      3'b001:  return OpSll;
      3'b010:  return OpSlt;
      3'b011:  return OpSltu;
      3'b100:  return OpXor;
      3'b101:  return OpSrl;
      3'b110:  return OpOr;
      default: return OpAnd;
    endcase
  endfunction

  function automatic op_e if_enabled(logic [4:0] extensions, op_e candidate);
    return (isa_i & extensions) != '0 ? candidate : OpNone;
  endfunction

  function automatic logic omits(logic [4:0] part);
    return (omit_i & part) != '0;
  endfunction

  // The selector is funct7 and funct3.
  function automatic op_e register_bit_op(logic [9:0] selector, reg_t second);
    case (selector)
      {7'h10, 3'b010}: return if_enabled(IsaZba, OpSh1add);
      {7'h10, 3'b100}: return if_enabled(IsaZba, OpSh2add);
      {7'h10, 3'b110}: return if_enabled(IsaZba, OpSh3add);
      {7'h20, 3'b100}: return if_enabled(IsaZbb | IsaZbkb, OpXnor);
      {7'h20, 3'b110}: return if_enabled(IsaZbb | IsaZbkb, OpOrn);
      {7'h20, 3'b111}: return if_enabled(IsaZbb | IsaZbkb, OpAndn);
      {7'h30, 3'b001}: return if_enabled(IsaZbb | IsaZbkb, OpRol);
      {7'h30, 3'b101}: return if_enabled(IsaZbb | IsaZbkb, OpRor);
      {7'h05, 3'b001}: return if_enabled(IsaZbc, OpClmul);
      {7'h05, 3'b010}: return if_enabled(IsaZbc, OpClmulr);
      {7'h05, 3'b011}: return if_enabled(IsaZbc, OpClmulh);
      {7'h05, 3'b100}: return if_enabled(IsaZbb, OpMin);
      {7'h05, 3'b101}: return if_enabled(IsaZbb, OpMinu);
      {7'h05, 3'b110}: return if_enabled(IsaZbb, OpMax);
      {7'h05, 3'b111}: return if_enabled(IsaZbb, OpMaxu);
      {7'h14, 3'b001}: return if_enabled(IsaZbs, OpBset);
      {7'h24, 3'b001}: return if_enabled(IsaZbs, OpBclr);
      {7'h24, 3'b101}: return if_enabled(IsaZbs, OpBext);
      {7'h34, 3'b001}: return if_enabled(IsaZbs, OpBinv);
      // Zbb's zext.h is a pack with x0.
      {7'h04, 3'b100}: return if_enabled(second == RegZero ? IsaZbb | IsaZbkb : IsaZbkb, OpPack);
      {7'h04, 3'b111}: return if_enabled(IsaZbkb, OpPackh);
      default:         return OpNone;
    endcase
  endfunction

  // The selector is the immediate, in funct7 and the shift amount, and funct3.
  function automatic op_e immediate_bit_op(logic [14:0] selector);
    casez (selector)
      {7'h30, 5'h00, 3'b001}: return if_enabled(IsaZbb, OpClz);
      {7'h30, 5'h01, 3'b001}: return if_enabled(IsaZbb, OpCtz);
      {7'h30, 5'h02, 3'b001}: return if_enabled(IsaZbb, OpCpop);
      {7'h30, 5'h04, 3'b001}: return if_enabled(IsaZbb, OpSextB);
      {7'h30, 5'h05, 3'b001}: return if_enabled(IsaZbb, OpSextH);
      {7'h14, 5'h07, 3'b101}: return if_enabled(IsaZbb, OpOrcB);
      {7'h30, 5'h??, 3'b101}: return if_enabled(IsaZbb | IsaZbkb, OpRor);
      {7'h34, 5'h18, 3'b101}: return if_enabled(IsaZbb | IsaZbkb, OpRev8);
      {7'h14, 5'h??, 3'b001}: return if_enabled(IsaZbs, OpBset);
      {7'h24, 5'h??, 3'b001}: return if_enabled(IsaZbs, OpBclr);
      {7'h24, 5'h??, 3'b101}: return if_enabled(IsaZbs, OpBext);
      {7'h34, 5'h??, 3'b001}: return if_enabled(IsaZbs, OpBinv);
      {7'h34, 5'h07, 3'b101}: return if_enabled(IsaZbkb, OpBrev8);
      {7'h04, 5'h0f, 3'b001}: return if_enabled(IsaZbkb, OpZip);
      {7'h04, 5'h0f, 3'b101}: return if_enabled(IsaZbkb, OpUnzip);
      default:                return OpNone;
    endcase
  endfunction

  function automatic op_e atomic_op(logic [4:0] funct5, reg_t second);
    case (funct5)
      AmoLr: return second == RegZero ? OpLr : OpNone;
      AmoSc: return OpSc;
      AmoSwap, AmoAdd, AmoXor, AmoOr, AmoAnd, AmoMin, AmoMax, AmoMinu, AmoMaxu: return OpAmo;
      default: return OpNone;
    endcase
  endfunction

  function automatic logic is_vector_csr(csr_t csr);
    return csr inside {CsrVstart, CsrVxsat, CsrVxrm, CsrVcsr, CsrVl, CsrVtype, CsrVlenb};
  endfunction

  // Whether an offloaded instruction is for the vector unit. A CSR instruction is offloaded only if
  // it names a vector CSR.
  function automatic logic is_vector(logic [6:0] major, logic [2:0] minor);
    case (major)
      OpcodeOpV:                   return 1'b1;
      OpcodeLoadFp, OpcodeStoreFp: return minor inside {3'd0, 3'd5, 3'd6, 3'd7};
      OpcodeSystem:                return minor[1:0] != 2'b00;
      default:                     return 1'b0;
    endcase
  endfunction

  function automatic unit_e csr_unit(csr_t csr, logic writes);
    if (vector_i && is_vector_csr(csr)) return UnitOffload;
    if (writes && csr[11:10] == 2'b11) return UnitTrap;
    if (pmp_i && is_pmp_csr(csr)) return UnitSlowCsr;
    if (user_mode_i && csr inside {CsrMcounteren, CsrMenvcfg, CsrMenvcfgh}) return UnitFastCsr;
    if (is_counter_csr(csr) || csr inside {CsrMstatus, CsrMtvec, CsrMepc, CsrMcause}) begin
      return UnitSlowCsr;
    end
    return csr inside {CsrMisa, CsrMie, CsrMstatush, CsrMscratch, CsrMtval, CsrMip,
                       [CsrMvendorid : CsrMconfigptr]} ? UnitFastCsr : UnitTrap;
  endfunction

  logic [6:0] opcode, funct7;
  logic [2:0] funct3;

  assign opcode = instr_i[6:0];
  assign funct3 = instr_i[14:12];
  assign funct7 = instr_i[31:25];

  unit_e  unit;
  op_e    op;
  cause_e cause;
  reg_t   rs1, rs2, rs3, rd;

  always_comb begin
    unit        = UnitOffload;
    op          = OpNone;
    cause       = CauseNone;
    rs1         = instr_i[19:15];
    rs2         = RegZero;
    rs3         = RegZero;
    rd          = instr_i[11:7];
    immediate_o = {{20{instr_i[31]}}, instr_i[31:20]};

    case (opcode)
      OpcodeOpImm: begin
        unit = UnitAlu;
        if (funct3[1:0] != 2'b01 || funct7 == 7'h00) begin
          op = base_op(funct3);
        end else if (funct3 == 3'b101 && funct7 == 7'h20) begin
          op = OpSra;
        end else begin
          op   = immediate_bit_op({instr_i[31:20], funct3});
          unit = op != OpNone ? UnitBit : UnitOffload;
        end
      end

      OpcodeOp: begin
        unit = UnitAlu;
        rs2  = instr_i[24:20];
        if (funct7 == 7'h00) begin
          op = base_op(funct3);
        end else if (funct7 == 7'h20 && funct3 inside {3'b000, 3'b101}) begin
          op = funct3[0] ? OpSra : OpSub;
        end else if (funct7 == 7'h01) begin
          unit = funct3[2] ? UnitDivider : UnitMultiplier;
          if (omits(funct3[2] ? OmitDivide : OmitMultiply)) unit = UnitOffload;
        end else begin
          op   = register_bit_op({funct7, funct3}, rs2);
          unit = op != OpNone ? UnitBit : UnitOffload;
        end
      end

      OpcodeLui, OpcodeAuipc: begin
        unit        = UnitAlu;
        op          = OpImmediate;
        rs1         = RegZero;
        immediate_o = {instr_i[31:12], 12'b0} + (opcode == OpcodeAuipc ? pc_i : '0);
      end

      OpcodeLoad: begin
        if (funct3[1:0] != 2'b11 && funct3 != 3'b110) unit = UnitMemory;
        op = OpLoad;
      end

      OpcodeStore: begin
        if (funct3 <= 3'b010) unit = UnitMemory;
        op          = OpStore;
        rs2         = instr_i[24:20];
        rd          = RegZero;
        immediate_o = {{20{instr_i[31]}}, instr_i[31:25], instr_i[11:7]};
      end

      OpcodeAmo: begin
        rs2         = instr_i[24:20];
        op          = atomic_op(instr_i[31:27], rs2);
        immediate_o = '0;
        if (funct3 == 3'b010 && op != OpNone && !omits(op == OpAmo ? OmitAmo : OmitLrsc)) begin
          unit = UnitMemory;
        end
      end

      OpcodeBranch: begin
        if (funct3[2:1] != 2'b01) unit = UnitBranch;
        rs2         = instr_i[24:20];
        rd          = RegZero;
        immediate_o = {{20{instr_i[31]}}, instr_i[7], instr_i[30:25], instr_i[11:8], 1'b0};
      end

      OpcodeJal: begin
        unit        = UnitJal;
        op          = OpImmediate;
        rs1         = RegZero;
        immediate_o = {{12{instr_i[31]}}, instr_i[19:12], instr_i[20], instr_i[30:21], 1'b0};
      end

      OpcodeJalr: begin
        if (funct3 == 3'b000) unit = UnitJalr;
        op = OpImmediate;
      end

      OpcodeMiscMem: begin
        if (funct3[2:1] == 2'b00) unit = funct3[0] ? UnitFenceI : UnitFence;
        rs1 = RegZero;
        rd  = RegZero;
      end

      OpcodeSystem: begin
        if (funct3[1:0] != 2'b00) begin
          op          = funct3[1] && rs1 == RegZero ? OpCsrRead : OpCsrWrite;
          unit        = csr_unit(instr_i[31:20], op == OpCsrWrite);
          cause       = unit == UnitTrap ? CauseIllegal : CauseNone;
          immediate_o = word_t'(rs1);
          if (funct3[2]) rs1 = RegZero;
        end else if (instr_i == InstrEcall) begin
          unit  = UnitTrap;
          cause = CauseEcall;
        end else if (instr_i == InstrEbreak && compressed_i) begin
          unit  = UnitTrap;
          cause = CauseBreakpoint;
        end else if (instr_i == InstrEbreak) begin
          unit = UnitHostCall;
          rd   = RegA0;
        end else if (instr_i == InstrMret) begin
          unit = UnitMret;
        end else if (instr_i == InstrWfi) begin
          unit = UnitWfi;
        end
      end

      default: ;
    endcase

    if (unit == UnitOffload) begin
      op = OpNone;
      if (compressed_i) begin
        // A failed fetch also arrives as zero, which is an illegal compressed instruction.
        unit  = UnitTrap;
        cause = status_i == FetchOk ? CauseIllegal : CauseFetchFault;
      end else begin
        rs1 = instr_i[19:15];
        rs2 = instr_i[24:20];
        rd  = instr_i[11:7];
        rs3 = rd;
        if (rs3_r4_i || opcode inside {OpcodeMadd, OpcodeMsub, OpcodeNmsub, OpcodeNmadd}) begin
          rs3 = instr_i[31:27];
        end
        if (vector_i && is_vector(opcode, funct3)) op = OpVector;
      end
    end
  end

  assign decoded_o = '{
    unit:          unit,
    op:            op,
    cause:         cause,
    funct3:        funct3,
    use_immediate: opcode != OpcodeOp,
    rs1:           rs1,
    rs2:           rs2,
    rs3:           rs3,
    rd:            rd
  };

endmodule
