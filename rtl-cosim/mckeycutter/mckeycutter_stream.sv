// Steps through consecutive words of RAM, one a cycle while ready_i is high.
module mckeycutter_stream
  import mckeycutter_job_pkg::*;
(
  input  logic   clk_i,
  input  logic   rst_ni,
  input  logic   clear_i,

  input  logic   start_i,
  input  word_t  address_i,
  input  count_t words_i,

  output logic   valid_o,
  input  logic   ready_i,
  output word_t  address_o,
  output count_t next_index_o  // The next cycle's word, for a memory that takes a cycle.
);

  count_t index_q, words_q;
  logic   steps;

  assign steps        = valid_o && ready_i;
  assign next_index_o = start_i ? '0 : index_q + count_t'(steps);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) valid_o <= 1'b0;
    else valid_o <= !clear_i && (start_i || (valid_o && next_index_o != words_q));
  end

  always_ff @(posedge clk_i) begin
    index_q <= next_index_o;
    if (start_i) begin
      address_o <= address_i;
      words_q   <= words_i;
    end else if (steps) begin
      address_o <= address_o + 4;
    end
  end

endmodule
