// The additive FFT's constants, worked out while elaborating.
//
// Level 0 evaluates on the span of 1, z, ... z^(m-1). Each level divides its basis by the last
// element, its scale, and hands x^2 + x of the other elements to the next.
/* verilator tracing_off */
module mckeycutter_goppa_fft_constants
  import mckeycutter_pkg::*;
  import mckeycutter_goppa_pkg::*;
(
  input  logic       clk_i,
  input  logic       wide_i,
  input  logic [2:0] level_i,
  input  logic [7:0] word_i,

  // Reads the powers of the scale that twist a word of coefficients.
  input  logic       read_twists_i,
  // Reads the points of the divided basis that a word of butterflies is at.
  input  logic       read_points_i,
  // The twists or the points appear here a cycle after their read.
  output gf_vector_t factors_o
);

  localparam int Levels = 8;
  localparam int TwistWords = 2 ** Levels / VectorLanes;

  typedef gf_t [GfBits-1:0] basis_t;
  typedef gf_vector_t [TwistWords-1:0] twists_t;

  typedef struct packed {
    gf_t    scale;
    basis_t divided;  // Without the last element, which has become 1.
  } level_t;

  function automatic level_t [Levels-1:0] levels_of(logic wide);
    level_t [Levels-1:0] levels;
    basis_t              basis, divided;
    gf_t                 scale, inverse;
    int                  m;
    m = wide ? 13 : 12;
    for (int i = 0; i < GfBits; i++) basis[i] = gf_t'(1) << i;
    for (int level = 0; level < Levels; level++) begin
      scale   = basis[m-1-level];
      inverse = gf_t'(1);
      for (int i = 1; i < m; i++) inverse = inversion_step(inverse, scale, wide);
      divided = '0;
      for (int i = 0; i < m - 1 - level; i++) begin
        divided[i] = gf_multiply(basis[i], inverse, wide);
        basis[i]   = gf_multiply(divided[i], divided[i], wide) ^ divided[i];
      end
      levels[level] = {scale, divided};
    end
    return levels;
  endfunction

  // A level has 2^level polynomials, interleaved.
  function automatic twists_t twists_of(gf_t scale, int level, logic wide);
    gf_t [2**Levels-1:0] twists;
    gf_t                 power;
    power = gf_t'(1);
    for (int i = 0; i < 2 ** Levels; i++) begin
      if (i != 0 && i % (1 << level) == 0) power = gf_multiply(power, scale, wide);
      twists[i] = power;
    end
    return twists;
  endfunction

  function automatic gf_vector_t points_of(basis_t basis, logic [7:0] word);
    gf_vector_t points;
    points = '0;
    for (int i = 0; i < 8; i++) if (word[i]) points[0] ^= basis[5+i];
    for (int i = 0; i < 5; i++) begin
      for (int lane = 0; lane < 1 << i; lane++) points[(1<<i)+lane] = points[lane] ^ basis[i];
    end
    return points;
  endfunction

  basis_t  bases[2*Levels];
  twists_t twists[2*Levels];

  for (genvar field = 0; field < 2; field++) begin : gen_field
    localparam level_t [Levels-1:0] All = levels_of(field == 1);
    for (genvar level = 0; level < Levels; level++) begin : gen_level
      localparam level_t Level = All[level];
      localparam twists_t Twists = twists_of(Level.scale, level, field == 1);
      assign bases[Levels*field+level]  = Level.divided;
      assign twists[Levels*field+level] = Twists;
    end
  end

  always_ff @(posedge clk_i) begin
    if (read_twists_i) factors_o <= twists[{wide_i, level_i}][word_i[2:0]];
    else if (read_points_i) factors_o <= points_of(bases[{wide_i, level_i}], word_i);
  end

endmodule
/* verilator tracing_on */
