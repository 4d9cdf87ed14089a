// Inverts one field element a cycle, eight cycles deep, as x^(2^m - 2). Zero gives zero.
//
// With y(k) = x^(2^k - 1), y(a + b) is y(a) squared b times, times y(b). Six products lead through
// k = 2, 4, 5, 10, 11 and 12, and the inverse is the square of y(m - 1).
module mckeycutter_inverter
  import mckeycutter_pkg::*;
(
  input  logic clk_i,
  input  logic rst_ni,
  input  logic clear_i,
  input  logic wide_i,
  input  logic wipe_i,

  input  logic valid_i,
  input  gf_t  value_i,

  output logic busy_o,
  output logic valid_o,
  output gf_t  inverse_o
);

  localparam int unsigned Products = 6;
  // The b of each step in the formula above, which is either 1 or equal to a.
  localparam int unsigned Squarings[Products] = '{1, 2, 1, 5, 1, 1};

  function automatic gf_t square(gf_t value, int unsigned times, logic wide);
    logic [24:0] spread;
    gf_t result;
    result = value;
    for (int unsigned round = 0; round < times; round++) begin
      spread = '0;
      for (int i = 0; i < GfBits; i++) spread[2*i] = result[i];
      result = gf_reduce(spread, wide);
    end
    return result;
  endfunction

  logic [Products+1:0] valid_q;
  gf_t [Products-1:0] value_q;
  gf_t [Products:1] power_q;
  gf_t [Products:0] power;

  assign power = {power_q, value_q[0]};
  assign busy_o = valid_q != '0;
  assign valid_o = valid_q[Products+1];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) valid_q <= '0;
    else valid_q <= clear_i ? '0 : {valid_q[Products:0], valid_i};
  end

  always_ff @(posedge clk_i) begin
    if (valid_i || busy_o || wipe_i) value_q <= {value_q[Products-2:0], value_i};
    if (valid_q[Products] || wipe_i) inverse_o <= square(power[Products], 1, wide_i);
  end

  for (genvar step = 0; step < Products; step++) begin : g_step
    always_ff @(posedge clk_i) begin
      if (valid_q[step] || wipe_i) begin
        if (step == Products - 1 && !wide_i) begin
          power_q[step+1] <= power[step];
        end else begin
          power_q[step+1] <= gf_multiply(square(power[step], Squarings[step], wide_i),
                                         Squarings[step] == 1 ? value_q[step] : power[step],
                                         wide_i);
        end
      end
    end
  end

endmodule
