// Fits no slot. It prints, ends the simulation when asked to, and does what test benches allow.
module stranger (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        finish_i,
  input  logic [6:0]  narrow_i,
  output logic [31:0] gated_o,
  output logic [31:0] sum_o,
  output int          plusarg_o
);

  always_ff @(posedge clk_i) begin
    if (rst_ni) $display("narrow_i is %0d", narrow_i);
    if (finish_i) $finish;
  end

  logic gated_clock;
  assign gated_clock = clk_i && finish_i;
  always_ff @(posedge gated_clock or negedge rst_ni) begin
    if (!rst_ni) gated_o <= 32'h600d;
    else gated_o <= gated_o + 1;
  end

  assign sum_o = gated_o + 32'(narrow_i);

  initial if (!$value$plusargs("n=%d", plusarg_o)) plusarg_o = -1;

  export "DPI-C" function peek_gated;
  function int peek_gated();
    return gated_o;
  endfunction

endmodule
