// `mul` in one cycle. The high half takes five: one for each of four products of half words, and
// one to hand the sum over.
module core_multiplier
  import cvxif_pkg::word_t;
(
  input  logic       clk_i,
  input  logic       execute_i,
  input  logic [2:0] step_i,  // Cycles that the instruction has run so far.
  input  logic [1:0] funct3_i,
  input  word_t      a_i,
  input  word_t      b_i,
  output logic       last_o,
  output word_t      result_o
);

  localparam logic [1:0] Mul = 2'b00;
  localparam logic [1:0] Mulh = 2'b01;
  localparam logic [1:0] Mulhu = 2'b11;

  function automatic logic signed [16:0] half(word_t value, logic upper, logic is_signed);
    return upper ? {is_signed && value[31], value[31:16]} : {1'b0, value[15:0]};
  endfunction

  function automatic logic [63:0] partial_product(logic upper_a, logic upper_b);
    logic signed [16:0] a = half(a_i, upper_a, funct3_i != Mulhu);
    logic signed [16:0] b = half(b_i, upper_b, funct3_i == Mulh);
    return (64'(a) * 64'(b)) << {2'(upper_a) + 2'(upper_b), 4'b0};
  endfunction

  logic [63:0] sum_q;

  assign last_o = funct3_i == Mul || step_i == 3'd4;

  always_ff @(posedge clk_i) begin
    if (execute_i) begin
      if (last_o) result_o <= funct3_i == Mul ? a_i * b_i : sum_q[63:32];
      else sum_q <= (step_i == '0 ? '0 : sum_q) + partial_product(step_i[0], step_i[1]);
    end
  end

endmodule
