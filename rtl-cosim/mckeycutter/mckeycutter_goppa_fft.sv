// Evaluates a monic polynomial of degree t at every point, by Gao and Mateer's additive FFT.
//
// On the way down, each level twists its polynomials and splits each f into f0(x^2 + x) +
// x f1(x^2 + x), in place, until only constants are left. On the way up, each level is one pass of
// butterflies over the values. Those lie in the order of their points, 32 to a word.
module mckeycutter_goppa_fft
  import mckeycutter_pkg::*;
  import mckeycutter_goppa_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       clear_i,
  input  set_t       set_i,
  input  logic       wipe_i,
  input  logic [6:0] wipe_index_i,

  // The t low coefficients arrive in any order, and the last one starts the transform.
  input  logic       coefficient_valid_i,
  input  logic       coefficient_last_i,
  input  logic [6:0] coefficient_index_i,
  input  gf_t        coefficient_i,

  output logic       multiply_o,
  output gf_vector_t left_o,
  output gf_vector_t right_o,
  input  gf_vector_t product_i,

  output logic       done_o,
  input  gf_t        point_i,
  output gf_t        value_o
);

  localparam int unsigned Size = 2 * MaxDegree;
  localparam int unsigned BankWords = 2 ** GfBits / VectorLanes / 2;

  typedef enum logic [2:0] {Idle, Pad, Twist, Settle, Convert, Butterfly, Drain, Done} state_e;
  typedef gf_t [Size-1:0] polynomial_t;

  // Operands are read in one cycle, multiplied in the next, and written in the third.
  typedef struct packed {
    state_e     state;
    logic [7:0] low;  // The word to twist, or a butterfly's first.
    logic [7:0] high;
  } access_t;

  // A step of the radix conversion. In each run of four quarters, the third gains the fourth, and
  // then the second gains the third.
  function automatic polynomial_t convert(polynomial_t f, logic [2:0] quarter_bits);
    for (int bits = 0; bits < $clog2(Size) - 1; bits++) begin
      if (quarter_bits == 3'(bits)) begin
        for (int i = Size - 1; i >= 0; i--) begin
          if (i[bits] != i[bits+1]) f[i] ^= f[(i+(1<<bits))%Size];
        end
      end
    end
    return f;
  endfunction

  function automatic polynomial_t pad(polynomial_t f, degree_t degree);
    for (int i = 0; i < Size; i++) if (8'(i) >= degree) f[i] = gf_t'(8'(i) == degree);
    return f;
  endfunction

  state_e     state_q;
  logic [2:0] level_q, quarter_bits_q;
  logic [6:0] count_q;
  access_t    reading, multiplying_q, writing_q;

  degree_t    t;
  logic       wide, in_flight;
  logic [2:0] last_level;
  logic [7:0] stride, below;

  assign t          = degree_of(set_i);
  assign wide       = field_is_wide(set_i);
  assign last_level = t[7] ? 3'd7 : 3'd6;
  assign in_flight  = multiplying_q.state inside {Twist, Butterfly};
  assign stride     = (wide ? 8'd128 : 8'd64) >> level_q;
  assign below      = stride - 8'd1;

  always_comb begin
    reading.state = state_q;
    reading.low   = 8'(count_q);
    if (state_q == Butterfly) reading.low = (8'(count_q) & ~below) << 1 | 8'(count_q) & below;
    reading.high = reading.low | stride;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q        <= Idle;
      level_q        <= '0;
      quarter_bits_q <= '0;
      count_q        <= '0;
      multiplying_q  <= '0;
      writing_q      <= '0;
    end else if (clear_i) begin
      state_q       <= Idle;
      level_q       <= '0;
      count_q       <= '0;
      multiplying_q <= '0;
      writing_q     <= '0;
    end else begin
      multiplying_q <= reading;
      writing_q     <= multiplying_q;
      unique case (state_q)
        Idle: if (coefficient_last_i) state_q <= Pad;
        Pad:  state_q <= Twist;
        Twist: begin
          count_q <= count_q + 7'd1;
          if (count_q == (t[7] ? 7'd7 : 7'd3)) state_q <= Settle;
        end
        Settle: begin
          count_q        <= '0;
          quarter_bits_q <= last_level - 3'd1;
          if (!in_flight) state_q <= level_q == last_level ? Butterfly : Convert;
        end
        Convert: begin
          quarter_bits_q <= quarter_bits_q - 3'd1;
          if (quarter_bits_q == level_q) begin
            state_q <= Twist;
            level_q <= level_q + 3'd1;
          end
        end
        // Passes need no gap, since each reads a word at least half a pass after the one before
        // did.
        Butterfly: begin
          count_q <= count_q + 7'd1;
          if (count_q == {wide, 6'h3f}) begin
            count_q <= '0;
            level_q <= level_q - 3'd1;
            if (level_q == '0) state_q <= Drain;
          end
        end
        Drain:   if (!in_flight) state_q <= Done;
        default: ;
      endcase
    end
  end

  assign done_o = state_q == Done;

  mckeycutter_goppa_fft_constants u_constants (
    .clk_i,
    .wide_i       (wide),
    .level_i      (level_q),
    .word_i       (reading.low),
    .read_twists_i(state_q == Twist),
    .read_points_i(state_q == Butterfly),
    .factors_o    (right_o)
  );

  // The coefficients are in registers and not in a RAM, since one step changes half of them.
  /* verilator tracing_off */
  polynomial_t polynomial_q;
  /* verilator tracing_on */

  always_ff @(posedge clk_i) begin
    if (wipe_i) begin
      polynomial_q <= '0;
    end else if (state_q == Pad) begin
      polynomial_q <= pad(polynomial_q, t);
    end else if (state_q == Convert) begin
      polynomial_q <= convert(polynomial_q, quarter_bits_q);
    end else if (writing_q.state == Twist) begin
      polynomial_q[{writing_q.low[2:0], 5'd0}+:VectorLanes] <= product_i;
    end else if (coefficient_valid_i) begin
      polynomial_q[8'(coefficient_index_i)] <= coefficient_i;
    end
  end

  // Level 0 splits by the lowest bit of a coefficient's place and by the highest of a point.
  function automatic gf_vector_t constant_at(logic [7:0] word);
    logic [7:0] aligned, place;
    aligned = wide ? word : word << 1;
    for (int i = 0; i < 8; i++) place[i] = aligned[7-i];
    place[7] &= t[7];
    return {VectorLanes{polynomial_q[place]}};
  endfunction

  // A butterfly's words differ in one bit, so the parity of a word's address chooses its bank.
  /* verilator tracing_off */
  gf_vector_t read_q[2];
  gf_vector_t even, even_q, odd_q;
  /* verilator tracing_on */
  logic [4:0] lane_q;
  logic       bank_q, first_pass_q;

  always_comb begin
    even   = '0;
    left_o = '0;
    if (multiplying_q.state == Twist) begin
      left_o = polynomial_q[{multiplying_q.low[2:0], 5'd0}+:VectorLanes];
    end else if (multiplying_q.state == Butterfly && first_pass_q) begin
      even   = constant_at(multiplying_q.low);
      left_o = constant_at(multiplying_q.high);
    end else if (multiplying_q.state == Butterfly) begin
      even   = read_q[^multiplying_q.low];
      left_o = read_q[^multiplying_q.high];
    end
  end

  assign multiply_o = in_flight;

  always_ff @(posedge clk_i) begin
    first_pass_q <= level_q == last_level;
    if (multiplying_q.state == Butterfly || wipe_i) begin
      even_q <= even;
      odd_q  <= left_o;
    end
    if (done_o || wipe_i) begin
      bank_q <= ^point_i[GfBits-1:5];
      lane_q <= point_i[4:0];
    end
  end

  for (genvar bank = 0; bank < 2; bank++) begin : gen_bank
    gf_vector_t values_q[BankWords];
    logic [6:0] read_address, write_address;
    logic       writes_low;

    assign read_address = done_o ? point_i[GfBits-1:6]
                        : ^reading.low == 1'(bank) ? reading.low[7:1] : reading.high[7:1];
    assign writes_low = ^writing_q.low == 1'(bank);
    assign write_address = wipe_i     ? wipe_index_i
                         : writes_low ? writing_q.low[7:1] : writing_q.high[7:1];

    always_ff @(posedge clk_i) begin
      if (state_q inside {Butterfly, Done} || wipe_i) read_q[bank] <= values_q[read_address];
      if (writing_q.state == Butterfly || wipe_i) begin
        values_q[write_address] <= even_q ^ product_i ^ (writes_low ? '0 : odd_q);
      end
    end
  end

  assign value_o = read_q[bank_q][lane_q];

endmodule
