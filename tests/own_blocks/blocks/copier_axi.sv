// The copier with DMA over AXI4, a burst at a time. With one beat it also fits AXI4-Lite.
module copier_axi #(
  parameter int unsigned Width = 32,
  parameter int unsigned Beats = 1
) (
  input  logic               aclk,
  input  logic               aresetn,
  output logic               busy_o,
  output logic               irq_o,

  input  logic               req_i,
  output logic               gnt_o,
  input  logic [3:0]         addr_i,
  input  logic               we_i,
  input  logic [31:0]        wdata_i,
  output logic               rvalid_o,
  output logic [31:0]        rdata_o,

  output logic               m_axi_arvalid,
  input  logic               m_axi_arready,
  output logic [31:0]        m_axi_araddr,
  output logic [7:0]         m_axi_arlen,
  output logic [3:0]         m_axi_arid,
  input  logic               m_axi_rvalid,
  output logic               m_axi_rready,
  input  logic [Width-1:0]   m_axi_rdata,
  input  logic [1:0]         m_axi_rresp,
  input  logic               m_axi_rlast,

  output logic               m_axi_awvalid,
  input  logic               m_axi_awready,
  output logic [31:0]        m_axi_awaddr,
  output logic [7:0]         m_axi_awlen,
  output logic               m_axi_wvalid,
  input  logic               m_axi_wready,
  output logic [Width-1:0]   m_axi_wdata,
  output logic [Width/8-1:0] m_axi_wstrb,
  output logic               m_axi_wlast,
  input  logic               m_axi_bvalid,
  output logic               m_axi_bready,
  input  logic [1:0]         m_axi_bresp
);

  logic [Beats-1:0][Width-1:0] buffer_q;
  logic [31:0] read_q, written_q;
  logic        runs, asked_q, addressed_q, is_full;

  assign gnt_o         = 1'b1;
  assign is_full       = read_q == Beats;
  assign m_axi_arvalid = runs && !asked_q;
  assign m_axi_arlen   = 8'(Beats - 1);
  assign m_axi_arid    = 4'd5;
  assign m_axi_rready  = 1'b1;
  assign m_axi_awvalid = is_full && !addressed_q;
  assign m_axi_awlen   = 8'(Beats - 1);
  assign m_axi_wvalid  = is_full && written_q != Beats;
  assign m_axi_wdata   = buffer_q[written_q%Beats];
  assign m_axi_wstrb   = $test$plusargs("lost_byte") ? ~(Width / 8)'(2) : '1;
  assign m_axi_wlast   = written_q == Beats - 1 && !$test$plusargs("no_last");
  assign m_axi_bready  = 1'b1;

  always_ff @(posedge aclk or negedge aresetn) begin
    if (!aresetn) begin
      {buffer_q, read_q, written_q, asked_q, addressed_q} <= '0;
    end else begin
      if (m_axi_arvalid && (m_axi_arready || $test$plusargs("impatient"))) asked_q <= 1'b1;
      if (m_axi_rvalid) begin
        for (int i = 0; i < Width; i += 32) buffer_q[read_q][i+:32] <= m_axi_rdata[i+:32] + 1;
        read_q <= read_q + 1;
        if (Beats > 1 && m_axi_rlast != (read_q == Beats - 1)) $error("rlast is out of place");
      end
      if (m_axi_awvalid && m_axi_awready) addressed_q <= 1'b1;
      if (m_axi_wvalid && m_axi_wready) written_q <= written_q + 1;
      if (m_axi_bvalid) {read_q, written_q, asked_q, addressed_q} <= '0;
    end
  end

  copier_registers u_registers (
    .clk_i        (aclk),
    .rst_ni       (aresetn),
    .req_i,
    .index_i      (addr_i[3:2]),
    .we_i,
    .wdata_i,
    .rvalid_o,
    .rdata_o,
    .advance_i    (m_axi_bvalid),
    .words_i      (Beats * Width / 32),
    .failed_i     ((m_axi_rvalid && m_axi_rresp != '0) || (m_axi_bvalid && m_axi_bresp != '0)),
    .source_o     (m_axi_araddr),
    .destination_o(m_axi_awaddr),
    .runs_o       (runs),
    .busy_o,
    .irq_o
  );

  logic unused;
  assign unused = ^addr_i[1:0];

endmodule
