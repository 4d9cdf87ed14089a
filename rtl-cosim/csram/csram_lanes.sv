// The lane operations for one width of lane. Unless it is enabled, the result is zero and the byte
// mask is all ones.
module csram_lanes
  import csram_encoding_pkg::*;
  import csram_pkg::*;
#(
  parameter int Width = 8
) (
  input  logic             enable_i,
  input  opcode_t          operation_i,
  input  line_t            a_i,
  input  line_t            b_i,
  input  logic [15:0]      shift_i,
  input  logic [Width-1:0] immediate_i,
  output line_t            result_o,
  output byte_mask_t       bytes_o
);

  localparam int Lanes = LineWidth / Width;
  localparam int Bytes = Width / 8;

  typedef logic [Width-1:0] lane_t;

  function automatic lane_t saturate(logic [Width:0] exact);
    if (exact[Width] == exact[Width-1]) return exact[Width-1:0];
    return {exact[Width], {(Width - 1) {!exact[Width]}}};
  endfunction

  function automatic lane_t compare(lane_t a, lane_t b);
    if (a == b) return lane_t'(FlagEqual);
    return $signed(a) > $signed(b) ? lane_t'(FlagGreater) : lane_t'(FlagLess);
  endfunction

  function automatic lane_t operate(lane_t a, lane_t b);
    unique case (operation_i)
      Multiply, MultiplyAdd: return a * b;
      Broadcast:             return immediate_i;
      Add:                   return a + b;
      Subtract:              return a - b;
      ShiftLeft:             return a << shift_i;
      ShiftRight:            return a >> shift_i;
      Absolute:              return a[Width-1] ? -a : a;
      Compare:               return compare(a, b);
      AddSaturated:          return saturate({a[Width-1], a} + {b[Width-1], b});
      SubtractSaturated:     return saturate({a[Width-1], a} - {b[Width-1], b});
      default:               return a;
    endcase
  endfunction

  // The flags that let a conditional copy write a lane. Other operations have none.
  logic [2:0] condition;

  always_comb begin
    unique case (operation_i)
      CopyIfEq: condition = FlagEqual;
      CopyIfGe: condition = FlagGreater | FlagEqual;
      CopyIfGt: condition = FlagGreater;
      CopyIfLe: condition = FlagLess | FlagEqual;
      CopyIfLt: condition = FlagLess;
      CopyIfNe: condition = FlagGreater | FlagLess;
      default:  condition = '0;
    endcase
  end

  always_comb begin
    result_o = '0;
    bytes_o  = '1;
    if (enable_i) begin
      for (int i = 0; i < Lanes; i++) begin
        result_o[Width*i+:Width] = operate(a_i[Width*i+:Width], b_i[Width*i+:Width]);
        if (condition != '0) bytes_o[Bytes*i+:Bytes] = {Bytes{|(b_i[Width*i+:3] & condition)}};
      end
    end
  end

endmodule
