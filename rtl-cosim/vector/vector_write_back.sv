// Turns a step's result into the bytes to write to vd's row.
module vector_write_back
  import cvxif_pkg::*;
  import vector_pkg::*;
#(
  parameter  int unsigned Lanes    = 4,
  localparam int unsigned RowBytes = 4 * Lanes
) (
  input  logic                     enable_i,
  input  unit_e                    unit_i,
  input  kind_e                    kind_i,
  input  width_t                   width_i,   // The width of vd's elements.
  input  logic                     narrows_i,
  input  count_t                   first_i,
  input  offset_t                  offset_i,  // Where the step's elements start in vd.
  input  logic [RowBytes-1:0]      active_i,
  input  logic [7:0][RowBytes-1:0] vd_i,

  input  logic [Lanes-1:0][31:0]   lanes_i,
  input  logic [RowBytes-1:0]      lane_flags_i,
  input  logic [8*RowBytes-1:0]    divided_i,
  input  logic [8*RowBytes-1:0]    slid_i,
  input  logic [RowBytes-1:0]      kept_i,
  input  word_t                    permuted_i,
  input  logic [8*RowBytes-1:0]    indices_i,
  input  word_t                    reduced_i,
  input  logic [8*RowBytes-1:0]    mask_i,

  output logic [RowBytes-1:0]      bytes_o,
  output logic [7:0][RowBytes-1:0] data_o
);

  function automatic logic [RowBytes-1:0] bytes_of(logic [RowBytes-1:0] elements);
    logic [RowBytes-1:0] bytes;
    bytes = elements;
    if (width_i == Width16) for (int i = 0; i < 2 * Lanes; i++) bytes[2*i+:2] = {2{elements[i]}};
    if (width_i == Width32) for (int i = 0; i < Lanes; i++) bytes[4*i+:4] = {4{elements[i]}};
    return bytes;
  endfunction

  logic [16*Lanes-1:0] halves;
  logic [2:0]          eighth;
  int unsigned         shift;

  always_comb begin
    {eighth, shift} = '0;
    halves  = '0;
    bytes_o = '0;
    data_o  = '0;
    if (enable_i && kind_i == KindMask) begin
      bytes_o = '1;
      data_o  = mask_i;
      if (unit_i == UnitLanes) begin
        // A step's flags lie within an eighth of a row.
        eighth = 3'(32'(first_i) / RowBytes);
        shift  = 32'(first_i) % RowBytes;
        data_o = vd_i;
        data_o[eighth] = vd_i[eighth] & ~(active_i << shift) | (lane_flags_i & active_i) << shift;
      end
    end else if (enable_i && kind_i != KindNone) begin
      bytes_o = bytes_of(active_i) << 32'(offset_i) % RowBytes & ~kept_i;
      unique case (unit_i)
        UnitDivider:  data_o = divided_i;
        UnitSlider:   data_o = slid_i;
        UnitPermuter: data_o = {Lanes{permuted_i}};
        UnitIndexer:  data_o = indices_i;
        UnitReducer:  data_o = (8 * RowBytes)'(reduced_i);
        default:      data_o = lanes_i;
      endcase
      if (narrows_i) begin
        for (int i = 0; i < Lanes; i++) begin
          halves[16*i+:16] = {width_i == Width8 ? lanes_i[i][23:16] : lanes_i[i][15:8],
                              lanes_i[i][7:0]};
        end
        data_o = {2{halves}};
      end
    end
  end

endmodule
