// The tags, and the search for a line that holds up the current user. All lanes are read at once
// and within the cycle, which is what makes a hit free.
module cache_tag_array
  import cache_pkg::*;
(
  input  logic    clk_i,

  // An access is looked up only on its own, and dirty lines come before a beat.
  input  logic    look_up_access_i,
  input  slot_t   access_slot_i,
  input  tag_t    access_tag_i,
  input  logic    look_up_beat_i,
  input  places_t x_places_i,
  input  places_t y_places_i,
  input  places_t z_places_i,
  input  logic    look_up_dirty_i,
  input  row_t    walk_row_i,

  output miss_t   miss_o,
  output entry_t  victim_o,

  input  logic    clear_row_i,
  input  logic    operate_i,
  // Writes entry_i to the slot in miss_o. On a hit, that is the slot of the access.
  input  logic    write_i,
  input  entry_t  entry_i
);

  entry_t entries_q[MaxRows*MaxLanes];  // The index is the line's slot.

  function automatic logic holds(row_t row, lane_t lane, tag_t tag);
    return entries_q[{row, lane}].valid && entries_q[{row, lane}].tag == tag;
  endfunction

  function automatic logic absent(place_t place, lane_t lane);
    return place.valid && !holds(place.row, lane, place.tag);
  endfunction

  function automatic miss_t miss_at(row_t row, lane_t lane, tag_t tag, logic fetch);
    return '{valid: 1'b1, fetch: fetch, slot: '{row: row, lane: lane}, tag: tag};
  endfunction

  // This search follows only registers, so a simulator makes it once in a cycle.
  miss_t beat_miss;

  always_comb begin
    beat_miss = '0;
    if (look_up_beat_i) begin
      for (int i = MaxLanes - 1; i >= 0; i--) begin
        if (x_places_i[i].valid || y_places_i[i].valid || z_places_i[i].valid) begin
          // Reads come first, because a line that is both read and written needs its refill.
          if (absent(x_places_i[i], lane_t'(i))) begin
            beat_miss = miss_at(x_places_i[i].row, lane_t'(i), x_places_i[i].tag, 1'b1);
          end else if (absent(y_places_i[i], lane_t'(i))) begin
            beat_miss = miss_at(y_places_i[i].row, lane_t'(i), y_places_i[i].tag, 1'b1);
          end else if (absent(z_places_i[i], lane_t'(i)) &&
                       entries_q[{z_places_i[i].row, lane_t'(i)}].dirty) begin
            beat_miss = miss_at(z_places_i[i].row, lane_t'(i), z_places_i[i].tag, 1'b0);
          end
        end
      end
    end
  end

  always_comb begin
    miss_o = miss_at(access_slot_i.row, access_slot_i.lane, access_tag_i, 1'b1);
    miss_o.valid = look_up_access_i && !holds(access_slot_i.row, access_slot_i.lane, access_tag_i);
    if (look_up_dirty_i) begin
      for (int i = MaxLanes - 1; i >= 0; i--) begin
        if (entries_q[{walk_row_i, lane_t'(i)}].dirty) begin
          miss_o = miss_at(walk_row_i, lane_t'(i), '0, 1'b0);
        end
      end
    end else if (beat_miss.valid) begin
      miss_o = beat_miss;
    end
  end

  assign victim_o = entries_q[miss_o.slot];

  always_ff @(posedge clk_i) begin
    if (clear_row_i || operate_i) begin
      for (int i = 0; i < MaxLanes; i++) begin
        if (clear_row_i || z_places_i[i].valid) begin
          entries_q[{clear_row_i ? walk_row_i : z_places_i[i].row, lane_t'(i)}] <=
              clear_row_i ? '0 : entry_t'{tag: z_places_i[i].tag, dirty: 1'b1, valid: 1'b1};
        end
      end
    end else if (write_i) begin
      entries_q[miss_o.slot] <= entry_i;
    end
  end

endmodule
