// Puts my_block_unit on APB4.
module my_block #(
  parameter int unsigned Modulus = 3329
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  // While this is low, pqvp may stop the clock.
  output logic        busy_o,
  output logic        irq_o,

  input  logic        psel_i,
  input  logic        penable_i,
  input  logic        pwrite_i,
  input  logic [11:0] paddr_i,
  input  logic [3:0]  pstrb_i,
  input  logic [31:0] pwdata_i,
  output logic        pready_o,
  output logic [31:0] prdata_o,
  output logic        pslverr_o
);

  logic error;

  // The unit acts in the setup phase, so its answer is ready in the access phase.
  assign pready_o  = 1'b1;
  assign pslverr_o = psel_i && penable_i && error;

  my_block_unit #(
    .Modulus(Modulus)
  ) u_unit (
    .clk_i,
    .rst_ni,
    .access_i      (psel_i && !penable_i),
    .write_i       (pwrite_i),
    .offset_i      (paddr_i),
    .byte_enables_i(pstrb_i),
    .data_i        (pwdata_i),
    .data_o        (prdata_o),
    .error_o       (error),
    .busy_o,
    .irq_o
  );

endmodule
