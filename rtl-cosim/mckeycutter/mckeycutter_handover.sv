// Moves an attempt from part A to part B: the permutation and the polynomial's value at each of
// its points, one a cycle. Meanwhile it copies the start of the record, so that A can go on.
module mckeycutter_handover
  import mckeycutter_job_pkg::*;
  import mckeycutter_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  set_t       set_i,
  input  logic       wipe_i,
  input  logic [6:0] wipe_index_i,

  input  logic       start_i,
  output logic       done_o,  // It is high in the cycle of the last load into part B.

  // Part A answers each of these in the next cycle.
  output gf_t        rank_o,
  input  gf_t        index_i,
  output gf_t        point_o,
  input  gf_t        value_i,
  output logic [6:0] coefficient_index_o,
  input  gf_t        coefficient_i,
  input  seed_t      seed_i,

  output logic       load_valid_o,
  output gf_t        load_index_o,
  output gf_t        load_value_o,

  // A word of the record's header shows in the cycle after its index.
  input  logic [6:0] header_index_i,
  output word_t      header_o
);

  localparam int unsigned Coefficients = 2 * (HeaderWords - SeedWords);

  word_t       header_q[HeaderWords];
  logic        asking_q, answered_q;
  gf_t         answered_rank_q, reversed;
  logic [15:0] coefficient, even_coefficient_q;
  logic        copies_polynomial, copies;
  logic [6:0]  copy_index;
  sizes_t      sizes;

  assign sizes               = sizes_of(set_i);
  assign reversed            = {<<{index_i}};
  assign point_o             = sizes.wide ? reversed : reversed >> 1;
  assign coefficient_index_o = rank_o[6:0];
  assign load_value_o        = value_i;
  assign done_o              = load_valid_o && !answered_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      rank_o       <= '0;
      asking_q     <= 1'b0;
      answered_q   <= 1'b0;
      load_valid_o <= 1'b0;
    end else begin
      if (start_i) rank_o <= '0;
      else if (asking_q) rank_o <= rank_o + 1'b1;
      asking_q     <= start_i || (asking_q && count_t'(rank_o) + 1'b1 != field_size(sizes));
      answered_q   <= asking_q;
      load_valid_o <= answered_q;
    end
  end

  // The polynomial goes first, two coefficients to a word, and then the seed.
  assign coefficient       = answered_rank_q < gf_t'(sizes.t) ? 16'(coefficient_i) : '0;
  assign copies_polynomial = answered_rank_q < gf_t'(Coefficients);
  assign copies            = answered_q && answered_rank_q < gf_t'(Coefficients + SeedWords);
  assign copy_index        = copies_polynomial ? 7'(SeedWords) + 7'(answered_rank_q[6:1])
                                               : 7'(answered_rank_q[2:0]);

  always_ff @(posedge clk_i) begin
    answered_rank_q    <= rank_o;
    load_index_o       <= index_i;
    even_coefficient_q <= coefficient;
    if (copies || (wipe_i && wipe_index_i < 7'(HeaderWords))) begin
      header_q[wipe_i ? wipe_index_i : copy_index] <=
          copies_polynomial ? {coefficient, even_coefficient_q} : seed_i[answered_rank_q[2:0]];
    end
    header_o <= header_q[header_index_i];
  end

endmodule
