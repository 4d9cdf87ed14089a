// Execute 1: every operation, up to the product of a multiply-accumulate.
module csram_alu
  import csram_encoding_pkg::*;
  import csram_pkg::*;
(
  input  logic        valid_i,
  input  lanes_e      lanes_i,
  input  opcode_t     operation_i,
  input  logic [31:0] data_i,  // The data of the store that carried the instruction.
  input  line_t       a_i,
  input  line_t       b_i,
  output line_t       result_o,
  output byte_mask_t  bytes_o
);

  localparam int Widths = 3;

  line_t      lane_results[Widths];
  byte_mask_t lane_bytes[Widths];

  for (genvar i = 0; i < Widths; i++) begin : gen_lanes
    csram_lanes #(
      .Width(8 << i)
    ) u_lanes (
      .enable_i   (valid_i && lanes_i == lanes_e'(i)),
      .operation_i,
      .a_i,
      .b_i,
      .shift_i    (data_i[31:16]),
      .immediate_i(data_i[(8<<i)-1:0]),
      .result_o   (lane_results[i]),
      .bytes_o    (lane_bytes[i])
    );
  end

  assign bytes_o = lane_bytes[0] & lane_bytes[1] & lane_bytes[2];

  always_comb begin
    if (lanes_i != WholeLine) begin
      result_o = lane_results[0] | lane_results[1] | lane_results[2];
    end else begin
      unique case (operation_i)
        Not:      result_o = ~a_i;
        OrReduce: result_o = a_i != '0 ? '1 : '0;
        Swap32:   result_o = {a_i[95:64], a_i[127:96], a_i[31:0], a_i[63:32]};
        Swap64:   result_o = {a_i[63:0], a_i[127:64]};
        And:      result_o = a_i & b_i;
        Or:       result_o = a_i | b_i;
        Xor:      result_o = a_i ^ b_i;
        Nand:     result_o = ~(a_i & b_i);
        Nor:      result_o = ~(a_i | b_i);
        Xnor:     result_o = ~(a_i ^ b_i);
        default:  result_o = a_i;
      endcase
    end
  end

endmodule
