// Counts a computation's steps, and says which elements each one has.
module vector_sequencer
  import vector_pkg::*;
#(
  parameter  int unsigned Vlen     = 128,
  parameter  int unsigned Lanes    = 4,
  localparam int unsigned RowBytes = 4 * Lanes
) (
  input  logic                clk_i,
  input  logic                rst_ni,

  input  logic                enable_i,
  input  logic                result_ready_i,
  input  unit_e               unit_i,
  input  width_t              width_i,
  input  count_t              start_i,
  input  count_t              length_i,
  input  logic                masked_i,
  input  logic [Vlen-1:0]     v0_i,

  output count_t              first_o,     // The number of the step's first element.
  output count_t              count_o,     // How many of its elements lie before the tail,
  output count_t              prestart_o,  // and how many before vstart.
  output logic [RowBytes-1:0] v0_o,        // The bits of v0, from the first element on.
  output logic [RowBytes-1:0] active_o,
  output logic                first_bit_o,  // A division's step has a cycle for each bit.
  output logic                last_bit_o,
  output logic                closing_o,   // A reduction's extra cycle, which writes element 0.
  output logic                done_o,
  // The step takes effect. The last one waits for the core, so that the result holds still.
  output logic                advance_o
);

  localparam int unsigned Flags = RowBytes < Vlen ? RowBytes : Vlen;

  logic [4:0] bit_q;
  count_t     per_step, left;
  logic       last;

  always_comb begin
    {per_step, left, last, count_o, prestart_o, last_bit_o, done_o} = '0;
    v0_o     = '0;
    active_o = '0;
    if (enable_i) begin
      unique case (unit_i)
        UnitMasks:    per_step = count_t'(8 * RowBytes);
        UnitPermuter: per_step = count_t'(1);
        default:      per_step = count_t'(RowBytes) >> width_i;
      endcase
      left       = length_i - first_o;
      last       = left <= per_step || unit_i == UnitScalar;
      count_o    = last ? left : per_step;
      prestart_o = start_i > first_o ? start_i - first_o : '0;

      v0_o     = RowBytes'(v0_i[32'(first_o)%Vlen/Flags*Flags+:Flags]) >> 32'(first_o) % Flags;
      active_o = ~({RowBytes{1'b1}} << count_o) & {RowBytes{1'b1}} << prestart_o;
      if (masked_i) active_o &= v0_o;
      if (closing_o) active_o = RowBytes'(length_i != '0);

      last_bit_o = unit_i != UnitDivider || 6'(bit_q) == bits_of(width_i) - 1'b1;
      done_o     = unit_i == UnitReducer ? closing_o : last && last_bit_o;
    end
  end

  assign first_bit_o = bit_q == '0;
  assign advance_o   = last_bit_o && (!done_o || result_ready_i);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      first_o   <= '0;
      bit_q     <= '0;
      closing_o <= 1'b0;
    end else if (advance_o) begin
      first_o   <= last || done_o ? '0 : first_o + per_step;
      bit_q     <= '0;
      closing_o <= last && !done_o;
    end else if (enable_i && !last_bit_o) begin
      bit_q <= bit_q + 1'b1;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!enable_i) begin
      IdleAtStart_A: assert ({first_o, bit_q, closing_o} == '0)
        else $error("a computation ended before its last step");
    end
    if (first_o != '0) begin
      StepInBody_A: assert (first_o < length_i)
        else $error("a step starts in the tail");
    end
  end
`endif

endmodule
