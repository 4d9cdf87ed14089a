// The transpose unit: a square of cells that is written along one axis and read along the other.
module cache_transposer
  import cache_pkg::*;
(
  input  logic       clk_i,
  input  logic [2:0] offset_bits_i,
  input  plane_t     top_plane_i,
  input  logic       to_planes_i,
  input  plane_t     index_i,

  input  logic       write_i,
  input  line_t      line_i,
  input  logic       read_i,
  output line_t      line_o
);

  (* ram_style = "logic" *)
  line_t cells_q[2**$bits(plane_t)];

  // The cells hold `width` lines of `count` numbers each.
  function automatic line_t to_plane(int width, int count);
    line_t numbers;
    to_plane = '0;
    for (int line = 0; line < width; line++) begin
      numbers = cells_q[line] >> index_i;
      for (int i = 0; i < count; i++) to_plane[line*count+i] = numbers[i*width];
    end
  endfunction

  function automatic line_t to_numbers(int width, int count);
    line_t bits;
    to_numbers = '0;
    for (int plane = 0; plane < width; plane++) begin
      bits = plane_t'(plane) > top_plane_i ? '0 : cells_q[plane] >> (index_i * count);
      for (int i = 0; i < count; i++) to_numbers[i*width+plane] = bits[i];
    end
  endfunction

  // Each shape is a case of its own, so that it is wiring instead of a shifter for every bit.
  function automatic line_t transposed();
    transposed = '0;
    for (int offset_bits = 4; offset_bits <= $clog2(MaxLineBytes); offset_bits++) begin
      for (int bits = 3; bits <= 5; bits++) begin
        if (offset_bits_i == 3'(offset_bits) && number_bits(top_plane_i) == 3'(bits)) begin
          if (to_planes_i) transposed = to_plane(1 << bits, 8 << offset_bits >> bits);
          else transposed = to_numbers(1 << bits, 8 << offset_bits >> bits);
        end
      end
    end
  endfunction

  always_ff @(posedge clk_i) begin
    if (write_i) cells_q[index_i] <= line_i;
    if (read_i) line_o <= transposed();
  end

endmodule
