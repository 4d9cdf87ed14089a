// Executes one instruction, beat by beat. Its clock stands still except at the start and in the two
// cycles of a beat, so loads, stores and line transfers leave all of it quiet.
module cache_compute_unit
  import cache_pkg::*;
(
  input  logic         clk_i,
  input  geometry_t    geometry_i,

  input  logic         start_i,
  input  instruction_t instruction_i,
  output instruction_t instruction_o,

  output places_t      x_places_o,
  output places_t      y_places_o,
  output places_t      z_places_o,

  input  logic         sense_i,
  input  lines_t       x_i,
  input  lines_t       y_i,

  input  logic         operate_i,
  output lines_t       z_o,
  output logic         last_beat_o,
  // These two flags gather over the instruction's beats. A beat counts from its operate cycle on.
  output logic         differs_o,
  output logic         was_slow_o
);

  instruction_t instruction_q;
  step_t        step, beat;
  logic         last_step, ends_step, slow, computes;

  assign instruction_o = instruction_q;
  assign last_beat_o   = last_step && ends_step;

  cache_sequencer u_sequencer (
    .clk_i,
    .lane_bits_i(geometry_i.lane_bits),
    .start_i,
    .kind_i     (instruction_q.kind),
    .operation_i(instruction_q.operation),
    .a_i        (instruction_q.a),
    .b_i        (instruction_q.b),
    .d_i        (instruction_q.d),
    .lines_i    (instruction_q.lines),
    .stride_i   (instruction_q.stride),
    .format_i   (instruction_q.format),
    .advance_i  (operate_i && ends_step),
    .step_o     (step),
    .last_o     (last_step)
  );

  cache_slow_path u_slow_path (
    .clk_i,
    .lane_bits_i       (geometry_i.lane_bits),
    .row_bits_i        (geometry_i.row_bits),
    .start_i,
    .shares_bit_lines_i(instruction_q.shares_bit_lines),
    .step_i            (step),
    .advance_i         (operate_i),
    .beat_o            (beat),
    .slow_o            (slow),
    .computes_o        (computes),
    .ends_step_o       (ends_step)
  );

  lane_set_t unused_x_lanes, unused_y_lanes, z_lanes;

  cache_row_decoder u_x_rows (
    .lane_bits_i(geometry_i.lane_bits),
    .row_bits_i (geometry_i.row_bits),
    .enable_i   (beat.reads_x),
    .first_i    (beat.x),
    .lines_i    (beat.lines),
    .lanes_o    (unused_x_lanes),
    .places_o   (x_places_o)
  );

  cache_row_decoder u_y_rows (
    .lane_bits_i(geometry_i.lane_bits),
    .row_bits_i (geometry_i.row_bits),
    .enable_i   (beat.reads_y),
    .first_i    (beat.y),
    .lines_i    (beat.lines),
    .lanes_o    (unused_y_lanes),
    .places_o   (y_places_o)
  );

  cache_row_decoder u_z_rows (
    .lane_bits_i(geometry_i.lane_bits),
    .row_bits_i (geometry_i.row_bits),
    .enable_i   (beat.writes_z),
    .first_i    (beat.z),
    .lines_i    (beat.lines),
    .lanes_o    (z_lanes),
    .places_o   (z_places_o)
  );

  line_t x_bus, y_bus, transposed;
  logic  scatters, beat_differs;
  // It equals operate_i, but is on this clock, so that the bit lines move only with this clock.
  logic  sensed_q;

  assign scatters = beat.operation == OpScatter;
  assign x_bus    = scatters ? transposed : x_i[lane_of(beat.x, geometry_i.lane_bits)];
  assign y_bus    = y_i[lane_of(beat.y, geometry_i.lane_bits)];

  cache_transposer u_transposer (
    .clk_i,
    .offset_bits_i(geometry_i.offset_bits),
    .top_plane_i  (instruction_q.format.top_plane),
    .to_planes_i  (instruction_q.kind == KindToPlanes),
    .index_i      (beat.index),
    .write_i      (operate_i && beat.operation == OpGather),
    .line_i       (x_bus),
    .read_i       (sense_i && scatters),
    .line_o       (transposed)
  );

  cache_bit_lines u_bit_lines (
    .clk_i,
    .offset_bits_i(geometry_i.offset_bits),
    .operation_i  (beat.operation),
    .uses_y_i     (step.reads_y),
    .carries_i    (beat.carries),
    .lanes_i      (sensed_q && computes ? z_lanes : '0),
    .x_i,
    .y_i,
    .use_buses_i  (slow || scatters),
    .x_bus_i      (x_bus),
    .y_bus_i      (y_bus),
    .latch_i      (operate_i),
    .z_o,
    .differs_o    (beat_differs)
  );

  logic differs_q, was_slow_q;

  assign differs_o  = differs_q || (operate_i && beat_differs);
  assign was_slow_o = was_slow_q || (operate_i && slow);

  always_ff @(posedge clk_i) begin
    if (start_i) instruction_q <= instruction_i;
    sensed_q   <= sense_i;
    differs_q  <= differs_o && !start_i;
    was_slow_q <= was_slow_o && !start_i;
  end

endmodule
