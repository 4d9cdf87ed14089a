// Counts a computation's steps, and says which elements each one has.
module vector_sequencer
  import vector_pkg::*;
(
  input  logic            clk_i,
  input  logic            rst_ni,

  input  logic            enable_i,
  input  logic            result_ready_i,
  input  unit_e           unit_i,
  input  width_t          width_i,
  input  count_t          length_i,
  input  logic            masked_i,
  input  logic [Vlen-1:0] v0_i,

  output step_t           step_o,
  output logic [6:0]      first_o,    // The number of the step's first element.
  output flags_t          v0_o,       // The bits of v0, from that element on.
  output flags_t          active_o,
  output logic            closing_o,  // A reduction's extra cycle, which writes element 0.
  output logic            done_o,
  // The step takes effect. The last one waits for the core, so that the result holds still.
  output logic            advance_o
);

  count_t per_step, left;
  logic   last;

  always_comb begin
    {per_step, left, last, first_o, v0_o, active_o, done_o} = '0;
    if (enable_i) begin
      per_step = count_t'(RowBytes) >> width_i;
      first_o  = 7'({step_o, 4'h0} >> width_i);
      left     = length_i - count_t'(first_o);
      last     = left <= per_step;
      v0_o     = flags_t'(v0_i[{first_o[6:4], 4'h0}+:RowBytes] >> first_o[3:0]);
      active_o = lowest_flags(last ? left : per_step) & (masked_i ? v0_o : '1);
      if (closing_o) active_o = flags_t'(length_i != '0);
      unique case (unit_i)
        UnitMasks, UnitScalar: done_o = 1'b1;
        UnitReducer:           done_o = closing_o;
        default:               done_o = last;
      endcase
    end
  end

  assign advance_o = enable_i && (!done_o || result_ready_i);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      step_o    <= '0;
      closing_o <= 1'b0;
    end else if (advance_o) begin
      step_o    <= last || done_o ? '0 : step_o + 1'b1;
      closing_o <= last && !done_o;
    end
  end

endmodule
