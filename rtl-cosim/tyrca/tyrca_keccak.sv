// The Keccak unit: a 1600-bit state, read and written by the word and permuted at a round a cycle.
module tyrca_keccak
  import cvxif_pkg::word_t;
  import tyrca_encoding_pkg::*;
  import tyrca_keccak_pkg::*;
  import tyrca_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,

  input  logic       execute_i,
  input  logic       retire_i,
  input  operation_t operation_i,
  input  logic [5:0] index_i,
  input  word_t      word_i,
  output logic       done_o,
  output word_t      result_o
);

  word_t [KeccakWords-1:0] words_q;
  logic  [4:0]             round_q;
  lfsr_t                   lfsr_q;
  logic                    rounds_left;

  assign rounds_left = operation_i == KeccakPermute && round_q < 5'(Rounds);
  assign done_o      = !rounds_left;
  assign result_o    = operation_i == KeccakRead ? words_q[index_i] : '0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      words_q <= '0;
    end else if (execute_i && rounds_left) begin
      words_q <= keccak_round(words_q, round_constant(lfsr_q));
    end else if (execute_i && retire_i && operation_i == KeccakWrite) begin
      words_q[index_i] <= word_i;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      round_q <= '0;
      lfsr_q  <= LfsrSeed;
    end else if (retire_i) begin
      round_q <= '0;
      lfsr_q  <= LfsrSeed;
    end else if (execute_i && rounds_left) begin
      round_q <= round_q + 5'd1;
      lfsr_q  <= lfsr_after_round(lfsr_q);
    end
  end

`ifndef SYNTHESIS
  IndexInRange_A: assert property (@(posedge clk_i)
      execute_i && operation_i != KeccakPermute |-> index_i < 6'(KeccakWords))
    else $error("the Keccak index is out of range");
`endif

endmodule
