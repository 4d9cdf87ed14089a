// Spreads a run of lines over the lanes. It may start in any lane and wrap into the next row.
module cache_row_decoder
  import cache_pkg::*;
(
  input  logic [2:0]   lane_bits_i,
  input  logic [3:0]   row_bits_i,
  input  logic         enable_i,
  input  line_number_t first_i,
  input  count_t       lines_i,

  output lane_set_t    lanes_o,  // The lanes that the run covers, even while enable_i is low.
  output place_t       places_o[MaxLanes]
);

  always_comb begin
    for (int lane = 0; lane < MaxLanes; lane++) begin : each_lane
      automatic lane_t distance = lane_of(line_number_t'(lane) - first_i, lane_bits_i);
      automatic line_number_t line = first_i + line_number_t'(distance);
      automatic slot_t slot = slot_of(line, lane_bits_i, row_bits_i);
      lanes_o[lane] = slot.lane == lane_t'(lane) && count_t'(distance) < lines_i;
      places_o[lane] = '{
        valid: enable_i && lanes_o[lane],
        row: slot.row,
        tag: tag_of(line, lane_bits_i, row_bits_i)
      };
    end
  end

endmodule
