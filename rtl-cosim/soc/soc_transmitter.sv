// Sends bytes as a start bit, eight data bits and a stop bit, with no gap between two.
module soc_transmitter #(
  parameter int unsigned CyclesPerBit = 16
) (
  input  logic       clk_i,
  input  logic       rst_ni,

  input  logic       valid_i,
  output logic       ready_o,
  input  logic [7:0] byte_i,
  output logic       idle_o,

  output logic       tx_o
);

  typedef logic [$clog2(CyclesPerBit)-1:0] count_t;

  logic [8:0] frame_q;  // Ones follow it in, for the stop bit and the idle line.
  logic [3:0] bits_left_q;
  count_t     cycles_left_q;

  assign tx_o    = frame_q[0];
  assign idle_o  = bits_left_q == '0;
  assign ready_o = idle_o || (bits_left_q == 4'd1 && cycles_left_q == '0);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      frame_q       <= '1;
      bits_left_q   <= '0;
      cycles_left_q <= '0;
    end else if (valid_i && ready_o) begin
      frame_q       <= {byte_i, 1'b0};
      bits_left_q   <= 4'd10;
      cycles_left_q <= count_t'(CyclesPerBit - 1);
    end else if (cycles_left_q != '0) begin
      cycles_left_q <= cycles_left_q - count_t'(1);
    end else if (!idle_o) begin
      frame_q       <= {1'b1, frame_q[8:1]};
      bits_left_q   <= bits_left_q - 4'd1;
      cycles_left_q <= count_t'(CyclesPerBit - 1);
    end
  end

endmodule
