// RV32I's arithmetic, with its result registered for WB, and the condition of a branch.
module core_alu
  import cvxif_pkg::word_t;
  import core_pkg::*;
(
  input  logic       clk_i,
  input  logic       execute_i,
  input  op_e        op_i,
  input  logic [2:0] funct3_i,
  input  word_t      a_i,
  input  word_t      b_i,
  input  word_t      rs2_i,
  output logic       condition_o,
  output word_t      result_o
);

  logic less;

  assign less        = funct3_i[1] ? a_i < rs2_i : $signed(a_i) < $signed(rs2_i);
  assign condition_o = (funct3_i[2] ? less : a_i == rs2_i) != funct3_i[0];

  always_ff @(posedge clk_i) begin
    if (execute_i) begin
      case (op_i)
        OpAdd:   result_o <= a_i + b_i;
        OpSub:   result_o <= a_i - b_i;
        OpSll:   result_o <= a_i << b_i[4:0];
        OpSrl:   result_o <= a_i >> b_i[4:0];
        OpSra:   result_o <= $signed(a_i) >>> b_i[4:0];
        OpSlt:   result_o <= word_t'($signed(a_i) < $signed(b_i));
        OpSltu:  result_o <= word_t'(a_i < b_i);
        OpXor:   result_o <= a_i ^ b_i;
        OpOr:    result_o <= a_i | b_i;
        OpAnd:   result_o <= a_i & b_i;
        default: result_o <= b_i;
      endcase
    end
  end

endmodule
