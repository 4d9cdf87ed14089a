// Unrolls an instruction into the steps of docs/reference/blocks/cache.md: chunks, in each the
// rounds of a product, and in each of those the planes.
module cache_sequencer
  import cache_pkg::*;
(
  input  logic          clk_i,
  input  logic [2:0]    lane_bits_i,

  input  logic          start_i,
  input  kind_e         kind_i,
  input  operation_e    operation_i,
  input  line_number_t  a_i,
  input  line_number_t  b_i,
  input  line_number_t  d_i,
  input  count_t        lines_i,
  input  count_t        stride_i,
  input  array_format_t format_i,

  input  logic          advance_i,
  output step_t         step_o,
  output logic          last_o
);

  typedef enum logic [1:0] {
    PhaseReduce,  // ba.gfmul folds the bit that its shift pushed out.
    PhaseLoad,    // The predicate latches or the transpose unit are filled.
    PhaseMain
  } phase_e;

  count_t done_d, done_q;  // How many lines the earlier chunks have covered.
  plane_t round_d, round_q;
  plane_t k_d, k_q;
  phase_e phase_d, phase_q, phase;

  logic   product, transposes;
  plane_t top, j, last_number_line;
  count_t chunk, left;

  assign product          = kind_i inside {KindMul, KindGfMul};
  assign transposes       = kind_i inside {KindToPlanes, KindFromPlanes};
  assign phase            = product || transposes ? phase_q : PhaseMain;
  assign top              = format_i.top_plane;
  assign j                = kind_i == KindGfMul ? top - round_q : round_q;
  assign last_number_line = ~('1 << number_bits(top));
  assign chunk            = transposes ? 8'd1 : 8'd1 << lane_bits_i;
  assign left             = lines_i - done_q;

  function automatic line_number_t plane(line_number_t base, plane_t k);
    return base + line_number_t'(k) * line_number_t'(stride_i) + line_number_t'(done_q);
  endfunction

  function automatic line_number_t number_line(line_number_t base);
    return base + (line_number_t'(done_q) << number_bits(top)) + line_number_t'(k_q);
  endfunction

  // ba.gfmul multiplies by z by renaming the planes of d, so that nothing moves.
  function automatic line_number_t rotated_plane(plane_t k);
    return plane(d_i, k > top - j ? k + j - top - 1'b1 : k + j);
  endfunction

  // The lowest term of the polynomial above `k` and below m, or zero.
  function automatic plane_t term_after(plane_t k);
    term_after = '0;
    for (int i = 31; i > 0; i--) begin
      if (format_i.polynomial[i] && plane_t'(i) > k && i <= int'(top)) term_after = plane_t'(i);
    end
  endfunction

  always_comb begin
    step_o = '{
      operation: operation_i,
      reads_x: 1'b1,
      reads_y: 1'b1,
      writes_z: 1'b1,
      x: plane(a_i, k_q),
      y: plane(b_i, k_q),
      z: plane(d_i, k_q),
      lines: left < chunk ? left : chunk,
      carries: k_q != round_q,
      index: k_q
    };

    if (transposes) begin
      step_o.reads_x  = phase == PhaseLoad;
      step_o.reads_y  = 1'b0;
      step_o.writes_z = phase != PhaseLoad;
      step_o.operation = phase == PhaseLoad ? OpGather : OpScatter;
      if (kind_i == KindToPlanes) step_o.x = number_line(a_i);
      else step_o.z = number_line(d_i);
    end else if (phase == PhaseLoad) begin
      step_o.operation = OpPredicate;
      step_o.x         = plane(b_i, j);
      step_o.reads_y   = 1'b0;
      step_o.writes_z  = 1'b0;
    end else if (product) begin
      step_o.operation = kind_i == KindMul ? OpAddIf : OpXorIf;
      if (kind_i == KindMul) step_o.x = plane(a_i, k_q - j);
      else step_o.z = rotated_plane(k_q);
      step_o.y       = step_o.z;
      step_o.reads_y = round_q != '0;
      if (phase == PhaseReduce) begin
        step_o.operation = OpXor;
        step_o.x         = rotated_plane('0);
      end
    end else if (kind_i == KindAdd) begin
      step_o.operation = OpAdd;
    end else begin
      step_o.reads_x  = !(operation_i inside {OpZeros, OpOnes});
      step_o.reads_y  = operation_i inside {OpAnd, OpOr, OpXor, OpCompare};
      step_o.writes_z = operation_i != OpCompare;
    end
  end

  plane_t last_k;

  always_comb begin
    unique case (kind_i)
      KindLines:      last_k = '0;
      KindToPlanes:   last_k = phase == PhaseLoad ? last_number_line : top;
      KindFromPlanes: last_k = phase == PhaseLoad ? top : last_number_line;
      default:        last_k = phase == PhaseLoad ? '0 : top;
    endcase
  end

  always_comb begin
    done_d  = done_q;
    round_d = round_q;
    phase_d = phase_q;
    k_d     = '0;
    last_o  = 1'b0;

    if (phase == PhaseReduce) begin
      k_d = term_after(k_q);
      if (k_d == '0) phase_d = PhaseLoad;
    end else if (k_q != last_k) begin
      k_d = k_q + 1'b1;
    end else if (phase == PhaseLoad) begin
      phase_d = PhaseMain;
      if (kind_i == KindMul) k_d = j;
    end else if (product && round_q != top) begin
      round_d = round_q + 1'b1;
      if (kind_i == KindGfMul) k_d = term_after('0);
      phase_d = k_d != '0 ? PhaseReduce : PhaseLoad;
    end else begin
      done_d  = done_q + chunk;
      round_d = '0;
      phase_d = PhaseLoad;
      last_o  = left <= chunk;
    end
  end

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      done_q  <= '0;
      round_q <= '0;
      k_q     <= '0;
      phase_q <= PhaseLoad;
    end else if (advance_i) begin
      done_q  <= done_d;
      round_q <= round_d;
      k_q     <= k_d;
      phase_q <= phase_d;
    end
  end

endmodule
