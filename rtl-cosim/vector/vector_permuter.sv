// Gathers and vcompress, which move one element in a step.
module vector_permuter
  import cvxif_pkg::*;
  import vector_pkg::*;
#(
  parameter int unsigned Lanes = 4
) (
  input  logic                   clk_i,

  input  logic                   enable_i,
  input  logic                   advance_i,
  input  logic                   compresses_i,
  input  width_t                 width_i,
  input  count_t                 vlmax_i,
  input  count_t                 element_i,

  // vs1 has a gather's indices, unless the scalar is the index, or the mask of vcompress.
  input  logic                   by_scalar_i,
  input  word_t                  scalar_i,
  input  width_t                 index_width_i,
  input  logic [Lanes-1:0][31:0] vs1_i,
  input  logic                   selected_i,  // The element's bit of that mask.

  output offset_t                source_o,
  input  logic [Lanes-1:0][31:0] vs2_i,

  output offset_t                target_o,
  output word_t                  result_o   // The element, repeated across the word.
);

  count_t  packed_d, packed_q;  // How many elements vcompress has written.
  offset_t index_offset;
  word_t   index;

  always_comb begin
    {packed_d, index_offset, index} = '0;
    {source_o, target_o} = '0;
    if (enable_i) begin
      packed_d     = element_i == '0 ? '0 : packed_q;
      index_offset = offset_of(element_i, index_width_i);
      index = element_at(vs1_i[32'(index_offset)/4%Lanes], index_offset[1:0], index_width_i, 1'b0);
      if (by_scalar_i) index = scalar_i;
      if (compresses_i) index = word_t'(element_i);
      source_o = offset_of(count_t'(index), width_i);
      target_o = offset_of(compresses_i ? packed_d : element_i, width_i);
    end
  end

  always_comb begin
    result_o = '0;
    if (enable_i && index < word_t'(vlmax_i)) begin
      result_o = splat(vs2_i[32'(source_o)/4%Lanes] >> {source_o[1:0], 3'b000}, width_i);
    end
  end

  always_ff @(posedge clk_i) begin
    if (!enable_i) packed_q <= '0;
    else if (advance_i) packed_q <= packed_d + count_t'(selected_i);
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      PacksDown_A: assert (packed_d <= element_i)
        else $error("vcompress has written more elements than it has read");
    end
  end
`endif

endmodule
