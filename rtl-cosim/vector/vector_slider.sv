// Slides, as a shift by bytes across two neighbouring rows of the source.
module vector_slider
  import cvxif_pkg::*;
  import vector_pkg::*;
#(
  parameter  int unsigned Vlen     = 128,
  parameter  int unsigned Lanes    = 4,
  localparam int unsigned RowBytes = 4 * Lanes
) (
  input  logic                  enable_i,
  input  operation_e            operation_i,
  input  width_t                width_i,
  input  count_t                vl_i,
  input  count_t                vlmax_i,
  input  word_t                 scalar_i,
  input  count_t                first_i,

  // Where the step's first byte lies in the source. It is negative if that is before the source.
  output offset_t               source_o,
  input  logic [8*RowBytes-1:0] low_i,
  input  logic [8*RowBytes-1:0] high_i,

  output logic [8*RowBytes-1:0] result_o,
  output logic [RowBytes-1:0]   kept_o     // Bytes of vd that stay as they are.
);

  logic    up, by_one;
  // The distance is in bytes. It saturates at Vlen, which is the length of the longest group.
  offset_t distance, target;

  always_comb begin
    {up, by_one, distance, target, source_o} = '0;
    if (enable_i) begin
      up     = operation_i inside {OpSlideUp, OpSlide1Up};
      by_one = operation_i inside {OpSlide1Up, OpSlide1Down};
      if (by_one) distance = offset_t'(1) << width_i;
      else if (scalar_i < Vlen >> width_i) distance = offset_t'(scalar_i) << width_i;
      else distance = offset_t'(Vlen);
      target   = offset_of(first_i, width_i);
      source_o = up ? target - distance : target + distance;
    end
  end

  offset_t             limit;
  logic [RowBytes-1:0] outside;
  word_t               filler;

  always_comb begin
    {limit, filler} = '0;
    outside  = '0;
    kept_o   = '0;
    result_o = '0;
    if (enable_i) begin
      limit = offset_of(by_one ? vl_i : vlmax_i, width_i);
      if (up) outside = target < distance ? ~({RowBytes{1'b1}} << distance - target) : '0;
      else outside = source_o < limit ? {RowBytes{1'b1}} << limit - source_o : '1;

      filler   = by_one ? splat(scalar_i, width_i) : '0;
      kept_o   = operation_i == OpSlideUp ? outside : '0;
      result_o = (8 * RowBytes)'({high_i, low_i} >> 8 * (32'(source_o) % RowBytes));
      for (int i = 0; i < RowBytes; i++) begin
        if (outside[i]) result_o[8*i+:8] = filler[8*(i%4)+:8];
      end
    end
  end

endmodule
