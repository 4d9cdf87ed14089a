// The couplers and their four comparators. Lane i of side A meets lane 3 - i of side B, so the
// four winners of a cycle are the smallest that are left of the two groups, in some order.
module mckeycutter_sorter_merger
  import mckeycutter_sorter_pkg::*;
(
  input  logic             clk_i,
  input  logic             clear_i,
  input  logic             wipe_i,

  input  logic             push_i,
  input  logic             push_side_i,  // Side A is 0, and side B is 1.
  input  element_t         push_vector_i[Lanes],

  input  logic             pop_i,
  input  pass_t            pass_i,
  input  vectors_t         position_i,  // The vector's position in the pass.
  output logic [Lanes-1:0] takes_a_o,
  output logic             equal_o,
  output element_t         vector_o[Lanes]  // It is valid in the cycle after the pop.
);

  localparam int unsigned Depth = 4;
  typedef logic [$clog2(Depth)-1:0] pointer_t;

  pointer_t         tail_a_q, tail_b_q;
  vectors_t         group, last_step, step;
  logic [Lanes-1:0] equal;

  assign group     = group_of(pass_i);
  assign last_step = (group << 1) - 1'b1;
  assign step      = position_i & last_step;
  assign equal_o   = |equal;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      tail_a_q <= '0;
      tail_b_q <= '0;
    end else if (push_i) begin
      if (push_side_i) tail_b_q <= tail_b_q + 1'b1;
      else tail_a_q <= tail_a_q + 1'b1;
    end
  end

  for (genvar lane = 0; lane < Lanes; lane++) begin : gen_pairs
    element_t fifo_a_q[Depth], fifo_b_q[Depth];
    pointer_t head_a_q, head_b_q;
    // How many elements of this group the lane has taken from side A. The rest came from side B.
    vectors_t taken_a_q;
    element_t a, b;
    logic     holds_a, holds_b, compares;

    assign a = fifo_a_q[head_a_q];
    assign b = fifo_b_q[head_b_q];
    // A lane whose head belongs to the next group holds it back.
    assign holds_a  = taken_a_q == group;
    assign holds_b  = step - taken_a_q == group;
    assign compares = !holds_a && !holds_b && pass_i != '0;

    assign takes_a_o[lane] = compares ? a.key <= b.key : !holds_a;
    assign equal[lane]     = pop_i && compares && a.key == b.key;

    always_ff @(posedge clk_i) begin
      if (push_i && !push_side_i) fifo_a_q[tail_a_q] <= push_vector_i[lane];
      if (push_i && push_side_i) fifo_b_q[tail_b_q] <= push_vector_i[Lanes-1-lane];
      if (wipe_i) begin
        fifo_a_q       <= '{default: '0};
        fifo_b_q       <= '{default: '0};
        vector_o[lane] <= '0;
      end

      if (clear_i) begin
        head_a_q  <= '0;
        head_b_q  <= '0;
        taken_a_q <= '0;
      end else if (pop_i) begin
        vector_o[lane] <= takes_a_o[lane] ? a : b;
        if (takes_a_o[lane]) head_a_q <= head_a_q + 1'b1;
        else head_b_q <= head_b_q + 1'b1;
        taken_a_q <= step == last_step ? '0 : taken_a_q + vectors_t'(takes_a_o[lane]);
      end
    end
  end

endmodule
