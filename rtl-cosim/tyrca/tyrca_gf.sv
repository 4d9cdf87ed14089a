// The RS-decoder unit: slices of an 8 x 8 carry-less product, and of its reduction to a byte.
module tyrca_gf
  import tyrca_encoding_pkg::*;
  import tyrca_pkg::operation_t;
(
  input  operation_t  operation_i,
  input  logic [15:0] rs1_i,
  input  logic [7:0]  rs2_i,
  output logic [15:0] result_o
);

  function automatic logic [15:0] times_digit(logic [1:0] digit, logic [6:0] b);
    return (16'(b) & {16{digit[0]}}) ^ ((16'(b) << 1) & {16{digit[1]}});
  endfunction

  // One step of long division by z^8 + p.
  function automatic logic [15:0] divide_out(logic [15:0] x, logic [7:0] p, logic [3:0] position);
    return x ^ ((16'({1'b1, p}) << (position - 4'd8)) & {16{x[position]}});
  endfunction

  always_comb begin
    result_o = rs1_i;

    unique case (operation_i)
      GfClmul0:       result_o = times_digit(rs1_i[1:0], rs2_i[6:0]);
      GfClmul1:       result_o = times_digit(rs1_i[3:2], rs2_i[6:0]);
      GfClmul2:       result_o = times_digit(rs1_i[5:4], rs2_i[6:0]);
      GfClmul3:       result_o = times_digit(rs1_i[7:6], rs2_i[6:0]);
      GfReduceHigh:   for (int i = 15; i >= 13; i--) result_o = divide_out(result_o, rs2_i, 4'(i));
      GfReduceMiddle: for (int i = 12; i >= 10; i--) result_o = divide_out(result_o, rs2_i, 4'(i));
      GfReduceLow:    for (int i = 9; i >= 8; i--) result_o = divide_out(result_o, rs2_i, 4'(i));
      default:        ;
    endcase
  end

endmodule
