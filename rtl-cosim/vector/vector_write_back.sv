// Turns a step's result into the bytes to write to vd.
module vector_write_back
  import cvxif_pkg::*;
  import vector_pkg::*;
(
  input  logic       enable_i,
  input  unit_e      unit_i,
  input  kind_e      kind_i,
  input  width_t     width_i,  // The width of vd's elements.
  input  logic       narrows_i,
  input  logic       odd_step_i,
  input  logic [6:0] first_i,
  input  flags_t     active_i,
  input  row_t       vd_i,

  input  row_t       lanes_i,
  input  flags_t     lane_flags_i,
  input  row_t       slid_i,
  input  flags_t     kept_i,
  input  row_t       indices_i,
  input  word_t      reduced_i,
  input  row_t       mask_i,

  output flags_t     bytes_o,
  output row_t       data_o
);

  function automatic flags_t bytes_of(flags_t elements);
    flags_t bytes;
    bytes = elements;
    if (width_i == Width16) for (int i = 0; i < 8; i++) bytes[2*i+:2] = {2{elements[i]}};
    if (width_i == Width32) for (int i = 0; i < 4; i++) bytes[4*i+:4] = {4{elements[i]}};
    return bytes;
  endfunction

  logic [63:0] halves;
  word_t       changes;

  always_comb begin
    {halves, changes, bytes_o} = '0;
    data_o = '0;
    if (enable_i && kind_i != KindNone) begin
      if (unit_i == UnitMasks) begin
        bytes_o = '1;
        data_o  = mask_i;
      end else if (kind_i == KindMask) begin
        // A step's flags never straddle two words.
        changes = ((32'(lane_flags_i) << first_i[4:0]) ^ vd_i[first_i[6:5]])
                  & (32'(active_i) << first_i[4:0]);
        bytes_o = 16'h000f << {first_i[6:5], 2'b00};
        data_o  = {Lanes{vd_i[first_i[6:5]] ^ changes}};
      end else if (narrows_i) begin
        for (int i = 0; i < Lanes; i++) begin
          halves[16*i+:16] = {width_i == Width8 ? lanes_i[i][23:16] : lanes_i[i][15:8],
                              lanes_i[i][7:0]};
        end
        bytes_o = bytes_of(active_i) << {odd_step_i, 3'b000};
        data_o  = {2{halves}};
      end else begin
        bytes_o = bytes_of(active_i) & ~kept_i;
        unique case (unit_i)
          UnitSlider:  data_o = slid_i;
          UnitIndexer: data_o = indices_i;
          UnitReducer: data_o = row_t'(reduced_i);
          default:     data_o = lanes_i;
        endcase
      end
    end
  end

endmodule
