// The R-Unit: a 64 x 64 carry-less product in four steps of Karatsuba, on one 32 x 32 multiplier.
module tyrca_ring
  import cvxif_pkg::word_t;
  import tyrca_encoding_pkg::*;
  import tyrca_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        execute_i,
  // The hidden words change only as the result leaves, which keeps a stalled result steady.
  input  logic        retire_i,
  input  operation_t  operation_i,
  input  word_t       rs1_i,
  input  word_t       rs2_i,
  output word_t       result_o,

  // These put rs1 and rs2 in a pair of the hidden words.
  input  logic        write_tu_i,
  input  logic        write_ab_i,
  output ring_words_t words_o
);

  function automatic logic [63:0] clmul(word_t x, word_t y);
    logic [63:0] sum;
    sum = '0;
    for (int i = 0; i < 32; i++) sum ^= (64'(x) << i) & {64{y[i]}};
    return sum;
  endfunction

  word_t t_d, t_q, u_d, u_q, a_d, a_q, b_d, b_q;
  word_t left, right, high, low;
  logic [63:0] product;

  assign left  = operation_i == RingMiddle ? rs1_i ^ a_q : rs1_i;
  assign right = operation_i == RingMiddle ? rs2_i ^ b_q : rs2_i;

  // The condition spares the simulator the multiplier while another unit works.
  always_comb begin
    product = '0;
    if (execute_i) product = clmul(left, right);
  end

  assign {high, low} = product;

  always_comb begin
    t_d = t_q;
    u_d = u_q;
    a_d = a_q;
    b_d = b_q;

    unique case (operation_i)
      RingLow: begin
        result_o = low;
        t_d = low ^ high;
        u_d = high;
      end
      RingHigh: begin
        result_o = high;
        t_d = t_q ^ low;
        u_d = u_q ^ low ^ high;
        a_d = rs1_i;
        b_d = rs2_i;
      end
      RingMiddle: begin
        result_o = low ^ t_q;
        t_d = high ^ u_q;
      end
      default: result_o = t_q;
    endcase
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      t_q <= '0;
      u_q <= '0;
      a_q <= '0;
      b_q <= '0;
    end else if (execute_i && retire_i) begin
      t_q <= t_d;
      u_q <= u_d;
      a_q <= a_d;
      b_q <= b_d;
    end else begin
      if (write_tu_i) {t_q, u_q} <= {rs1_i, rs2_i};
      if (write_ab_i) {a_q, b_q} <= {rs1_i, rs2_i};
    end
  end

  assign words_o = '{t: t_q, u: u_q, a: a_q, b: b_q};

endmodule
