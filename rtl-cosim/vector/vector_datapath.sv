// Runs a computation: in each step it reads v0 and up to three rows, and writes one.
module vector_datapath
  import cvxif_pkg::*;
  import vector_pkg::*;
#(
  parameter  int unsigned Vlen     = 128,
  parameter  int unsigned Lanes    = 4,
  localparam int unsigned RowBytes = 4 * Lanes
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,

  input  logic                   enable_i,
  input  logic                   result_ready_i,
  input  instruction_t           instruction_i,
  input  word_t                  scalar_i,
  input  count_t                 vlmax_i,
  input  rounding_e              rounding_i,
  output logic                   done_o,
  output word_t                  result_o,
  output logic                   clipped_o,  // An active element saturates.

  output place_t                 vs1_o,
  output place_t                 vs2_o,
  output place_t                 vd_o,
  input  logic [Lanes-1:0][31:0] vs1_i,
  input  logic [Lanes-1:0][31:0] vs2_i,
  input  logic [Lanes-1:0][31:0] vd_i,
  input  logic [Vlen-1:0]        v0_i,
  output logic [RowBytes-1:0]    write_bytes_o,
  output logic [Lanes-1:0][31:0] write_data_o
);

  typedef logic [Lanes-1:0][31:0] row_t;
  // One bit for each element of a step, or for each byte of a row.
  typedef logic [RowBytes-1:0] flags_t;

  unit_e      unit;
  operation_e operation;
  operand_t   vd, vs2, vs1;
  width_t     width;

  assign unit      = instruction_i.unit;
  assign operation = instruction_i.operation;
  assign vd        = instruction_i.vd;
  assign vs2       = instruction_i.vs2;
  assign vs1       = instruction_i.vs1;
  assign width     = instruction_i.width;

  logic unused_fields;
  assign unused_fields =
      ^{instruction_i.strided, instruction_i.last_field, instruction_i.field_size, vd.is_signed};

  count_t first, count, prestart;
  flags_t v0_flags, active;
  logic   first_bit, last_bit, closing, advance;

  vector_sequencer #(.Vlen(Vlen), .Lanes(Lanes)) u_sequencer (
    .clk_i,
    .rst_ni,
    .enable_i,
    .result_ready_i,
    .unit_i     (unit),
    .width_i    (width),
    .start_i    (instruction_i.start),
    .length_i   (instruction_i.length),
    .masked_i   (instruction_i.masked),
    .v0_i,
    .first_o    (first),
    .count_o    (count),
    .prestart_o (prestart),
    .v0_o       (v0_flags),
    .active_o   (active),
    .first_bit_o(first_bit),
    .last_bit_o (last_bit),
    .closing_o  (closing),
    .done_o,
    .advance_o  (advance)
  );

  //////////////
  // Operands //
  //////////////

  // Where the step's first element lies in an operand.
  function automatic offset_t current(kind_e kind, width_t own_width);
    unique case (kind)
      KindGroup: return offset_of(first, own_width);
      KindMask:  return offset_t'(first) >> 3;
      default:   return '0;
    endcase
  endfunction

  // The bits of a mask's row, from the step's first element on.
  function automatic flags_t flags_of(logic [7:0][RowBytes-1:0] row);
    return row[3'(32'(first)/RowBytes)] >> 32'(first) % RowBytes;
  endfunction

  offset_t slide_source, permute_source, permute_target;

  // A slide reads the row after vs2's through the port of vs1.
  always_comb begin
    vs1_o = '0;
    if (enable_i) begin
      if (unit == UnitSlider) vs1_o = '{vs2.base, slide_source + offset_t'(RowBytes)};
      else vs1_o = '{vs1.base, current(vs1.kind, vs1.width)};
    end
  end

  always_comb begin
    {vs2_o, vd_o} = '0;
    if (enable_i) begin
      vs2_o = '{vs2.base, current(vs2.kind, vs2.width)};
      vd_o  = '{vd.base, current(vd.kind, vd.width)};
      if (unit == UnitSlider) vs2_o.offset = slide_source;
      if (unit == UnitPermuter) {vs2_o.offset, vd_o.offset} = {permute_source, permute_target};
    end
  end

  row_t a, wide_vs1;

  vector_widener #(.Lanes(Lanes)) u_widen_vs2 (
    .enable_i,
    .row_i   (vs2_i),
    .from_i  (vs2.width),
    .to_i    (width),
    .signed_i(vs2.is_signed),
    .offset_i(vs2_o.offset),
    .row_o   (a)
  );

  vector_widener #(.Lanes(Lanes)) u_widen_vs1 (
    .enable_i,
    .row_i   (vs1_i),
    .from_i  (vs1.width),
    .to_i    (width),
    .signed_i(vs1.is_signed),
    .offset_i(vs1_o.offset),
    .row_o   (wide_vs1)
  );

  row_t   b;
  flags_t choices;
  flags_t selected;  // The active elements, but only those that the mask of viota or vcompress has.

  always_comb begin
    b        = wide_vs1;
    choices  = '0;
    selected = active;
    if (enable_i) begin
      if (vs1.kind == KindNone) begin
        b = {Lanes{splat(extend(scalar_i, vs1.width, vs1.is_signed), width)}};
      end
      choices = instruction_i.reads_v0 ? v0_flags : {RowBytes{operation == OpMerge}};
      if (operation == OpIota) selected &= flags_of(vs2_i);
      if (operation == OpCompress) selected &= flags_of(vs1_i);
    end
  end

  ///////////
  // Units //
  ///////////

  row_t   lane_results, divided, slid, indices, mask;
  flags_t lane_flags, kept;
  word_t  permuted, reduced, mask_scalar;

  vector_lanes #(.Lanes(Lanes)) u_lanes (
    .enable_i    (enable_i && unit == UnitLanes),
    .operation_i (operation),
    .width_i     (width),
    .a_signed_i  (vs2.is_signed),
    .b_signed_i  (vs1.is_signed),
    .rounds_i    (instruction_i.rounds),
    .rounding_i,
    .clips_i     (instruction_i.clips),
    .clip_width_i(vd.width),
    .a_i         (a),
    .b_i         (b),
    .d_i         (vd_i),
    .choices_i   (choices),
    .result_o    (lane_results),
    .flags_o     (lane_flags)
  );

  vector_divider #(.Lanes(Lanes)) u_divider (
    .clk_i,
    .enable_i   (enable_i && unit == UnitDivider),
    .first_bit_i(first_bit),
    .last_bit_i (last_bit),
    .remainder_i(operation == OpRem),
    .width_i    (width),
    .signed_i   (vs2.is_signed),
    .dividends_i(vs2_i),
    .divisors_i (b),
    .result_o   (divided)
  );

  vector_slider #(.Vlen(Vlen), .Lanes(Lanes)) u_slider (
    .enable_i   (enable_i && unit == UnitSlider),
    .operation_i(operation),
    .width_i    (width),
    .vl_i       (instruction_i.length),
    .vlmax_i,
    .scalar_i,
    .first_i    (first),
    .source_o   (slide_source),
    .low_i      (vs2_i),
    .high_i     (vs1_i),
    .result_o   (slid),
    .kept_o     (kept)
  );

  vector_permuter #(.Lanes(Lanes)) u_permuter (
    .clk_i,
    .enable_i     (enable_i && unit == UnitPermuter),
    .advance_i    (advance),
    .compresses_i (operation == OpCompress),
    .width_i      (width),
    .vlmax_i,
    .element_i    (first),
    .by_scalar_i  (vs1.kind == KindNone),
    .scalar_i,
    .index_width_i(vs1.width),
    .vs1_i,
    .selected_i   (selected[0]),
    .source_o     (permute_source),
    .vs2_i,
    .target_o     (permute_target),
    .result_o     (permuted)
  );

  vector_indexer #(.Lanes(Lanes)) u_indexer (
    .clk_i,
    .enable_i    (enable_i && unit == UnitIndexer),
    .advance_i   (advance),
    .counts_all_i(operation == OpId),
    .width_i     (width),
    .first_i     (first),
    .counted_i   (selected),
    .result_o    (indices)
  );

  vector_reducer #(.Lanes(Lanes)) u_reducer (
    .clk_i,
    .enable_i   (enable_i && unit == UnitReducer),
    .first_i    (first == '0),
    .closing_i  (closing),
    .operation_i(operation),
    .width_i    (width),
    .signed_i   (vs2.is_signed),
    .active_i   (active),
    .elements_i (a),
    .initial_i  (vs1_i[0]),
    .result_o   (reduced)
  );

  vector_mask_unit #(.Vlen(Vlen), .Lanes(Lanes)) u_masks (
    .clk_i,
    .enable_i   (enable_i && unit == UnitMasks),
    .advance_i  (advance),
    .operation_i(operation),
    .first_i    (first),
    .count_i    (count),
    .prestart_i (prestart),
    .masked_i   (instruction_i.masked),
    .v0_i,
    .vs2_i,
    .vs1_i,
    .vd_i,
    .result_o   (mask),
    .scalar_o   (mask_scalar)
  );

  /////////////
  // Results //
  /////////////

  flags_t bytes;

  vector_write_back #(.Lanes(Lanes)) u_write_back (
    .enable_i    (enable_i && (unit != UnitReducer || closing)),
    .unit_i      (unit),
    .kind_i      (vd.kind),
    .width_i     (vd.width),
    .narrows_i   (vd.width != width),
    .first_i     (first),
    .offset_i    (vd_o.offset),
    .active_i    (unit == UnitPermuter ? selected : active),
    .vd_i,
    .lanes_i     (lane_results),
    .lane_flags_i(lane_flags),
    .divided_i   (divided),
    .slid_i      (slid),
    .kept_i      (kept),
    .permuted_i  (permuted),
    .indices_i   (indices),
    .reduced_i   (reduced),
    .mask_i      (mask),
    .bytes_o     (bytes),
    .data_o      (write_data_o)
  );

  assign write_bytes_o = advance ? bytes : '0;
  assign clipped_o     = instruction_i.clips && (lane_flags & active) != '0;

  always_comb begin
    result_o = mask_scalar;
    if (unit == UnitScalar) result_o = extend(vs2_i[0], width, 1'b1);
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (write_bytes_o != '0 && vd.kind == KindGroup) begin
      WritesInGroup_A: assert (vd_o.offset < offset_of(instruction_i.length, vd.width))
        else $error("a step writes to the tail");
    end
  end
`endif

endmodule
