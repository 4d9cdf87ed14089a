// The Keccak unit: a 1600-bit state, read and written by the word, and a chain of rounds.
module tyrca_keccak
  import cvxif_pkg::word_t;
  import tyrca_encoding_pkg::*;
  import tyrca_keccak_pkg::*;
  import tyrca_pkg::*;
#(
  parameter int unsigned RoundsPerCycle = 1
) (
  input  logic       clk_i,
  input  logic       rst_ni,

  input  logic       execute_i,
  input  logic       retire_i,
  input  operation_t operation_i,
  input  logic [5:0] index_i,
  input  word_t      word_i,
  output logic       done_o,
  output word_t      result_o,

  // Puts word_i in every word.
  input  logic       write_all_i,
  output logic       used_o
);

  if (RoundsPerCycle < 1 || RoundsPerCycle > Rounds) begin : gen_bad_parameter
    $fatal(1, "the Keccak rounds in a cycle must be from 1 to 24");
  end

  localparam int unsigned Steps = (Rounds + RoundsPerCycle - 1) / RoundsPerCycle;
  // If the chain's length does not divide 24, the last step leaves the chain early.
  localparam int unsigned RoundsOfLastStep = Rounds - (Steps - 1) * RoundsPerCycle;

  function automatic lanes_t lanes_after_step(lanes_t lanes, lfsr_t lfsr, logic is_last);
    lanes_t early;
    early = lanes;
    for (int unsigned i = 1; i <= RoundsPerCycle; i++) begin
      lanes = keccak_round(lanes, round_constant(lfsr));
      lfsr  = lfsr_after_round(lfsr);
      if (i == RoundsOfLastStep) early = lanes;
    end
    return RoundsOfLastStep < RoundsPerCycle && is_last ? early : lanes;
  endfunction

  function automatic lfsr_t lfsr_after_step(lfsr_t lfsr);
    for (int unsigned i = 0; i < RoundsPerCycle; i++) lfsr = lfsr_after_round(lfsr);
    return lfsr;
  endfunction

  word_t [KeccakWords-1:0] words_q;
  logic  [4:0]             step_q;
  lfsr_t                   lfsr_q;
  logic                    rounds_left;

  assign rounds_left = operation_i == KeccakPermute && step_q < 5'(Steps);
  assign done_o      = !rounds_left;
  assign result_o    = operation_i == KeccakRead ? words_q[index_i] : '0;
  assign used_o      = words_q != '0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      words_q <= '0;
    end else if (execute_i && rounds_left) begin
      words_q <= lanes_after_step(words_q, lfsr_q, step_q == 5'(Steps - 1));
    end else if (write_all_i || (execute_i && retire_i && operation_i == KeccakWrite)) begin
      for (int unsigned i = 0; i < KeccakWords; i++) begin
        if (write_all_i || index_i == 6'(i)) words_q[i] <= word_i;
      end
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      step_q <= '0;
      lfsr_q <= LfsrSeed;
    end else if (retire_i) begin
      step_q <= '0;
      lfsr_q <= LfsrSeed;
    end else if (execute_i && rounds_left) begin
      step_q <= step_q + 5'd1;
      lfsr_q <= lfsr_after_step(lfsr_q);
    end
  end

`ifndef SYNTHESIS
  IndexInRange_A: assert property (@(posedge clk_i)
      execute_i && operation_i != KeccakPermute |-> index_i < 6'(KeccakWords))
    else $error("the Keccak index is out of range");
`endif

endmodule
