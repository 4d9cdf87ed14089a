// Fits no slot, prints, and ends the simulation when asked to.
module stranger (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       finish_i,
  input  logic [6:0] narrow_i
);

  always_ff @(posedge clk_i) begin
    if (rst_ni) $display("narrow_i is %0d", narrow_i);
    if (finish_i) $finish;
  end

endmodule
