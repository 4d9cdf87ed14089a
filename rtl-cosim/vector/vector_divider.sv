// Division and remainder: a restoring divider for each element, which finds one bit of the
// magnitudes' quotient in a cycle. The operands stay in their registers until the last one.
module vector_divider
  import cvxif_pkg::*;
  import vector_pkg::*;
#(
  parameter int unsigned Lanes = 4
) (
  input  logic                   clk_i,

  input  logic                   enable_i,
  input  logic                   first_bit_i,
  input  logic                   last_bit_i,
  input  logic                   remainder_i,  // The result is the remainder, not the quotient.
  input  width_t                 width_i,
  input  logic                   signed_i,
  input  logic [Lanes-1:0][31:0] dividends_i,
  input  logic [Lanes-1:0][31:0] divisors_i,
  output logic [Lanes-1:0][31:0] result_o
);

  // One element, or a lane of them. The quotient's bits shift in as the dividend's shift out.
  typedef struct packed {
    word_t remainder;
    word_t quotient;
  } progress_t;

  function automatic word_t negate_if(logic negates, word_t value);
    return negates ? -value : value;
  endfunction

  function automatic progress_t divide_bit(progress_t so_far, word_t divisor, width_t width);
    word_t partial;
    logic  fits;
    // After n bits the remainder is below 2^n, so doubling it loses nothing.
    partial = so_far.remainder << 1 | word_t'(so_far.quotient[5'(bits_of(width)-1'b1)]);
    fits    = partial >= divisor;
    return '{
        remainder: fits ? partial - divisor : partial,
        quotient: so_far.quotient << 1 | word_t'(fits)
    };
  endfunction

  // Moves an element to its byte of a lane.
  function automatic word_t placed(word_t element, logic [1:0] at, width_t width);
    return extend(element, width, 1'b0) << {at, 3'b000};
  endfunction

  logic [Lanes-1:0][31:0] remainders_d, remainders_q, quotients_d, quotients_q;

  width_t     width;
  logic [1:0] at;
  word_t      a, b, result;
  logic       a_negative, b_negative;
  progress_t  progress;

  always_comb begin
    {width, at, a_negative, b_negative} = '0;
    a            = '0;
    b            = '0;
    result       = '0;
    progress     = '0;
    remainders_d = '0;
    quotients_d  = '0;
    result_o     = '0;
    if (enable_i) begin
      for (int unsigned lane = 0; lane < Lanes; lane++) begin
        for (int i = 0; i < 4; i++) begin
          if (i < 4 >> width_i) begin
            width = width_at(i, width_i);
            at = 2'(i) << width;
            a  = element_at(dividends_i[lane], at, width, signed_i);
            b  = element_at(divisors_i[lane], at, width, signed_i);
            {a_negative, b_negative} = {signed_i && a[31], signed_i && b[31]};

            if (first_bit_i) begin
              progress = '{remainder: '0, quotient: negate_if(a_negative, a)};
            end else begin
              progress.remainder = element_at(remainders_q[lane], at, width, 1'b0);
              progress.quotient  = quotients_q[lane] >> {at, 3'b000};
            end
            progress = divide_bit(progress, extend(negate_if(b_negative, b), width, 1'b0), width);

            // A divisor of zero leaves a quotient of all ones, whatever the dividend's sign.
            if (remainder_i) result = negate_if(a_negative, progress.remainder);
            else result = negate_if(a_negative != b_negative && b != '0, progress.quotient);

            remainders_d[lane] |= placed(progress.remainder, at, width);
            quotients_d[lane] |= placed(progress.quotient, at, width);
            result_o[lane] |= placed(result, at, width);
          end
        end
      end
    end
  end

  // The last bit is not kept, so that the result holds still while the core is not ready.
  always_ff @(posedge clk_i) begin
    if (!enable_i) begin
      remainders_q <= '0;
      quotients_q  <= '0;
    end else if (!last_bit_i) begin
      remainders_q <= remainders_d;
      quotients_q  <= quotients_d;
    end
  end

endmodule
