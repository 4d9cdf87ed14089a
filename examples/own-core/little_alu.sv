// RV32I's arithmetic and branch conditions, both chosen by funct3.
module little_alu (
  input  logic [2:0]  funct3_i,
  input  logic        alternate_i,  // sub for add, and sra for srl.
  input  logic [31:0] a_i,
  input  logic [31:0] b_i,
  output logic [31:0] result_o,
  output logic        condition_o
);

  logic less, below;

  assign less  = $signed(a_i) < $signed(b_i);
  assign below = a_i < b_i;

  always_comb begin
    unique case (funct3_i)
      3'd0: result_o = alternate_i ? a_i - b_i : a_i + b_i;
      3'd1: result_o = a_i << b_i[4:0];
      3'd2: result_o = 32'(less);
      3'd3: result_o = 32'(below);
      3'd4: result_o = a_i ^ b_i;
      3'd5: result_o = alternate_i ? $unsigned($signed(a_i) >>> b_i[4:0]) : a_i >> b_i[4:0];
      3'd6: result_o = a_i | b_i;
      3'd7: result_o = a_i & b_i;
    endcase
  end

  assign condition_o = funct3_i[0] ^ (!funct3_i[2] ? a_i == b_i : funct3_i[1] ? below : less);

endmodule
