// Puts my_block_unit on OBI.
module my_block #(
  parameter int unsigned Modulus = 3329
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  // While this is low, pqvp may stop the clock.
  output logic        busy_o,
  output logic        irq_o,

  input  logic        req_i,
  output logic        gnt_o,
  input  logic [11:0] addr_i,
  input  logic        we_i,
  input  logic [3:0]  be_i,
  input  logic [31:0] wdata_i,
  output logic        rvalid_o,
  output logic [31:0] rdata_o,
  output logic        err_o
);

  assign gnt_o = 1'b1;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) rvalid_o <= 1'b0;
    else rvalid_o <= req_i;
  end

  my_block_unit #(
    .Modulus(Modulus)
  ) u_unit (
    .clk_i,
    .rst_ni,
    .access_i      (req_i),
    .write_i       (we_i),
    .offset_i      (addr_i),
    .byte_enables_i(be_i),
    .data_i        (wdata_i),
    .data_o        (rdata_o),
    .error_o       (err_o),
    .busy_o,
    .irq_o
  );

endmodule
