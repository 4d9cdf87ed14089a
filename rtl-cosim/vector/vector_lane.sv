// 32 bits of the datapath: one, two or four elements. a is vs2, b is vs1 or the scalar, and d is
// the old vd.
module vector_lane
  import cvxif_pkg::*;
  import vector_pkg::*;
(
  input  logic       enable_i,
  input  operation_e operation_i,
  input  width_t     width_i,
  input  logic       a_signed_i,
  input  logic       b_signed_i,
  input  word_t      a_i,
  input  word_t      b_i,
  input  word_t      d_i,
  input  logic [3:0] choices_i,  // For each element, a carry or whether a merge takes b.
  output word_t      result_o,
  output logic [3:0] flags_o     // For each element, a carry or the outcome of a compare.
);

  // An element's flag and result. Bits above the element's width may be anything.
  function automatic logic [32:0] compute(word_t a, word_t b, word_t d, logic choice);
    logic [5:0]  bits;
    logic [4:0]  distance;
    logic [32:0] wide_a, sum;
    logic [63:0] product;
    word_t       factor, addend;
    logic        less;

    bits     = bits_of(width_i);
    distance = b[4:0] & 5'(bits - 1'b1);
    wide_a   = {a_signed_i && a[31], a};
    less     = is_less(a, b, a_signed_i);

    if (operation_i == OpSub) sum = 33'(a) - 33'(b) - 33'(choice);
    else sum = 33'(a) + 33'(b) + 33'(choice);

    {factor, addend} = operation_i inside {OpMadd, OpNmsub} ? {d, a} : {a, d};
    product = 64'(signed'({wide_a[32], factor})) * 64'(signed'({b_signed_i && b[31], b}));

    unique case (operation_i)
      OpAdd, OpSub:     return {sum[bits], sum[31:0]};
      OpRsub:           return {1'b0, b - a};
      OpMin:            return {1'b0, less ? a : b};
      OpMax:            return {1'b0, less ? b : a};
      OpMerge:          return {1'b0, choice ? b : a};
      OpShiftLeft:      return {1'b0, a << distance};
      OpShiftRight:     return {1'b0, word_t'(signed'(wide_a) >>> distance)};
      OpMul:            return {1'b0, product[31:0]};
      OpMulh:           return {1'b0, word_t'(product >> bits)};
      OpMacc, OpMadd:   return {1'b0, addend + product[31:0]};
      OpNmsac, OpNmsub: return {1'b0, addend - product[31:0]};
      OpEq:             return {a == b, a};
      OpNe:             return {a != b, a};
      OpLt:             return {less, a};
      OpLe:             return {less || a == b, a};
      default:          return {!less && a != b, a};
    endcase
  endfunction

  logic [4:0]  shift;
  logic [32:0] element;

  always_comb begin
    {result_o, flags_o, shift, element} = '0;
    if (enable_i) begin
      unique case (operation_i)
        OpAnd:    result_o = a_i & b_i;
        OpOr:     result_o = a_i | b_i;
        OpXor:    result_o = a_i ^ b_i;
        OpExtend: result_o = a_i;
        default: begin
          for (int i = 0; i < 4; i++) begin
            if (i < 4 >> width_i) begin
              shift = 5'(8 * i) << width_i;
              element = compute(extend(a_i >> shift, width_i, a_signed_i),
                                extend(b_i >> shift, width_i, b_signed_i), d_i >> shift,
                                choices_i[i]);
              flags_o[i] = element[32];
              result_o |= extend(element[31:0], width_i, 1'b0) << shift;
            end
          end
        end
      endcase
    end
  end

endmodule
