// Slides, as a shift by bytes across two neighbouring registers of the source.
module vector_slider
  import cvxif_pkg::*;
  import vector_pkg::*;
(
  input  logic       enable_i,
  input  operation_e operation_i,
  input  width_t     width_i,
  input  count_t     vl_i,
  input  count_t     vlmax_i,
  input  word_t      scalar_i,
  input  step_t      step_i,

  output register_t  source_o,  // The lower of the two registers, counted from the group's first.
  input  row_t       low_i,
  input  row_t       high_i,

  output row_t       result_o,
  output flags_t     kept_o     // Bytes of vd that stay as they are.
);

  logic   up, by_one;
  // The distance is in bytes. It saturates at Vlen, which is the length of the longest group.
  count_t distance;
  // Where the step's first byte lies in the source. It is negative if that is before the source.
  place_t start;

  always_comb begin
    {up, by_one, distance, start} = '0;
    if (enable_i) begin
      up     = operation_i inside {OpSlideUp, OpSlide1Up};
      by_one = operation_i inside {OpSlide1Up, OpSlide1Down};
      if (by_one) distance = 8'd1 << width_i;
      else if (scalar_i < Vlen >> width_i) distance = count_t'(scalar_i) << width_i;
      else distance = count_t'(Vlen);
      start = place_t'({step_i, 4'h0}) + (up ? -place_t'(distance) : place_t'(distance));
    end
  end

  assign source_o = start[8:4];

  count_t          limit;
  flags_t          outside;
  word_t           filler;
  logic [Vlen-1:0] shifted;

  always_comb begin
    {limit, outside, filler, kept_o} = '0;
    shifted = '0;
    if (enable_i) begin
      limit = (by_one ? vl_i : vlmax_i) << width_i;
      if (up) outside = start[8] ? lowest_flags(count_t'(-start)) : '0;
      else outside = start < place_t'(limit) ? ~lowest_flags(limit - count_t'(start)) : '1;

      filler  = by_one ? splat(scalar_i, width_i) : '0;
      kept_o  = operation_i == OpSlideUp ? outside : '0;
      shifted = Vlen'({high_i, low_i} >> {start[3:0], 3'b000});
      for (int i = 0; i < RowBytes; i++) begin
        if (outside[i]) shifted[8*i+:8] = filler[8*(i%4)+:8];
      end
    end
    result_o = shifted;
  end

endmodule
