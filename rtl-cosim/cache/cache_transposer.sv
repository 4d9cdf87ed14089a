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

  // Counts through the ordinary numbers as one string of bits.
  typedef logic [$bits(plane_t)+$clog2(MaxLineBits)-1:0] position_t;
  typedef logic [$clog2(MaxLineBits)-1:0] column_t;

  line_t      cells_q[2**$bits(plane_t)];
  logic [3:0] column_bits;

  assign column_bits = 4'(offset_bits_i) + 4'd3;

  function automatic logic plane_bit(column_t element);
    position_t position;
    position = (position_t'(element) << number_bits(top_plane_i)) | position_t'(index_i);
    return cells_q[plane_t'(position >> column_bits)][column_t'(position) & ~('1 << column_bits)];
  endfunction

  function automatic logic number_bit(column_t column);
    position_t position;
    plane_t    plane;
    position = (position_t'(index_i) << column_bits) | position_t'(column);
    plane    = plane_t'(position) & ~('1 << number_bits(top_plane_i));
    return plane <= top_plane_i && cells_q[plane][column_t'(position >> number_bits(top_plane_i))];
  endfunction

  function automatic line_t transposed();
    transposed = '0;
    for (int i = 0; i < MaxLineBits; i++) begin
      if (i >> column_bits == 0) begin
        transposed[i] = to_planes_i ? plane_bit(column_t'(i)) : number_bit(column_t'(i));
      end
    end
  endfunction

  always_ff @(posedge clk_i) begin
    if (write_i) cells_q[index_i] <= line_i;
    if (read_i) line_o <= transposed();
  end

endmodule
