// `scripts/synth --check` must refuse this, or it could miss a latch in a block too.
module planted_latch (
  input  logic enable_i,
  input  logic data_i,
  output logic data_o
);

  always @* begin
    if (enable_i) data_o = data_i;
  end

endmodule
