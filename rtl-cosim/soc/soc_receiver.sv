// Takes bytes from a serial line, sampling each bit in its middle. It drops a byte that has no stop
// bit, and then waits for the line to rise.
module soc_receiver #(
  parameter int unsigned CyclesPerBit = 16
) (
  input  logic       clk_i,
  input  logic       rst_ni,

  input  logic       rx_i,

  output logic       valid_o,
  output logic [7:0] byte_o
);

  typedef logic [$clog2(CyclesPerBit)-1:0] count_t;

  logic [2:0] line_q;  // Two stages to synchronise it, and one to see it fall.
  logic [3:0] bits_left_q;
  count_t     cycles_left_q;
  logic       line, samples;

  assign line    = line_q[1];
  assign samples = bits_left_q != '0 && cycles_left_q == '0;
  assign valid_o = samples && bits_left_q == 4'd1 && line;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      line_q        <= '1;
      bits_left_q   <= '0;
      cycles_left_q <= '0;
    end else begin
      line_q <= {line_q[1:0], rx_i};
      if (samples) begin
        // A start bit that has not lasted was noise.
        bits_left_q   <= bits_left_q == 4'd10 && line ? '0 : bits_left_q - 4'd1;
        cycles_left_q <= count_t'(CyclesPerBit - 1);
      end else if (bits_left_q != '0) begin
        cycles_left_q <= cycles_left_q - count_t'(1);
      end else if (line_q[2] && !line) begin
        bits_left_q   <= 4'd10;
        cycles_left_q <= count_t'(CyclesPerBit / 2 - 1);
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (samples) byte_o <= {line, byte_o[7:1]};
  end

endmodule
