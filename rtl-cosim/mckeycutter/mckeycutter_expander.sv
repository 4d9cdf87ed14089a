// Expands a seed with SHAKE256, and cuts the output into sort keys, beta and the next seed. It
// permutes at a round a cycle, and then takes a word of the block, or one coefficient, a cycle.
module mckeycutter_expander
  import mckeycutter_job_pkg::*;
  import mckeycutter_pkg::*;
  import tyrca_keccak_pkg::*;
(
  input  logic  clk_i,
  input  logic  rst_ni,
  input  set_t  set_i,
  input  logic  clear_i,
  input  logic  wipe_i,

  // Replaces the next seed, lowest word first.
  input  logic  seed_valid_i,
  input  word_t seed_word_i,
  // Expands the next seed, which then shows as seed_o. It overrides clear_i.
  input  logic  start_i,
  output seed_t seed_o,
  output logic  busy_o,

  output logic  key_valid_o,
  output word_t key_o,
  output logic  keys_done_o,  // It is high in the cycle after the last key.
  output logic  beta_valid_o,
  output gf_t   beta_o
);

  localparam int unsigned RateWords = 34;
  localparam logic [7:0] SeedPrefix = 8'h40;
  localparam logic [7:0] ShakeSuffix = 8'h1f;

  typedef enum logic [2:0] {Idle, Skip, Keys, Beta, Seed} phase_e;

  word_t [49:0] sponge_q;
  seed_t        next_seed_q;
  phase_e       phase_q;
  count_t       step_q, steps;
  logic         permuting_q;
  logic [5:0]   position_q;  // The round, or the word of the block.
  lfsr_t        lfsr_q;
  logic [15:0]  held_q;  // The top half of the last word.

  /* verilator lint_off UNUSEDSIGNAL */
  sizes_t sizes;
  /* verilator lint_on UNUSEDSIGNAL */
  word_t  word;
  logic   stepping, last_step, unaligned, uses_held, takes_word;

  assign sizes      = sizes_of(set_i);
  assign word       = sponge_q[position_q];
  assign busy_o     = phase_q != Idle;
  assign stepping   = busy_o && !permuting_q;
  assign last_step  = step_q == steps - 1'b1;
  // The rejection secret may end in the middle of a word. Then t is odd, so the seed is aligned.
  assign unaligned  = sizes.n[4];
  assign uses_held  = phase_q == Beta && step_q[0] != unaligned;
  assign takes_word = stepping && !uses_held;

  assign key_valid_o  = stepping && phase_q == Keys;
  assign key_o        = unaligned ? {word[15:0], held_q} : word;
  assign beta_valid_o = stepping && phase_q == Beta;
  assign beta_o       = (uses_held ? gf_t'(held_q) : gf_t'(word)) & {sizes.wide, 12'hfff};

  always_comb begin
    unique case (phase_q)
      Skip:    steps = (sizes.n + 14'd31) >> 5;
      Keys:    steps = field_size(sizes);
      Beta:    steps = count_t'(sizes.t);
      default: steps = count_t'(SeedWords);
    endcase
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      phase_q     <= Idle;
      step_q      <= '0;
      keys_done_o <= 1'b0;
    end else if (start_i || clear_i) begin
      phase_q     <= start_i ? Skip : Idle;
      step_q      <= '0;
      keys_done_o <= 1'b0;
    end else begin
      keys_done_o <= key_valid_o && last_step;
      if (stepping) begin
        step_q <= last_step ? '0 : step_q + 1'b1;
        if (last_step) phase_q <= phase_q == Seed ? Idle : phase_e'(phase_q + 1'b1);
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (start_i || (takes_word && position_q == 6'(RateWords - 1))) begin
      permuting_q <= 1'b1;
      position_q  <= '0;
      lfsr_q      <= LfsrSeed;
    end else if (busy_o && permuting_q) begin
      permuting_q <= position_q != 6'(Rounds - 1);
      position_q  <= position_q == 6'(Rounds - 1) ? '0 : position_q + 1'b1;
      lfsr_q      <= lfsr_after_round(lfsr_q);
    end else if (takes_word) begin
      position_q <= position_q + 1'b1;
    end
    if (takes_word || wipe_i) held_q <= word[31:16];
  end

  always_ff @(posedge clk_i) begin
    if (wipe_i) begin
      sponge_q <= '0;
      seed_o   <= '0;
    end else if (start_i) begin
      sponge_q <= 1600'({ShakeSuffix, next_seed_q, SeedPrefix}) | 1600'd1 << (32 * RateWords - 1);
      seed_o   <= next_seed_q;
    end else if (busy_o && permuting_q) begin
      sponge_q <= keccak_round(sponge_q, round_constant(lfsr_q));
    end
    if (seed_valid_i || wipe_i || (stepping && phase_q == Seed)) begin
      next_seed_q <= {seed_valid_i ? seed_word_i : word, next_seed_q[SeedWords-1:1]};
    end
  end

endmodule
