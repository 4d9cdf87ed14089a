// A synchronous SRAM with one read port and one write port.
module csram_array
  import csram_encoding_pkg::*;
  import csram_pkg::*;
#(
  parameter int unsigned Lines = MaxLines
) (
  input  logic       clk_i,

  input  logic       read_i,
  input  index_t     read_index_i,
  output line_t      read_data_o,

  input  logic       write_i,
  input  index_t     write_index_i,
  input  byte_mask_t write_bytes_i,
  input  line_t      write_data_i
);

  line_t lines_q[Lines];

  always_ff @(posedge clk_i) begin
    if (read_i) read_data_o <= lines_q[read_index_i];
    if (write_i) begin
      for (int i = 0; i < LineBytes; i++) begin
        if (write_bytes_i[i]) lines_q[write_index_i][8*i+:8] <= write_data_i[8*i+:8];
      end
    end
  end

`ifndef SYNTHESIS
  // An SRAM macro does not define what is read from a line that is being written.
  NoCollision_A: assert property (@(posedge clk_i)
      read_i && write_i |-> read_index_i != write_index_i)
    else $error("a line is read while it is written");
`endif

endmodule
