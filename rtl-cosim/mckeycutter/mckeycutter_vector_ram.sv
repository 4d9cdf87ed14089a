// One field element for each point. Element j lives in lane j mod 32, and each lane is a RAM with
// one read port and one write port, so an access covers 32 elements from any index on.
module mckeycutter_vector_ram
  import mckeycutter_pkg::*;
  import mckeycutter_matrix_pkg::*;
(
  input  logic       clk_i,
  input  logic       wipe_i,
  input  logic [7:0] wipe_index_i,

  input  logic       read_i,
  input  gf_t        read_first_i,
  output vector_t    read_data_o,

  input  lane_mask_t write_lanes_i,
  input  gf_t        write_first_i,
  input  vector_t    write_data_i
);

  localparam int unsigned Depth = 2 ** GfBits / Lanes;

  function automatic logic [$clog2(Depth)-1:0] address_of(gf_t first, int unsigned lane);
    return $clog2(Depth)'((32'(first) + Lanes - 1 - lane) / Lanes);
  endfunction

  for (genvar lane = 0; lane < Lanes; lane++) begin : g_lane
    gf_t                      elements_q[Depth];
    logic [$clog2(Depth)-1:0] write_address;

    // The address is a signal of its own, since Verilator 5.032 fails on a call left of `<=`.
    assign write_address = wipe_i ? wipe_index_i : address_of(write_first_i, lane);

    always_ff @(posedge clk_i) begin
      if (read_i || wipe_i) read_data_o[lane] <= elements_q[address_of(read_first_i, lane)];
      if (write_lanes_i[lane] || wipe_i) elements_q[write_address] <= write_data_i[lane];
    end
  end

endmodule
