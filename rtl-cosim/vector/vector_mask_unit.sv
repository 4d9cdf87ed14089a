// The instructions on masks alone, of which a step has a whole row of elements.
module vector_mask_unit
  import cvxif_pkg::*;
  import vector_pkg::*;
#(
  parameter  int unsigned Vlen    = 128,
  parameter  int unsigned Lanes   = 4,
  localparam int unsigned RowBits = 32 * Lanes
) (
  input  logic               clk_i,

  input  logic               enable_i,
  input  logic               advance_i,
  input  operation_e         operation_i,
  input  count_t             first_i,
  input  count_t             count_i,
  input  count_t             prestart_i,
  input  logic               masked_i,
  input  logic [Vlen-1:0]    v0_i,
  input  logic [RowBits-1:0] vs2_i,
  input  logic [RowBits-1:0] vs1_i,
  input  logic [RowBits-1:0] vd_i,
  output logic [RowBits-1:0] result_o,
  output word_t              scalar_o
);

  // What the steps so far have seen: whether an active bit of vs2 was set, and the scalar's count.
  logic   found_d, found_q;
  count_t total_d, total_q;

  int unsigned        row;
  logic [RowBits-1:0] active, hits, before_first, up_to_first, value;

  always_comb begin
    {found_d, total_d, row} = '0;
    active       = '0;
    hits         = '0;
    before_first = '0;
    up_to_first  = '0;
    value        = '0;
    result_o     = '0;
    scalar_o     = '0;
    if (enable_i) begin
      row = 32'(first_i) % Vlen / RowBits;
      if (row != 0) {found_d, total_d} = {found_q, total_q};

      active = ~({RowBits{1'b1}} << count_i) & {RowBits{1'b1}} << prestart_i;
      if (masked_i) active &= RowBits'({RowBits'(0), v0_i} >> row * RowBits);
      hits = vs2_i & active;
      if (!found_d) before_first = ~hits & (hits - 1'b1);
      up_to_first = {before_first[RowBits-2:0], !found_d};

      unique case (operation_i)
        OpAnd:   value = vs2_i & vs1_i;
        OpOr:    value = vs2_i | vs1_i;
        OpXor:   value = vs2_i ^ vs1_i;
        OpAndn:  value = vs2_i & ~vs1_i;
        OpOrn:   value = vs2_i | ~vs1_i;
        OpNand:  value = ~(vs2_i & vs1_i);
        OpNor:   value = ~(vs2_i | vs1_i);
        OpXnor:  value = ~(vs2_i ^ vs1_i);
        OpSif:   value = up_to_first;
        OpSof:   value = up_to_first & hits;
        OpCpop:  value = hits;
        default: value = before_first;  // vmsbf and vfirst
      endcase
      result_o = (value & active) | (vd_i & ~active);

      found_d |= hits != '0;
      total_d += count_t'($countones(value));
      scalar_o = operation_i == OpFirst && !found_d ? '1 : word_t'(total_d);
    end
  end

  always_ff @(posedge clk_i) begin
    if (!enable_i) {found_q, total_q} <= '0;
    else if (advance_i) {found_q, total_q} <= {found_d, total_d};
  end

endmodule
