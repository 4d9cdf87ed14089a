// The logic under every bit line, with its carry and predicate latches.
module cache_bit_lines
  import cache_pkg::*;
(
  input  logic       clk_i,
  input  logic [2:0] offset_bits_i,

  input  operation_e operation_i,
  input  logic       uses_y_i,
  input  logic       carries_i,
  input  lane_set_t  lanes_i,
  input  lines_t     x_i,
  input  lines_t     y_i,
  // On the slow path the operands come from other lanes, over two buses.
  input  logic       use_buses_i,
  input  line_t      x_bus_i,
  input  line_t      y_bus_i,

  input  logic       latch_i,
  output lines_t     z_o,
  output logic       differs_o
);

  lines_t carry_d, carry_q;
  lines_t predicate_q;

  always_comb begin
    line_t x, y, carry, difference;
    x          = '0;
    y          = '0;
    carry      = '0;
    difference = '0;
    differs_o  = 1'b0;
    for (int lane = 0; lane < MaxLanes; lane++) begin
      z_o[lane]     = '0;
      carry_d[lane] = '0;
      if (lanes_i[lane]) begin
        x = use_buses_i ? x_bus_i : x_i[lane];
        if (uses_y_i) y = use_buses_i ? y_bus_i : y_i[lane];
        if (operation_i inside {OpAddIf, OpXorIf}) x &= predicate_q[lane];
        unique case (operation_i)
          OpNot:          z_o[lane] = ~x;
          OpAnd:          z_o[lane] = x & y;
          OpOr:           z_o[lane] = x | y;
          OpXor, OpXorIf: z_o[lane] = x ^ y;
          OpZeros:        z_o[lane] = '0;
          OpOnes:         z_o[lane] = '1;
          OpCompare:      difference |= x ^ y;
          OpAdd, OpAddIf: begin
            carry         = carries_i ? carry_q[lane] : '0;
            z_o[lane]     = x ^ y ^ carry;
            carry_d[lane] = (x & y) | (carry & (x | y));
          end
          default:        z_o[lane] = x;
        endcase
      end
    end
    if (operation_i == OpCompare && lanes_i != '0) begin
      differs_o = |(difference & ~({MaxLineBits{1'b1}} << (32'd8 << offset_bits_i)));
    end
  end

  always_ff @(posedge clk_i) begin
    if (latch_i && operation_i inside {OpPredicate, OpAdd, OpAddIf}) begin
      for (int lane = 0; lane < MaxLanes; lane++) begin
        if (lanes_i[lane] && operation_i == OpPredicate) predicate_q[lane] <= z_o[lane];
        else if (lanes_i[lane]) carry_q[lane] <= carry_d[lane];
      end
    end
  end

endmodule
