// The model of a glitch-free clock gate. Synthesis puts the library's cell in its place.
module cache_clock_gate (
  input  logic clk_i,
  input  logic enable_i,
  output logic clk_o
);

  logic enable_latched;

  always_latch begin
    if (!clk_i) enable_latched = enable_i;
  end

  assign clk_o = clk_i && enable_latched;

endmodule
