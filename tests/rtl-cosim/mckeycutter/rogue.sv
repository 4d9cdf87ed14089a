// Has Mckeycutter's ports. After any write it stays busy, and misbehaves as the word's bits say.
module rogue (
  input  logic        clk_i, rst_ni,
  input  logic [31:0] ram_base_i, ram_size_i,
  output logic [8:0]  array_size_o, stages_o,

  input  logic        core_req_i, core_we_i,
  input  logic [3:0]  core_be_i,
  input  logic [31:0] core_addr_i, core_wdata_i,
  output logic        core_gnt_o, core_rvalid_o, core_err_o,
  output logic [31:0] core_rdata_o,

  output logic        dma_req_o, dma_we_o,
  output logic [3:0]  dma_be_o,
  output logic [31:0] dma_addr_o, dma_wdata_o,
  input  logic        dma_gnt_i, dma_rvalid_i,
  input  logic [31:0] dma_rdata_i,

  output logic        busy_o, irq_o, attempt_o, row_taken_o
);

  logic [10:0][31:0] saved_q;
  logic retries, leaves_ram, requests, has_gap, odd_q;

  assign {has_gap, requests, leaves_ram, retries} = saved_q[0][7:4];
  assign {array_size_o, stages_o} = {9'd160, 9'd80};
  assign {core_gnt_o, core_err_o, core_rdata_o} = {1'b1, 33'b0};
  assign {busy_o, irq_o, attempt_o, row_taken_o} = {saved_q[0] != 0, 1'b0, retries, 1'b0};
  assign {dma_req_o, dma_we_o, dma_wdata_o} = {requests && odd_q, 1'b1, 32'b0};
  assign dma_addr_o = leaves_ram ? ram_base_i + ram_size_i : ram_base_i;
  assign dma_be_o   = has_gap ? 4'b1001 : 4'b1111;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {saved_q, core_rvalid_o, odd_q} <= '0;
    end else begin
      core_rvalid_o <= core_req_i;
      odd_q         <= !odd_q;
      if (core_req_i && core_we_i) saved_q[0] <= core_wdata_i;
    end
  end

endmodule
