// Decides whether an offered instruction is TYRCA's, and which registers it reads and writes.
module tyrca_decoder
  import cvxif_pkg::*;
  import tyrca_encoding_pkg::*;
  import tyrca_pkg::*;
(
  input  logic [6:0]  opcode_i,
  input  logic [2:0]  funct3_i,
  input  operation_t  operation_i,
  input  word_t       rs1_i,
  input  read_flags_t rs_valid_i,

  // Every operand that the response or the execution depends on has arrived.
  output logic        decided_o,
  output issue_resp_t response_o,
  output unit_e       unit_o
);

  localparam read_flags_t ReadsNone = 3'b000;
  localparam read_flags_t ReadsRs1 = 3'b001;
  localparam read_flags_t ReadsBoth = 3'b011;

  issue_resp_t decoded;
  logic        indexed;

  always_comb begin
    decoded = '{accept: 1'b1, writeback: 1'b1, register_read: ReadsBoth};
    indexed = 1'b0;
    unit_o  = SelectRing;

    unique case (funct3_i)
      UnitRing: begin
        decoded.accept = operation_i inside {RingLow, RingHigh, RingMiddle, RingFinish};
        if (operation_i == RingFinish) decoded.register_read = ReadsNone;
      end
      UnitGf: begin
        unit_o = SelectGf;
        decoded.accept = operation_i inside {GfClmul0, GfClmul1, GfClmul2, GfClmul3,
                                             GfReduceHigh, GfReduceMiddle, GfReduceLow};
      end
      UnitKeccak: begin
        unit_o = SelectKeccak;
        indexed = operation_i inside {KeccakWrite, KeccakRead};
        decoded.accept = indexed || operation_i == KeccakPermute;
        decoded.writeback = operation_i == KeccakRead;
        if (operation_i == KeccakPermute) decoded.register_read = ReadsNone;
        if (operation_i == KeccakRead) decoded.register_read = ReadsRs1;
      end
      UnitState: begin
        unit_o = SelectState;
        unique case (operation_i)
          StateWriteTu, StateWriteAb: decoded.writeback = 1'b0;
          StateWipe: decoded = '{accept: 1'b1, writeback: 1'b0, register_read: ReadsNone};
          StateUsed, StateReadT, StateReadU, StateReadA, StateReadB: begin
            decoded.register_read = ReadsNone;
          end
          default: decoded.accept = 1'b0;
        endcase
      end
      default: decoded.accept = 1'b0;
    endcase

    if (opcode_i != Opcode || !decoded.accept) decoded = '0;
  end

  assign decided_o = (decoded.register_read & ~rs_valid_i) == '0;

  // Rejecting is the only way to trap, so the index is checked here and not in the unit.
  assign response_o = indexed && rs1_i >= KeccakWords ? '0 : decoded;

endmodule
