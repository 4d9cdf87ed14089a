// Cuts a row of a column block into writes to the aligned words that it touches, one a cycle.
module mckeycutter_key_writer
  import mckeycutter_job_pkg::*;
#(
  parameter int unsigned ArraySize = 160
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,

  input  logic                 row_valid_i,
  output logic                 row_ready_o,
  input  logic [ArraySize-1:0] row_data_i,
  input  logic [5:0]           row_bytes_i,
  input  word_t                row_address_i,

  input  logic                 ready_i,
  output request_t             request_o
);

  logic [3:0]            word_q;
  logic [ArraySize+63:0] framed;
  logic [5:0]            first, last;  // The word's first byte, and the row's last, in the frame.
  logic [3:0]            enables;

  // The row, with a word of zeros on each side.
  assign framed      = {32'b0, row_data_i, 32'b0};
  assign first       = {word_q + 1'b1, 2'b0} - 6'(row_address_i[1:0]);
  assign last        = row_bytes_i + 6'd3;
  assign row_ready_o = ready_i && first + 6'd3 >= last;

  for (genvar i = 0; i < 4; i++) begin : gen_enables
    assign enables[i] = first + 6'(i) >= 6'd4 && first + 6'(i) <= last;
  end

  assign request_o = '{address: {row_address_i[31:2] + 30'(word_q), 2'b0}, write: 1'b1,
                       enables: enables, data: framed[8*first+:32]};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) word_q <= '0;
    else if (row_valid_i && ready_i) word_q <= row_ready_o ? '0 : word_q + 1'b1;
  end

endmodule
