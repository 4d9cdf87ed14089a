// The instructions on masks alone. A mask fits in one row, so each takes one step.
module vector_mask_unit
  import cvxif_pkg::*;
  import vector_pkg::*;
(
  input  logic            enable_i,
  input  operation_e      operation_i,
  input  count_t          vl_i,
  input  logic            masked_i,
  input  logic [Vlen-1:0] v0_i,
  input  logic [Vlen-1:0] vs2_i,
  input  logic [Vlen-1:0] vs1_i,
  input  logic [Vlen-1:0] vd_i,
  output logic [Vlen-1:0] result_o,
  output word_t           scalar_o
);

  logic [Vlen-1:0] active, hits, before_first, value;

  always_comb begin
    active       = '0;
    hits         = '0;
    before_first = '0;
    value        = '0;
    result_o     = '0;
    scalar_o     = '0;
    if (enable_i) begin
      active       = ~({Vlen{1'b1}} << vl_i) & (masked_i ? v0_i : '1);
      hits         = vs2_i & active;
      before_first = ~hits & (hits - 1'b1);
      unique case (operation_i)
        OpAnd:   value = vs2_i & vs1_i;
        OpOr:    value = vs2_i | vs1_i;
        OpXor:   value = vs2_i ^ vs1_i;
        OpAndn:  value = vs2_i & ~vs1_i;
        OpOrn:   value = vs2_i | ~vs1_i;
        OpNand:  value = ~(vs2_i & vs1_i);
        OpNor:   value = ~(vs2_i | vs1_i);
        OpXnor:  value = ~(vs2_i ^ vs1_i);
        OpSif:   value = {before_first[Vlen-2:0], 1'b1};
        OpSof:   value = {before_first[Vlen-2:0], 1'b1} & hits;
        OpCpop:  value = hits;
        default: value = before_first;  // vmsbf and vfirst
      endcase
      result_o = (value & active) | (vd_i & ~active);
      scalar_o = operation_i == OpFirst && hits == '0 ? '1 : word_t'($countones(value));
    end
  end

endmodule
