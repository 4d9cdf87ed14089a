// The powers 0 to t of beta in the extension field, as the columns of a matrix. Column 0 leaves
// while beta arrives. Each later one leaves a coefficient a cycle, and is then multiplied by beta.
module mckeycutter_goppa_powers
  import mckeycutter_encoding_pkg::*;
  import mckeycutter_pkg::*;
  import mckeycutter_goppa_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       clear_i,
  input  set_t       set_i,
  input  logic       wipe_i,

  input  logic       beta_valid_i,
  input  gf_t        beta_i,

  output logic       element_valid_o,
  output logic       element_last_o,
  output logic [6:0] element_row_o,
  output degree_t    element_column_o,
  output gf_t        element_o
);

  localparam int unsigned ProductWords = 2 * MaxDegree / 16;

  typedef enum logic [2:0] {Load, Emit, Multiply, Drain, Reduce, Done} state_e;
  // Which part of its operands a level of Karatsuba takes. Bit 0 is the low half, bit 1 the high.
  typedef enum logic [1:0] {Low = 2'b01, High = 2'b10, Sum = 2'b11} part_e;
  typedef gf_t [15:0] word_t;

  // One step of a product: a half of each operand, and a part on each of the two levels.
  typedef struct packed {
    logic  power_half;
    logic  beta_half;
    part_e outer;
    part_e inner;
  } step_t;

  localparam step_t FirstStep = '{1'b0, 1'b0, Low, Low};

  function automatic part_e next_part(part_e part);
    return part == Low ? High : part == High ? Sum : Low;
  endfunction

  function automatic word_t operand_of(word_t [3:0] half, part_e outer, part_e inner);
    word_t operand;
    operand = '0;
    for (int i = 0; i < 4; i++) if (outer[i/2] && inner[i%2]) operand ^= half[i];
    return operand;
  endfunction

  // The words at which a step's product is added. With x for half an operand's length, the low
  // part counts 1 + x times, the high part x + x^2 times, and the sum x times.
  function automatic logic [ProductWords-1:0] places_of(step_t step);
    logic [ProductWords-1:0] inner, both;
    inner = step.inner == Low ? 'b011 : step.inner == High ? 'b110 : 'b010;
    both  = inner << 2;
    if (step.outer == Low) both ^= inner;
    if (step.outer == High) both ^= inner << 4;
    return both << 4 * (int'(step.power_half) + int'(step.beta_half));
  endfunction

  // Sixteen coefficients from y^t up, times F(y) - y^t.
  function automatic word_t [1:0] fold(word_t high, set_t set);
    gf_t [31:0] x, times_z;
    x       = {word_t'(0), high};
    times_z = '0;
    for (int i = 0; i < 16; i++) times_z[i] = gf_reduce(25'(high[i]) << 1, 1'b0);
    unique case (set)
      Set348864:  return (x << 3 * GfBits) ^ (x << GfBits) ^ times_z;
      Set460896:  return (x << 10 * GfBits) ^ (x << 9 * GfBits) ^ (x << 6 * GfBits) ^ x;
      Set6960119: return (x << 8 * GfBits) ^ x;
      default:    return (x << 7 * GfBits) ^ (x << 2 * GfBits) ^ (x << GfBits) ^ x;
    endcase
  endfunction

  state_e     state_q;
  logic [6:0] row_q;
  degree_t    column_q;
  step_t      step_q;
  logic [2:0] fold_q;  // The word above y^t that is being reduced, from the top down.

  degree_t    t;
  logic [6:0] last_row;
  logic       loading, row_is_last, half_is_done;

  assign t            = degree_of(set_i);
  assign last_row     = 7'(t - 8'd1);
  assign loading      = state_q == Load && beta_valid_i;
  assign row_is_last  = row_q == last_row;
  assign half_is_done = step_q.outer == Sum && step_q.inner == Sum;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q  <= Load;
      row_q    <= '0;
      column_q <= '0;
      step_q   <= FirstStep;
      fold_q   <= '0;
    end else if (clear_i) begin
      state_q  <= Load;
      row_q    <= '0;
      column_q <= '0;
    end else if (element_valid_o) begin
      row_q <= row_is_last ? '0 : row_q + 7'd1;
      if (row_is_last) begin
        state_q  <= loading ? Emit : element_last_o ? Done : Multiply;
        column_q <= column_q + 8'd1;
        step_q   <= FirstStep;
        fold_q   <= last_row[6:4];
      end
    end else if (state_q == Multiply) begin
      step_q.inner <= next_part(step_q.inner);
      if (step_q.inner == Sum) step_q.outer <= next_part(step_q.outer);
      if (half_is_done) begin
        step_q.beta_half <= !step_q.beta_half;
        if (step_q.beta_half) step_q.power_half <= 1'b1;
        if (t <= 8'd64 || (step_q.power_half && step_q.beta_half)) state_q <= Drain;
      end
    end else if (state_q == Drain) begin
      state_q <= Reduce;
    end else if (state_q == Reduce) begin
      fold_q <= fold_q - 3'd1;
      if (fold_q == '0) state_q <= Emit;
    end
  end

  // These are registers and not RAMs, since a step reads four words of each operand and adds to as
  // many as eight.
  /* verilator tracing_off */
  gf_t [1:0][63:0]          beta_q, power_q;
  word_t [ProductWords-1:0] product_q;
  /* verilator tracing_on */

  // The first coefficient of beta also pads both operands with zeros.
  always_ff @(posedge clk_i) begin
    if ((loading && row_q == '0) || wipe_i) begin
      beta_q  <= '0;
      power_q <= '0;
    end
    if (loading) beta_q[row_q[6]][row_q[5:0]] <= beta_i;
    if (state_q == Emit) power_q[row_q[6]][row_q[5:0]] <= element_o;
  end

  /* verilator tracing_off */
  word_t                   left, right;
  gf_t [30:0]              partial;
  /* verilator tracing_on */
  logic [ProductWords-1:0] places_q;

  always_comb begin
    left  = '0;
    right = '0;
    if (state_q == Multiply) begin
      left  = operand_of(power_q[step_q.power_half], step_q.outer, step_q.inner);
      right = operand_of(beta_q[step_q.beta_half], step_q.outer, step_q.inner);
    end
  end

  mckeycutter_goppa_karatsuba u_karatsuba (
    .clk_i,
    .wide_i    (field_is_wide(set_i)),
    .multiply_i(state_q == Multiply || wipe_i),
    .left_i    (left),
    .right_i   (right),
    .product_o (partial)
  );

  // Both a step's product and a fold are two words, added at some places.
  function automatic word_t [ProductWords-1:0] add_at(
      word_t [ProductWords-1:0] sum, logic [ProductWords-1:0] places, word_t [1:0] term);
    for (int i = 0; i < ProductWords - 1; i++) if (places[i]) sum[i+:2] ^= term;
    return sum;
  endfunction

  // Only t = 119 ends inside a word, after seven coefficients.
  function automatic word_t word_to_fold();
    logic [3:0] index, next;
    index = t[7:4] + 4'(fold_q);
    next  = index + 4'd1;
    return set_i == Set6960119 ? {product_q[next][6:0], product_q[index][15:7]} : product_q[index];
  endfunction

  always_ff @(posedge clk_i) begin
    if ((state_q == Emit && row_is_last) || wipe_i) begin
      product_q <= '0;
      places_q  <= '0;
    end else if (state_q inside {Multiply, Drain, Reduce}) begin
      logic [ProductWords-1:0] places;
      word_t [1:0]             term;
      places = places_q;
      term   = {gf_t'(0), partial};
      if (state_q == Reduce) begin
        places = ProductWords'(1) << fold_q;
        term   = fold(word_to_fold(), set_i);
      end
      product_q <= add_at(product_q, places, term);
      places_q  <= places_of(step_q);
    end else if (loading) begin
      product_q[{1'b0, row_q[6:4]}][row_q[3:0]] <= beta_i;
    end
  end

  assign element_valid_o  = loading || state_q == Emit;
  assign element_last_o   = state_q == Emit && row_is_last && column_q == t;
  assign element_row_o    = row_q;
  assign element_column_o = column_q;
  assign element_o        = state_q == Emit ? product_q[{1'b0, row_q[6:4]}][row_q[3:0]]
                                            : gf_t'(row_q == '0);

endmodule
