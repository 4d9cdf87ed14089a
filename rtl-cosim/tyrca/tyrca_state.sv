// The instructions for a context switch. They act on the other units' registers, and add none.
module tyrca_state
  import cvxif_pkg::word_t;
  import tyrca_encoding_pkg::*;
  import tyrca_pkg::*;
(
  input  logic        retire_i,
  input  operation_t  operation_i,
  input  ring_words_t ring_words_i,
  input  logic        keccak_used_i,

  // Each makes those registers take the instruction's operands.
  output logic        write_tu_o,
  output logic        write_ab_o,
  output logic        write_keccak_o,
  output word_t       result_o
);

  assign write_tu_o     = retire_i && operation_i inside {StateWipe, StateWriteTu};
  assign write_ab_o     = retire_i && operation_i inside {StateWipe, StateWriteAb};
  assign write_keccak_o = retire_i && operation_i == StateWipe;

  always_comb begin
    unique case (operation_i)
      StateUsed:  result_o = word_t'(keccak_used_i || ring_words_i != '0);
      StateReadT: result_o = ring_words_i.t;
      StateReadU: result_o = ring_words_i.u;
      StateReadA: result_o = ring_words_i.a;
      StateReadB: result_o = ring_words_i.b;
      default:    result_o = '0;
    endcase
  end

endmodule
