// The M extension: a product at once, and a quotient one bit a cycle.
module little_muldiv (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        valid_i,  // Holds, with the operands, until ready_o.
  input  logic [2:0]  funct3_i,
  input  logic [31:0] a_i,
  input  logic [31:0] b_i,
  output logic        ready_o,
  output logic [31:0] result_o
);

  localparam logic [5:0] LastStep = 6'd33;

  logic        divides, a_negative, b_negative;
  logic [63:0] product;
  logic [32:0] difference;
  logic [31:0] quotient_q, remainder_q;
  logic [5:0]  step_q;

  assign divides    = funct3_i[2];
  assign a_negative = a_i[31] && (divides ? !funct3_i[0] : funct3_i[1:0] != 2'd3);
  assign b_negative = b_i[31] && (divides ? !funct3_i[0] : !funct3_i[1]);
  assign product    = {{32{a_negative}}, a_i} * {{32{b_negative}}, b_i};
  assign difference = {remainder_q, quotient_q[31]} - {1'b0, b_negative ? -b_i : b_i};
  assign ready_o    = !divides || step_q == LastStep;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) step_q <= '0;
    else if (valid_i) step_q <= ready_o ? '0 : step_q + 1'b1;
  end

  // The dividend leaves quotient_q at the top as the quotient enters at the bottom.
  always_ff @(posedge clk_i) begin
    if (step_q == '0) begin
      quotient_q  <= a_negative ? -a_i : a_i;
      remainder_q <= '0;
    end else begin
      quotient_q  <= {quotient_q[30:0], !difference[32]};
      remainder_q <= difference[32] ? {remainder_q[30:0], quotient_q[31]} : difference[31:0];
    end
  end

  always_comb begin
    if (!divides) result_o = funct3_i[1:0] == '0 ? product[31:0] : product[63:32];
    else if (funct3_i[1]) result_o = a_negative ? -remainder_q : remainder_q;
    else result_o = a_negative != b_negative && b_i != '0 ? -quotient_q : quotient_q;
  end

endmodule
