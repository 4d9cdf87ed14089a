// Turns the elements of one column block into m rows of bits. One group of registers fills with
// vectors while the other shifts its rows out.
module mckeycutter_transposer
  import mckeycutter_pkg::*;
  import mckeycutter_matrix_pkg::*;
#(
  parameter int unsigned ArraySize = 160
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,
  input  logic                 clear_i,
  input  logic                 wide_i,
  input  logic                 wipe_i,

  // The leftmost vector comes first. The next group may follow once `emptied_o` has pulsed.
  input  logic                 fill_i,
  input  logic                 fill_last_i,
  input  vector_t              fill_vector_i,
  input  lane_mask_t           fill_lanes_i,  // Lanes outside this mask give zero columns.
  input  logic [4:0]           fill_first_lane_i,
  output logic                 emptied_o,

  output logic                 row_valid_o,
  input  logic                 row_ready_i,
  output logic [ArraySize-1:0] row_data_o
);

  typedef logic [GfBits-1:0][ArraySize-1:0] rows_t;

  // Only one set's key starts in the middle of a vector, so one fixed rotation is enough.
  localparam sizes_t SkewedSizes = sizes_of(mckeycutter_encoding_pkg::Set6960119);
  localparam int unsigned Skew = 32'(SkewedSizes.rows) % Lanes;

  function automatic rows_t shifted_in(rows_t rows, vector_t elements, lane_mask_t lanes,
                                       logic skewed);
    rows_t result;
    lane_mask_t bits;
    result = rows >> Lanes;
    for (int row = 0; row < GfBits; row++) begin
      for (int lane = 0; lane < Lanes; lane++) bits[lane] = elements[lane][row];
      bits &= lanes;
      result[row][ArraySize-1-:Lanes] = skewed ? {bits[Skew-1:0], bits[Lanes-1:Skew]} : bits;
    end
    return result;
  endfunction

  rows_t filling_q, shifting_q;
  logic full_q;
  logic [3:0] rows_left_q;
  logic shift;

  assign row_valid_o = rows_left_q != '0;
  assign row_data_o = shifting_q[0];
  assign shift = row_valid_o && row_ready_i;
  assign emptied_o = full_q && rows_left_q == 4'(shift);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      full_q <= 1'b0;
      rows_left_q <= '0;
    end else if (clear_i) begin
      full_q <= 1'b0;
      rows_left_q <= '0;
    end else if (emptied_o) begin
      full_q <= 1'b0;
      rows_left_q <= wide_i ? 4'(GfBits) : 4'(GfBits - 1);
    end else begin
      if (fill_i && fill_last_i) full_q <= 1'b1;
      if (shift) rows_left_q <= rows_left_q - 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (emptied_o || wipe_i) shifting_q <= filling_q;
    else if (shift) shifting_q <= shifting_q >> ArraySize;
    if (fill_i || wipe_i) begin
      filling_q <= shifted_in(filling_q, fill_vector_i, fill_lanes_i, fill_first_lane_i != '0);
    end
  end

`ifndef SYNTHESIS
  KnownSkew_A: assert property (@(posedge clk_i)
      fill_i && fill_lanes_i != '0 |-> fill_first_lane_i == '0 || fill_first_lane_i == 5'(Skew))
    else $error("a vector starts in a lane that the transposer cannot rotate to");
`endif

endmodule
