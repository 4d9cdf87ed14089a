// Solves a system of t rows and t + 1 columns over GF(2^m) by Gauss-Jordan elimination, on blocks
// of 32 columns. Rows are never swapped: each remembers which column it is the pivot of. The order
// of the steps is the same for every system, singular or not.
module mckeycutter_goppa_solver
  import mckeycutter_pkg::*;
  import mckeycutter_goppa_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       clear_i,
  input  set_t       set_i,
  input  logic       wipe_i,
  input  logic [9:0] wipe_index_i,

  // The last element starts the elimination.
  input  logic       element_valid_i,
  input  logic       element_last_i,
  input  logic [6:0] element_row_i,
  input  degree_t    element_column_i,
  input  gf_t        element_i,

  output logic       multiply_o,
  output gf_vector_t left_o,
  output gf_t        right_o,
  input  gf_vector_t product_i,

  // The t unknowns, in the order of their pivot rows.
  output logic       solution_valid_o,
  output logic       solution_last_o,
  output logic [6:0] solution_index_o,
  output gf_t        solution_o,
  output logic       singular_o
);

  localparam int unsigned Blocks = MaxDegree / VectorLanes + 1;

  // For each pivot, the states from Search to Invert run once. Those from Scale to Sweep then run
  // for the pivot's block and for each later one.
  typedef enum logic [2:0] {Idle, Search, Choose, Invert, Scale, Hold, Sweep} state_e;

  // A word is read in one cycle, multiplied in the next, and written in the third.
  typedef struct packed {
    state_e     state;
    logic [2:0] block;
    logic [6:0] row;
    logic       is_pivot;
    logic       is_solution;
  } access_t;

  state_e               state_q;
  logic [6:0]           column_q, count_q, pivot_row_q;
  logic [2:0]           block_q;
  logic [MaxDegree-1:0] used_q;
  gf_t                  pivot_q, inverse_q;
  access_t              reading, multiplying_q, writing_q;

  degree_t    t;
  logic       wide;
  logic [6:0] last;

  assign t    = degree_of(set_i);
  assign wide = field_is_wide(set_i);
  assign last = 7'(t - 8'd1);

  assign reading = '{
      state: state_q,
      block: block_q,
      row: state_q == Scale ? pivot_row_q : count_q,
      is_pivot: count_q == pivot_row_q,
      is_solution: column_q == last && block_q == t[7:5]
  };

  gf_t        factors_q[MaxDegree];
  logic [6:0] columns_q[MaxDegree];
  /* verilator tracing_off */
  gf_vector_t word_q, minuend_q, scaled_q;
  /* verilator tracing_on */
  gf_t        factor_q, candidate;
  logic [6:0] row_column_q;
  logic       takes_pivot;

  assign candidate = word_q[column_q[4:0]];
  assign takes_pivot = multiplying_q.state == Search && pivot_q == '0 && candidate != '0 &&
                       !used_q[multiplying_q.row];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q       <= Idle;
      column_q      <= '0;
      count_q       <= '0;
      block_q       <= '0;
      used_q        <= '0;
      pivot_row_q   <= '0;
      pivot_q       <= '0;
      inverse_q     <= '0;
      multiplying_q <= '0;
      writing_q     <= '0;
      singular_o    <= 1'b0;
    end else if (clear_i) begin
      state_q       <= Idle;
      column_q      <= '0;
      count_q       <= '0;
      block_q       <= '0;
      used_q        <= '0;
      pivot_row_q   <= '0;
      pivot_q       <= '0;
      inverse_q     <= '0;
      multiplying_q <= '0;
      writing_q     <= '0;
      singular_o    <= 1'b0;
    end else begin
      multiplying_q <= reading;
      writing_q     <= multiplying_q;
      if (takes_pivot) begin
        pivot_q                   <= candidate;
        pivot_row_q               <= multiplying_q.row;
        used_q[multiplying_q.row] <= 1'b1;
      end
      unique case (state_q)
        Idle: if (element_last_i) state_q <= Search;
        Search: begin
          count_q <= count_q + 7'd1;
          if (count_q == last) state_q <= Choose;
        end
        Choose: begin
          state_q   <= Invert;
          count_q   <= wide ? 7'd11 : 7'd10;
          inverse_q <= gf_t'(1);
        end
        Invert: begin
          inverse_q <= inversion_step(inverse_q, pivot_q, wide);
          if (pivot_q == '0) singular_o <= 1'b1;
          if (count_q == '0) state_q <= Scale;
          else count_q <= count_q - 7'd1;
        end
        Scale: state_q <= Hold;
        Hold:  state_q <= Sweep;
        Sweep: begin
          count_q <= count_q == last ? '0 : count_q + 7'd1;
          if (count_q == last && block_q != t[7:5]) begin
            state_q <= Scale;
            block_q <= block_q + 3'd1;
          end else if (count_q == last) begin
            state_q  <= column_q == last ? Idle : Search;
            column_q <= column_q + 7'd1;
            block_q  <= 3'((8'(column_q) + 8'd1) >> 5);
            pivot_q  <= '0;
          end
        end
        default: state_q <= Idle;
      endcase
    end
  end

  assign multiply_o = multiplying_q.state inside {Scale, Sweep};
  assign left_o     = multiplying_q.state == Scale ? word_q : scaled_q;
  assign right_o    = multiplying_q.state == Scale ? inverse_q : factor_q;

  gf_vector_t result;
  assign result = writing_q.is_pivot ? scaled_q : minuend_q ^ product_i;

  // The matrix has a write enable for each lane, which is what transposes the powers.
  logic [9:0]             write_address;
  logic [VectorLanes-1:0] write_lanes;
  logic                   wipes_word;

  assign wipes_word = wipe_i && wipe_index_i < 10'(Blocks * MaxDegree);
  assign write_address = wipe_i          ? wipe_index_i
                       : element_valid_i ? {element_column_i[7:5], element_row_i}
                                         : {writing_q.block, writing_q.row};
  assign write_lanes = element_valid_i ? VectorLanes'(1) << element_column_i[4:0]
                                       : {VectorLanes{writing_q.state == Sweep || wipes_word}};

  logic       read;
  logic [9:0] read_address;

  assign read         = state_q inside {Search, Scale, Sweep} || wipe_i;
  assign read_address = {reading.block, reading.row};

  for (genvar i = 0; i < VectorLanes; i++) begin : gen_lane
    gf_t elements_q[Blocks*MaxDegree];

    always_ff @(posedge clk_i) begin
      if (read) word_q[i] <= elements_q[read_address];
      if (write_lanes[i]) elements_q[write_address] <= element_valid_i ? element_i : result[i];
    end
  end

  logic [6:0] noted_row;
  assign noted_row = wipe_i ? wipe_index_i[6:0] : multiplying_q.row;

  always_ff @(posedge clk_i) begin
    if (multiplying_q.state == Search || wipe_i) factors_q[noted_row] <= candidate;
    if (state_q == Sweep || wipe_i) factor_q <= factors_q[count_q];

    if (takes_pivot || wipe_i) columns_q[noted_row] <= column_q;
    if (multiplying_q.state == Sweep || wipe_i) row_column_q <= columns_q[multiplying_q.row];

    if (wipe_i) minuend_q <= '0;
    else if (multiplying_q.state == Sweep) minuend_q <= word_q;
    if (writing_q.state == Scale || wipe_i) scaled_q <= product_i;
  end

  // The solution is what the final sweep writes to the last column.
  assign solution_valid_o = writing_q.state == Sweep && writing_q.is_solution;
  assign solution_last_o  = solution_valid_o && writing_q.row == last;
  assign solution_index_o = row_column_q;
  assign solution_o       = result[t[4:0]];

endmodule
