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
  output places_t      places_o
);

  function automatic place_t place_of(line_number_t line);
    return '{
      valid: 1'b0,
      row: row_of(line, lane_bits_i, row_bits_i),
      tag: tag_of(line, lane_bits_i, row_bits_i)
    };
  endfunction

  lane_t     first_lane;
  lane_set_t all_lanes, run;
  place_t    in_first_row, in_next_row;

  assign first_lane = lane_of(first_i, lane_bits_i);
  assign all_lanes  = ~('1 << (8'd1 << lane_bits_i));
  assign run        = ~('1 << lines_i) & all_lanes;
  assign lanes_o    = (run << first_lane | run >> ((8'd1 << lane_bits_i) - 8'(first_lane))) &
                      all_lanes;

  assign in_first_row = place_of(first_i);
  assign in_next_row  = place_of(first_i + (line_number_t'(1) << lane_bits_i));

  always_comb begin
    for (int lane = 0; lane < MaxLanes; lane++) begin
      places_o[lane]       = lane_t'(lane) < first_lane ? in_next_row : in_first_row;
      places_o[lane].valid = enable_i && lanes_o[lane];
    end
  end

endmodule
