// The lines, as a synchronous-read memory in each lane. A word port serves the core and refills;
// whole lines go to the victim buffer and the sense latches, and come from the bit lines.
module cache_data_array
  import cache_pkg::*;
(
  input  logic        clk_i,
  input  logic        clk_compute_i,

  input  slot_t       word_slot_i,
  input  word_index_t word_index_i,
  input  logic        word_read_i,
  input  logic [3:0]  word_write_i,
  input  logic [31:0] word_i,
  output logic [31:0] word_o,

  // The buffer lets a refill overwrite a line that is still leaving. Loads wait for transfers, so
  // they use the same port and buffer.
  input  logic        victim_read_i,
  input  slot_t       read_slot_i,
  output line_t       victim_o,

  input  logic        sense_i,
  input  places_t     x_places_i,
  input  places_t     y_places_i,
  output lines_t      x_o,
  output lines_t      y_o,

  input  logic        operate_i,
  input  places_t     z_places_i,
  input  lines_t      z_i
);

  line_t       lines_q[MaxRows*MaxLanes];  // The index is the line's slot.
  word_index_t word_index_q;

  always_ff @(posedge clk_i) begin
    if (word_read_i) word_index_q <= word_index_i;
    if (word_read_i || victim_read_i) victim_o <= lines_q[read_slot_i];
  end

  assign word_o = victim_o[32*word_index_q+:32];

  always_ff @(posedge clk_compute_i) begin
    if (sense_i) begin
      for (int lane = 0; lane < MaxLanes; lane++) begin
        if (x_places_i[lane].valid) x_o[lane] <= lines_q[{x_places_i[lane].row, lane_t'(lane)}];
        if (y_places_i[lane].valid) y_o[lane] <= lines_q[{y_places_i[lane].row, lane_t'(lane)}];
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (operate_i) begin
      for (int lane = 0; lane < MaxLanes; lane++) begin
        if (z_places_i[lane].valid) lines_q[{z_places_i[lane].row, lane_t'(lane)}] <= z_i[lane];
      end
    end else begin
      for (int i = 0; i < 4; i++) begin
        if (word_write_i[i]) begin
          lines_q[word_slot_i][{word_index_i, 2'(i), 3'd0}+:8] <= word_i[8*i+:8];
        end
      end
    end
  end

endmodule
