// Puts my_block_unit on AXI4-Lite, one access at a time.
module my_block #(
  parameter int unsigned Modulus = 3329
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  // While this is low, pqvp may stop the clock.
  output logic        busy_o,
  output logic        irq_o,

  input  logic        awvalid_i,
  output logic        awready_o,
  input  logic [11:0] awaddr_i,

  input  logic        wvalid_i,
  output logic        wready_o,
  input  logic [31:0] wdata_i,
  input  logic [3:0]  wstrb_i,

  output logic        bvalid_o,
  input  logic        bready_i,
  output logic [1:0]  bresp_o,

  input  logic        arvalid_i,
  output logic        arready_o,
  input  logic [11:0] araddr_i,

  output logic        rvalid_o,
  input  logic        rready_i,
  output logic [31:0] rdata_o,
  output logic [1:0]  rresp_o
);

  logic is_free, writes, reads, error;

  // A write waits for both its address and its data, and goes before a read.
  assign is_free   = !bvalid_o && !rvalid_o;
  assign writes    = is_free && awvalid_i && wvalid_i;
  assign reads     = is_free && arvalid_i && !writes;
  assign awready_o = writes;
  assign wready_o  = writes;
  assign arready_o = reads;
  assign bresp_o   = {error, 1'b0};
  assign rresp_o   = {error, 1'b0};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      bvalid_o <= 1'b0;
      rvalid_o <= 1'b0;
    end else begin
      bvalid_o <= writes || (bvalid_o && !bready_i);
      rvalid_o <= reads || (rvalid_o && !rready_i);
    end
  end

  my_block_unit #(
    .Modulus(Modulus)
  ) u_unit (
    .clk_i,
    .rst_ni,
    .access_i      (writes || reads),
    .write_i       (writes),
    .offset_i      (writes ? awaddr_i : araddr_i),
    .byte_enables_i(wstrb_i),
    .data_i        (wdata_i),
    .data_o        (rdata_o),
    .error_o       (error),
    .busy_o,
    .irq_o
  );

endmodule
