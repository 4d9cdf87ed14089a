// Reductions. A tree folds each step into an accumulator, and a last cycle adds vs1's element.
module vector_reducer
  import cvxif_pkg::*;
  import vector_pkg::*;
#(
  parameter  int unsigned Lanes    = 4,
  localparam int unsigned RowBytes = 4 * Lanes
) (
  input  logic                  clk_i,

  input  logic                  enable_i,
  input  logic                  first_i,
  input  logic                  closing_i,
  input  operation_e            operation_i,
  input  width_t                width_i,
  input  logic                  signed_i,
  input  logic [RowBytes-1:0]   active_i,
  input  logic [8*RowBytes-1:0] elements_i,
  input  word_t                 initial_i,
  output word_t                 result_o
);

  function automatic word_t fold(word_t a, word_t b);
    unique case (operation_i)
      OpAnd:   return a & b;
      OpOr:    return a | b;
      OpXor:   return a ^ b;
      OpMin:   return is_less(a, b, signed_i) ? a : b;
      OpMax:   return is_less(a, b, signed_i) ? b : a;
      default: return a + b;
    endcase
  endfunction

  function automatic word_t identity();
    unique case (operation_i)
      OpAnd:   return '1;
      OpMin:   return {!signed_i, {31{1'b1}}};
      OpMax:   return {signed_i, 31'b0};
      default: return '0;
    endcase
  endfunction

  function automatic word_t fold_step(word_t so_far);
    word_t nodes[2*RowBytes];  // The children of node i are 2i and 2i + 1.
    word_t element;
    nodes[0] = so_far;
    for (int i = 0; i < RowBytes; i++) begin
      unique case (width_i)
        Width8:  element = word_t'(elements_i[8*i+:8]);
        Width16: element = word_t'(elements_i[16*(i%(2*Lanes))+:16]);
        default: element = elements_i[32*(i%Lanes)+:32];
      endcase
      nodes[RowBytes+i] = active_i[i] ? extend(element, width_i, signed_i) : identity();
    end
    for (int i = RowBytes - 1; i > 0; i--) nodes[i] = fold(nodes[2*i], nodes[2*i+1]);
    return fold(nodes[0], nodes[1]);
  endfunction

  word_t accumulator_q;

  always_ff @(posedge clk_i) begin
    if (!enable_i) accumulator_q <= '0;
    else if (!closing_i) accumulator_q <= fold_step(first_i ? identity() : accumulator_q);
  end

  always_comb begin
    result_o = '0;
    if (closing_i) result_o = fold(accumulator_q, extend(initial_i, width_i, signed_i));
  end

endmodule
