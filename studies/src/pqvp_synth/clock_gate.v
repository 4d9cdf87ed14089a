// The FPGA's own glitch-free gate takes the place of the RTL's model of one.
module cache_clock_gate (
  input  clk_i,
  input  enable_i,
  output clk_o
);

  BUFGCE _TECHMAP_REPLACE_ (.I(clk_i), .CE(enable_i), .O(clk_o));

endmodule
