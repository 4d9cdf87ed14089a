// Makes the parity-check matrix one column block after another, a row a cycle.
//
// Ram_Sortreduce holds the permutation, and Ram_H starts with 1 / g(alpha_j). Each vector that goes
// from Ram_H to the transposer is also multiplied by its alphas and written back, which readies it
// for the next m rows. Zero columns follow the left square up to a multiple of 32, and column n.
module mckeycutter_h_generator
  import mckeycutter_pkg::*;
  import mckeycutter_matrix_pkg::*;
#(
  parameter int unsigned ArraySize = 160
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,
  input  logic                 clear_i,
  input  set_t                 set_i,
  input  logic                 wipe_i,
  input  logic [7:0]           wipe_index_i,

  input  logic                 load_valid_i,
  input  gf_t                  load_index_i,
  input  gf_t                  load_value_i,
  output logic                 loading_o,  // Values are on their way to the memories.
  output logic                 loaded_o,

  // High from some time after `loaded_o`, for as long as rows are wanted.
  input  logic                 run_i,
  output logic                 row_valid_o,
  input  logic                 row_ready_i,
  output logic [ArraySize-1:0] row_data_o,

  // Answers in the next cycle, unless `run_i` is high.
  input  logic [11:0]          pair_index_i,
  output logic [31:0]          pair_o
);

  localparam int unsigned Vectors = ArraySize / Lanes;

  // A vector on its way from the read to the write.
  typedef struct packed {
    logic       valid;
    logic       last;  // The vector is the last one across the block's width.
    gf_t        first;
    lane_mask_t lanes;
  } access_t;

  typedef struct packed {
    logic       index_valid;
    gf_t        indexed;
    column_t    inverted;
    logic       loaded;
    column_t    block_first;  // These two count columns without the zero ones.
    column_t    first;
    logic [2:0] vector_index;
    logic [7:0] power;
    logic       waiting;      // The generator waits for the transposer to empty.
    access_t    multiplying;
    gf_t        write_first;
    lane_mask_t write_lanes;
  } state_t;

  function automatic lane_mask_t lanes_from(logic [4:0] first, logic [5:0] count);
    lane_mask_t lanes;
    lanes = ~(lane_mask_t'('1) << count);
    return lanes << first | lanes >> 6'(Lanes) - 6'(first);
  endfunction

  function automatic vector_t times_support(vector_t elements, vector_t indices, logic wide);
    vector_t products;
    gf_t index, reversed;
    for (int lane = 0; lane < Lanes; lane++) begin
      index = indices[lane];
      reversed = {<<{index}};
      products[lane] = gf_multiply(elements[lane], wide ? reversed : reversed >> 1, wide);
    end
    return products;
  endfunction

  state_t state_d, state_q;
  sizes_t sizes, unused_sizes;
  logic inverting, inverse_valid, read, emptied;
  gf_t index_q, inverse;
  vector_t elements, indices, write_data_q;
  column_t columns_left;
  logic [5:0] count;
  logic [3:0] pair_q;

  assign sizes = sizes_of(set_i);
  assign unused_sizes = sizes;
  assign loading_o = inverting || state_q.write_lanes != '0 && !state_q.loaded;
  assign loaded_o = state_q.loaded;

  assign read = run_i && !state_q.waiting;
  assign columns_left =
      (state_q.first < column_t'(sizes.rows) ? column_t'(sizes.rows) : sizes.n) - state_q.first;
  assign count = columns_left < column_t'(Lanes) ? 6'(columns_left) : 6'(Lanes);

  always_comb begin
    state_d = state_q;
    state_d.index_valid = load_valid_i;
    if (state_q.index_valid) state_d.indexed = state_q.indexed + 1'b1;
    state_d.loaded = sizes.wide ? state_q.inverted[GfBits] : state_q.inverted[GfBits-1];

    state_d.multiplying = '{
        valid: read,
        last: state_q.vector_index == 3'(Vectors - 1),
        first: gf_t'(state_q.first),
        lanes: lanes_from(state_q.first[4:0], count)
    };
    if (emptied) state_d.waiting = 1'b0;
    if (read) begin
      state_d.first = state_q.first + column_t'(count);
      state_d.vector_index = state_q.vector_index + 1'b1;
      if (state_d.multiplying.last) begin
        state_d.vector_index = '0;
        state_d.waiting = 1'b1;
        state_d.power = state_q.power + 1'b1;
        if (state_d.power == sizes.t) begin
          state_d.power = '0;
          state_d.block_first = state_d.first;
        end
        state_d.first = state_d.block_first;
      end
    end

    state_d.write_first = state_q.multiplying.first;
    state_d.write_lanes = state_q.multiplying.valid ? state_q.multiplying.lanes : '0;
    if (inverse_valid) begin
      state_d.inverted = state_q.inverted + 1'b1;
      state_d.write_first = gf_t'(state_q.inverted);
      state_d.write_lanes = lane_mask_t'(1) << state_q.inverted[4:0];
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) state_q <= '0;
    else state_q <= clear_i ? '0 : state_d;
  end

  always_ff @(posedge clk_i) begin
    if (inverse_valid || wipe_i) begin
      write_data_q <= {Lanes{inverse}};
    end else if (state_q.multiplying.valid) begin
      write_data_q <= times_support(elements, indices, sizes.wide);
    end
    if (load_valid_i || wipe_i) index_q <= load_index_i;
    pair_q <= pair_index_i[3:0];
  end

  assign pair_o = {16'(indices[{pair_q, 1'b1}]), 16'(indices[{pair_q, 1'b0}])};

  mckeycutter_inverter u_inverter (
    .clk_i,
    .rst_ni,
    .clear_i,
    .wipe_i,
    .wide_i   (sizes.wide),
    .valid_i  (load_valid_i),
    .value_i  (load_value_i),
    .busy_o   (inverting),
    .valid_o  (inverse_valid),
    .inverse_o(inverse)
  );

  mckeycutter_vector_ram u_ram_h (
    .clk_i,
    .wipe_i,
    .wipe_index_i,
    .read_i       (read),
    .read_first_i (gf_t'(state_q.first)),
    .read_data_o  (elements),
    .write_lanes_i(state_q.write_lanes),
    .write_first_i(state_q.write_first),
    .write_data_i (write_data_q)
  );

  mckeycutter_vector_ram u_ram_sortreduce (
    .clk_i,
    .wipe_i,
    .wipe_index_i,
    .read_i       (read || !run_i),
    .read_first_i (run_i ? gf_t'(state_q.first) : {pair_index_i, 1'b0}),
    .read_data_o  (indices),
    .write_lanes_i(lane_mask_t'(state_q.index_valid) << state_q.indexed[4:0]),
    .write_first_i(state_q.indexed),
    .write_data_i ({Lanes{index_q}})
  );

  mckeycutter_transposer #(.ArraySize(ArraySize)) u_transposer (
    .clk_i,
    .rst_ni,
    .clear_i,
    .wipe_i,
    .wide_i           (sizes.wide),
    .fill_i           (state_q.multiplying.valid),
    .fill_last_i      (state_q.multiplying.last),
    .fill_vector_i    (elements),
    .fill_lanes_i     (state_q.multiplying.lanes),
    .fill_first_lane_i(state_q.multiplying.first[4:0]),
    .emptied_o        (emptied),
    .row_valid_o,
    .row_ready_i,
    .row_data_o
  );

endmodule
