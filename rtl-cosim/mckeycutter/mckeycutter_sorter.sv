// A merge sorter that moves a vector of four elements a cycle from one bank to the other, without
// a gap between groups or passes. An element's satellite is the place at which it was loaded.
module mckeycutter_sorter
  import mckeycutter_sorter_pkg::*;
#(
  parameter bit KeepsSatellites = 1'b1  // Without them, the banks are a word wide.
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        clear_i,
  input  logic        wipe_i,
  input  logic [11:0] wipe_index_i,

  input  logic        load_valid_i,
  input  logic [31:0] load_key_i,

  // start_i follows the last load. It orders each run of 2^run_bits_i keys, padded with all-ones.
  input  logic        start_i,
  input  logic [3:0]  run_bits_i,
  output logic        done_o,
  output logic        equal_o,  // Two keys of one run are equal, counting the padding.

  // Once done, an element shows in the cycle after its index.
  input  logic [12:0] index_i,
  output logic [31:0] key_o,
  output logic [12:0] satellite_o
);

  localparam int unsigned DroppedBits = KeepsSatellites ? 0 : $bits(satellite_o);
  typedef logic [$bits(element_t)-DroppedBits-1:0] stored_t;

  // Reading the emptier side keeps the two within 8 elements of each other. With six vectors
  // between them, each has 8 to 16, of which at most 4 are still on their way.
  localparam int unsigned Prefill = 6;
  // The couplers run up to three vectors into the next pass, and a vector can be read five cycles
  // after its pop. In a shorter pass they could overtake the writes.
  localparam int unsigned MinVectors = 32;

  typedef enum logic [2:0] {Loading, Filling, Merging, Draining, Done} state_e;

  typedef struct packed {
    pass_t    pass;  // A pass reads the bank pass[0], and writes the other.
    vectors_t position;
  } place_t;

  state_e            state_q;
  logic [13:0]       count_q;
  vectors_t          vectors_q;
  pass_t             passes_q;
  logic [2:0]        filled_q;
  logic signed [5:0] lead_q;  // Side A's elements less side B's.
  place_t            side_q[2], read_q, pop_q, write_q;
  logic              pushes_q, push_side_q, popped_q;
  logic [1:0]        lane_q;

  logic             reads, pops, side, writes, merger_equal, network_equal;
  logic [Lanes-1:0] takes_a;
  logic [11:0]      read_address, write_address;
  stored_t          read_data_q[Lanes];
  element_t         padded[Lanes], winners[Lanes], ordered[Lanes];

  function automatic stored_t stored(element_t element);
    return stored_t'(element >> DroppedBits);
  endfunction

  function automatic element_t restored(stored_t word);
    return element_t'(word) << DroppedBits;
  endfunction

  function automatic vectors_t padded_vectors(logic [13:0] count, logic [3:0] run_bits);
    logic [13:0] run_mask;
    vectors_t    vectors;
    run_mask = ~(14'h3fff << run_bits);
    vectors  = vectors_t'(((count + run_mask) & ~run_mask) >> 2);
    return vectors < vectors_t'(MinVectors) ? vectors_t'(MinVectors) : vectors;
  endfunction

  function automatic place_t next_place(place_t place, vectors_t vectors);
    if (place.position + 1'b1 == vectors) return '{place.pass + 1'b1, '0};
    return '{place.pass, place.position + 1'b1};
  endfunction

  // Side A reads the even groups, and side B the odd ones.
  function automatic place_t next_read(place_t place, logic odd, vectors_t vectors);
    vectors_t group, position;
    group    = group_of(place.pass);
    position = place.position + 1'b1;
    if ((position & (group - 1'b1)) == '0) position += group;
    if (position < vectors) return '{place.pass, position};
    return '{place.pass + 1'b1, odd ? group_of(place.pass + 1'b1) : '0};
  endfunction

  function automatic logic is_last(place_t place);
    return place.pass + 1'b1 == passes_q && place.position + 1'b1 == vectors_q;
  endfunction

  assign pops   = state_q == Merging;
  assign reads  = state_q == Filling || pops;
  assign side   = lead_q > 0;
  assign done_o = state_q == Done;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      state_q <= Loading;
      count_q <= '0;
      equal_o <= 1'b0;
    end else if (clear_i) begin
      state_q <= Loading;
      count_q <= '0;
      equal_o <= 1'b0;
    end else begin
      if (load_valid_i) count_q <= count_q + 1'b1;
      if (merger_equal || network_equal) equal_o <= 1'b1;
      unique case (state_q)
        Loading:  if (start_i) state_q <= Filling;
        Filling:  if (filled_q == 3'(Prefill - 1)) state_q <= Merging;
        Merging:  if (is_last(pop_q)) state_q <= Draining;
        Draining: if (is_last(write_q)) state_q <= Done;
        default:  ;
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    pushes_q <= reads;
    popped_q <= pops;
    lane_q   <= index_i[1:0];
    if (wipe_i) {read_q, push_side_q} <= '0;
    if (start_i || wipe_i) begin
      vectors_q <= padded_vectors(count_q, run_bits_i);
      passes_q  <= run_bits_i - 1'b1;
      filled_q  <= '0;
      lead_q    <= '0;
      side_q[0] <= '{'0, '0};
      side_q[1] <= '{'0, group_of('0)};
      pop_q     <= '0;
      write_q   <= '0;
    end else begin
      if (reads) begin
        side_q[side] <= next_read(side_q[side], side, vectors_q);
        read_q       <= side_q[side];
        push_side_q  <= side;
        filled_q     <= filled_q + 1'b1;
        lead_q       <= lead_q + (side ? -6'sd4 : 6'sd4)
                        + (pops ? 6'sd4 - 6'(2 * $countones(takes_a)) : 6'sd0);
      end
      if (pops) pop_q <= next_place(pop_q, vectors_q);
      if (writes) write_q <= next_place(write_q, vectors_q);
    end
  end

  assign read_address  = done_o ? {passes_q[0], index_i[12:2]}
                                : {side_q[side].pass[0], side_q[side].position[10:0]};
  assign write_address = wipe_i       ? wipe_index_i
                       : load_valid_i ? {1'b0, count_q[12:2]}
                                      : {!write_q.pass[0], write_q.position[10:0]};

  for (genvar lane = 0; lane < Lanes; lane++) begin : gen_lanes
    stored_t banks_q[2*BankVectors];
    logic    is_padding;

    always_ff @(posedge clk_i) begin
      if (load_valid_i ? count_q[1:0] == 2'(lane) : writes || wipe_i) begin
        banks_q[write_address] <=
            stored(load_valid_i ? {load_key_i, count_q[12:0]} : ordered[lane]);
      end
      if (reads || done_o || wipe_i) read_data_q[lane] <= banks_q[read_address];
    end

    assign is_padding   = read_q.pass == '0 && {read_q.position, 2'(lane)} >= count_q;
    assign padded[lane] = is_padding ? '1 : restored(read_data_q[lane]);
  end

  assign {key_o, satellite_o} = restored(read_data_q[lane_q]);

  mckeycutter_sorter_merger u_merger (
    .clk_i,
    .clear_i      (start_i || wipe_i),
    .wipe_i,
    .push_i       (pushes_q),
    .push_side_i  (push_side_q),
    .push_vector_i(padded),
    .pop_i        (pops),
    .pass_i       (pop_q.pass),
    .position_i   (pop_q.position),
    .takes_a_o    (takes_a),
    .equal_o      (merger_equal),
    .vector_o     (winners)
  );

  mckeycutter_sorter_network u_network (
    .clk_i,
    .rst_ni,
    .clear_i,
    .wipe_i,
    .valid_i (popped_q && state_q != Loading),
    .vector_i(winners),
    .valid_o (writes),
    .vector_o(ordered),
    .equal_o (network_equal)
  );

`ifndef SYNTHESIS
  CouplersBalanced_A: assert property (@(posedge clk_i) pops |-> lead_q >= -8 && lead_q <= 8)
    else $error("one of the sorter's couplers runs dry");
`endif

endmodule
