// Element-wise arithmetic. Each lane of 32 bits has one, two or four elements. a is vs2, b is vs1
// or the scalar, and d is the old vd.
//
// The lanes are a loop and not instances, so that a simulation compiles their logic only once.
module vector_lanes
  import cvxif_pkg::*;
  import vector_fixed_point_pkg::*;
  import vector_pkg::*;
#(
  parameter int unsigned Lanes = 4
) (
  input  logic                   enable_i,
  input  operation_e             operation_i,
  input  width_t                 width_i,
  input  logic                   a_signed_i,
  input  logic                   b_signed_i,
  input  logic                   rounds_i,
  input  rounding_e              rounding_i,
  input  logic                   clips_i,
  input  width_t                 clip_width_i,
  input  logic [Lanes-1:0][31:0] a_i,
  input  logic [Lanes-1:0][31:0] b_i,
  input  logic [Lanes-1:0][31:0] d_i,
  // For each element, a carry or whether a merge takes b.
  input  logic [4*Lanes-1:0]     choices_i,
  output logic [Lanes-1:0][31:0] result_o,
  // For each element, a carry, the outcome of a compare, or whether it was clipped.
  output logic [4*Lanes-1:0]     flags_o
);

  // Repeats the sign in the top bits, which a narrow element has to spare.
  function automatic exact_t trimmed(exact_t value, int spare);
    return (value << spare) >>> spare;
  endfunction

  // An element's flag and result. Bits above the element's width may be anything.
  function automatic logic [32:0] compute(word_t a, word_t b, word_t d, logic choice,
                                          width_t width, int spare);
    logic [5:0]         bits, distance;
    exact_t             wide_a, wide_b, sum, scaled;
    logic signed [63:0] product, exact;
    word_t              factor, addend;
    logic               less;

    bits     = bits_of(width);
    distance = b[5:0] & (bits - 1'b1);
    wide_a   = {{2{a_signed_i && a[31]}}, a};
    wide_b   = {{2{b_signed_i && b[31]}}, b};
    less     = is_less(a, b, a_signed_i);

    if (operation_i == OpSub) sum = wide_a - wide_b - 34'(choice);
    else sum = wide_a + wide_b + 34'(choice);
    sum = trimmed(sum, spare);

    {factor, addend} = operation_i inside {OpMadd, OpNmsub} ? {d, a} : {a, d};
    product = 64'(trimmed({wide_a[33:32], factor}, spare + 1)) * 64'(trimmed(wide_b, spare + 1));

    // Plain right shifts and high products share the shifter of fixed point.
    if (operation_i inside {OpShiftRight, OpMulh} || rounds_i || clips_i) begin
      unique case (operation_i)
        OpShiftRight: exact = 64'(wide_a);
        OpMulh: begin
          exact    = product;
          distance = bits - 6'(rounds_i);
        end
        default: begin
          exact    = 64'(sum);
          distance = 6'(rounds_i);
        end
      endcase
      scaled = trimmed(scale(exact, distance, rounds_i ? rounding_i : RoundDown), spare);
      return clips_i ? clip(scaled, clip_width_i, a_signed_i) : {1'b0, scaled[31:0]};
    end

    unique case (operation_i)
      OpAdd, OpSub:     return {sum[bits], sum[31:0]};
      OpRsub:           return {1'b0, b - a};
      OpMin:            return {1'b0, less ? a : b};
      OpMax:            return {1'b0, less ? b : a};
      OpMerge:          return {1'b0, choice ? b : a};
      OpShiftLeft:      return {1'b0, a << distance[4:0]};
      OpMul:            return {1'b0, product[31:0]};
      OpMacc, OpMadd:   return {1'b0, addend + product[31:0]};
      OpNmsac, OpNmsub: return {1'b0, addend - product[31:0]};
      OpEq:             return {a == b, a};
      OpNe:             return {a != b, a};
      OpLt:             return {less, a};
      OpLe:             return {less || a == b, a};
      default:          return {!less && a != b, a};
    endcase
  endfunction

  width_t      width;
  logic [1:0]  at;
  logic [3:0]  choices, flags;
  logic [32:0] element;
  word_t       word;

  always_comb begin
    {width, at, choices, flags, element, word} = '0;
    result_o = '0;
    flags_o  = '0;
    if (enable_i) begin
      unique case (operation_i)
        OpAnd:    result_o = a_i & b_i;
        OpOr:     result_o = a_i | b_i;
        OpXor:    result_o = a_i ^ b_i;
        OpExtend: result_o = a_i;
        default: begin
          for (int unsigned lane = 0; lane < Lanes; lane++) begin
            choices = 4'(choices_i >> (4 * lane >> width_i));
            {flags, word} = '0;
            for (int i = 0; i < 4; i++) begin
              if (i < 4 >> width_i) begin
                width = width_at(i, width_i);
                at = 2'(i) << width;
                element = compute(element_at(a_i[lane], at, width, a_signed_i),
                                  element_at(b_i[lane], at, width, b_signed_i),
                                  d_i[lane] >> {at, 3'b000}, choices[i], width,
                                  i == 0 ? 0 : i == 1 ? 16 : 24);
                flags[i] = element[32];
                word |= extend(element[31:0], width, 1'b0) << {at, 3'b000};
              end
            end
            result_o[lane] = word;
            flags_o |= (4 * Lanes)'(flags) << (4 * lane >> width_i);
          end
        end
      endcase
    end
  end

endmodule
