// Cuts fetched words into instructions, and holds the one in ID.
//
// It takes at most one word a step. That is why a 32-bit target on a half word costs a cycle more,
// however early its words arrived. As on the CV32E40P, a step needs a word in the queue even for a
// compressed instruction that is left over from the last one.
module core_aligner
  import cvxif_pkg::word_t;
  import core_pkg::*;
(
  input  logic          clk_i,
  input  logic          rst_ni,

  input  logic          redirect_i,
  input  word_t         target_i,
  // Moves the next instruction into ID. It is never high with redirect_i.
  input  logic          step_i,
  input  logic          clear_i,  // Empties ID, unless there is a step.

  input  logic          word_valid_i,
  input  word_t         word_i,
  input  logic          word_error_i,
  output logic          word_pop_o,

  output logic          valid_o,
  output logic          starved_o,  // The last step found no whole instruction.
  output word_t         pc_o,
  output word_t         instr_o,  // A compressed instruction is extended with zeros.
  output fetch_status_e status_o
);

  word_t       pc_q;
  logic [15:0] spare_q;  // The upper half of the last word.
  logic        spare_valid_q;

  logic [15:0] lower;
  logic        compressed, needs_word, complete;

  assign lower      = spare_valid_q ? spare_q : pc_q[1] ? word_i[31:16] : word_i[15:0];
  assign compressed = is_compressed(lower[1:0]);
  assign needs_word = !(spare_valid_q && compressed);
  assign word_pop_o = step_i && needs_word && word_valid_i;
  assign complete   = word_valid_i && (spare_valid_q || !pc_q[1] || compressed || word_error_i);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      valid_o   <= 1'b0;
      starved_o <= 1'b0;
    end else if (step_i || clear_i) begin
      valid_o   <= step_i && complete;
      starved_o <= step_i && !complete;
    end
  end

  always_ff @(posedge clk_i) begin
    if (redirect_i) begin
      pc_q          <= target_i;
      spare_valid_q <= 1'b0;
    end else if (step_i && complete) begin
      pc_q          <= pc_q + (compressed ? 32'd2 : 32'd4);
      spare_valid_q <= pc_q[1] != compressed;
    end else if (word_pop_o) begin
      spare_valid_q <= 1'b1;
    end
    if (word_pop_o) spare_q <= word_i[31:16];
  end

  always_ff @(posedge clk_i) begin
    if (step_i) begin
      pc_o     <= pc_q;
      status_o <= FetchOk;
      if (needs_word && word_error_i) begin
        instr_o  <= '0;
        status_o <= spare_valid_q ? FetchFailedUpper : FetchFailedLower;
      end else if (compressed) begin
        instr_o <= word_t'(lower);
      end else begin
        instr_o <= spare_valid_q ? {word_i[15:0], spare_q} : word_i;
      end
    end
  end

endmodule
