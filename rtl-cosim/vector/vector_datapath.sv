// Runs a computation: in each step it reads up to three registers and v0, and writes one.
module vector_datapath
  import cvxif_pkg::*;
  import vector_pkg::*;
(
  input  logic         clk_i,
  input  logic         rst_ni,

  input  logic         enable_i,
  input  logic         result_ready_i,
  input  instruction_t instruction_i,
  input  word_t        scalar_i,
  input  count_t       vlmax_i,
  output logic         done_o,
  output word_t        result_o,

  output register_t    vs1_o,
  output register_t    vs2_o,
  output register_t    vd_o,
  input  row_t         vs1_i,
  input  row_t         vs2_i,
  input  row_t         vd_i,
  input  row_t         v0_i,
  output flags_t       write_bytes_o,
  output row_t         write_data_o
);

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
  assign unused_fields = ^{instruction_i.strided, vd.is_signed};

  step_t      step;
  logic [6:0] first;
  flags_t     v0_flags, active;
  logic       closing, advance;

  vector_sequencer u_sequencer (
    .clk_i,
    .rst_ni,
    .enable_i,
    .result_ready_i,
    .unit_i   (unit),
    .width_i  (width),
    .length_i (instruction_i.length),
    .masked_i (instruction_i.masked),
    .v0_i,
    .step_o   (step),
    .first_o  (first),
    .v0_o     (v0_flags),
    .active_o (active),
    .closing_o(closing),
    .done_o,
    .advance_o(advance)
  );

  //////////////
  // Operands //
  //////////////

  // A register of a narrower operand lasts for two or four steps.
  function automatic register_t current(kind_e kind, register_t base, width_t own_width);
    return kind == KindGroup ? base + (register_t'(step) >> (width - own_width)) : base;
  endfunction

  register_t slide_source;

  always_comb begin
    {vd_o, vs2_o, vs1_o} = '0;
    if (enable_i) begin
      vd_o  = current(vd.kind, vd.base, vd.width);
      vs2_o = current(vs2.kind, vs2.base, vs2.width);
      vs1_o = current(vs1.kind, vs1.base, vs1.width);
      if (unit == UnitSlider) begin
        vs2_o = vs2.base + slide_source;
        vs1_o = vs2_o + 1'b1;
      end
    end
  end

  row_t a, wide_vs1;

  vector_widener u_widen_vs2 (
    .enable_i,
    .row_i   (vs2_i),
    .from_i  (vs2.width),
    .to_i    (width),
    .signed_i(vs2.is_signed),
    .step_i  (step[1:0]),
    .row_o   (a)
  );

  vector_widener u_widen_vs1 (
    .enable_i,
    .row_i   (vs1_i),
    .from_i  (vs1.width),
    .to_i    (width),
    .signed_i(vs1.is_signed),
    .step_i  (step[1:0]),
    .row_o   (wide_vs1)
  );

  logic   lanes_work;
  row_t   b;
  flags_t choices;

  assign lanes_work = enable_i && unit == UnitLanes;

  always_comb begin
    b       = wide_vs1;
    choices = '0;
    if (lanes_work) begin
      if (vs1.kind == KindNone) begin
        b = {Lanes{splat(extend(scalar_i, vs1.width, vs1.is_signed), width)}};
      end
      choices = instruction_i.reads_v0 ? v0_flags : {RowBytes{operation == OpMerge}};
    end
  end

  ///////////
  // Units //
  ///////////

  row_t                  lane_results;
  logic [Lanes-1:0][3:0] flags_by_lane;
  flags_t                lane_flags;

  for (genvar i = 0; i < Lanes; i++) begin : gen_lanes
    vector_lane u_lane (
      .enable_i   (lanes_work),
      .operation_i(operation),
      .width_i    (width),
      .a_signed_i (vs2.is_signed),
      .b_signed_i (vs1.is_signed),
      .a_i        (a[i]),
      .b_i        (b[i]),
      .d_i        (vd_i[i]),
      .choices_i  (4'(choices >> (4 * i >> width))),
      .result_o   (lane_results[i]),
      .flags_o    (flags_by_lane[i])
    );
  end

  always_comb begin
    lane_flags = '0;
    if (lanes_work && vd.kind == KindMask) begin
      for (int i = 0; i < Lanes; i++) lane_flags |= flags_t'(flags_by_lane[i]) << (4 * i >> width);
    end
  end

  row_t   slid, indices, mask;
  flags_t kept;
  word_t  reduced, mask_scalar;

  vector_slider u_slider (
    .enable_i   (enable_i && unit == UnitSlider),
    .operation_i(operation),
    .width_i    (width),
    .vl_i       (instruction_i.length),
    .vlmax_i,
    .scalar_i,
    .step_i     (step),
    .source_o   (slide_source),
    .low_i      (vs2_i),
    .high_i     (vs1_i),
    .result_o   (slid),
    .kept_o     (kept)
  );

  vector_indexer u_indexer (
    .clk_i,
    .enable_i    (enable_i && unit == UnitIndexer),
    .advance_i   (advance),
    .counts_all_i(operation == OpId),
    .width_i     (width),
    .first_i     (first),
    .active_i    (active),
    .source_i    (vs2_i),
    .result_o    (indices)
  );

  vector_reducer u_reducer (
    .clk_i,
    .enable_i   (enable_i && unit == UnitReducer),
    .first_i    (step == '0),
    .closing_i  (closing),
    .operation_i(operation),
    .width_i    (width),
    .signed_i   (vs2.is_signed),
    .active_i   (active),
    .elements_i (a),
    .initial_i  (vs1_i[0]),
    .result_o   (reduced)
  );

  vector_mask_unit u_masks (
    .enable_i   (enable_i && unit == UnitMasks),
    .operation_i(operation),
    .vl_i       (instruction_i.length),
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

  vector_write_back u_write_back (
    .enable_i    (enable_i && (unit != UnitReducer || closing)),
    .unit_i      (unit),
    .kind_i      (vd.kind),
    .width_i     (vd.width),
    .narrows_i   (vd.width != width),
    .odd_step_i  (step[0]),
    .first_i     (first),
    .active_i    (active),
    .vd_i,
    .lanes_i     (lane_results),
    .lane_flags_i(lane_flags),
    .slid_i      (slid),
    .kept_i      (kept),
    .indices_i   (indices),
    .reduced_i   (reduced),
    .mask_i      (mask),
    .bytes_o     (bytes),
    .data_o      (write_data_o)
  );

  assign write_bytes_o = advance ? bytes : '0;

  always_comb begin
    result_o = mask_scalar;
    if (unit == UnitScalar) result_o = extend(vs2_i[0], width, 1'b1);
  end

endmodule
