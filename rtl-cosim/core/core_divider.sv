// A restoring divider. One cycle shifts the divisor to the top of the word, each position on its
// way back gives a bit of the quotient, and a last cycle applies the sign.
module core_divider
  import cvxif_pkg::word_t;
  import core_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       execute_i,
  input  logic [1:0] funct3_i,
  input  word_t      dividend_i,
  input  word_t      divisor_i,
  output logic       last_o,
  output word_t      result_o
);

  typedef enum logic [1:0] {
    Load,
    Subtract,
    Finish
  } state_e;

  function automatic logic is_negative(logic sign);
    return !funct3_i[0] && sign;
  endfunction

  function automatic word_t negate_if(logic negate, word_t value);
    return negate ? -value : value;
  endfunction

  state_e     state_q;
  logic [5:0] shifts_left_q;
  word_t      divisor_q, remainder_q, quotient_q;

  assign last_o = state_q == Finish;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q <= Load;
    end else if (execute_i) begin
      unique case (state_q)
        Load:     state_q <= Subtract;
        Subtract: if (shifts_left_q == '0) state_q <= Finish;
        default:  state_q <= Load;
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    if (execute_i) begin : step
      logic       negative_dividend, negative_divisor, fits;
      logic [5:0] shift;
      negative_dividend = is_negative(dividend_i[31]);
      negative_divisor  = is_negative(divisor_i[31]);
      fits              = remainder_q >= divisor_q;
      // Counting sign bits needs no negation first, and leaves room enough for a signed dividend.
      shift = leading_zeros(negative_divisor ? ~divisor_i : divisor_i) - 6'(negative_divisor);

      unique case (state_q)
        Load: begin
          shifts_left_q <= shift;
          divisor_q     <= negate_if(negative_divisor, divisor_i) << shift;
          remainder_q   <= negate_if(negative_dividend, dividend_i);
          quotient_q    <= '0;
        end
        Subtract: begin
          shifts_left_q <= shifts_left_q - 6'd1;
          divisor_q     <= divisor_q >> 1;
          quotient_q    <= quotient_q << 1 | word_t'(fits);
          if (fits) remainder_q <= remainder_q - divisor_q;
        end
        default: begin
          result_o <= funct3_i[1] ? negate_if(negative_dividend, remainder_q) :
              negate_if(negative_dividend != negative_divisor && divisor_i != '0, quotient_q);
        end
      endcase
    end
  end

endmodule
