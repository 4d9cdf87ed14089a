// The copier with DMA over OBI. Its two ports have no prefix, and differ only in direction.
module copier_obi #(
  parameter int unsigned Width = 32,
  parameter int unsigned Beats = 1
) (
  input  logic               clk_i,
  input  logic               rst_ni,
  output logic               busy_o,
  output logic               irq_o,

  input  logic               req_i,
  output logic               gnt_o,
  input  logic [3:0]         addr_i,
  input  logic               we_i,
  input  logic [31:0]        wdata_i,
  output logic               rvalid_o,
  output logic [31:0]        rdata_o,

  output logic               req_o,
  input  logic               gnt_i,
  output logic [31:0]        addr_o,
  output logic               we_o,
  output logic [Width/8-1:0] be_o,
  output logic [Width-1:0]   wdata_o,
  input  logic               rvalid_i,
  output logic               rready_o,
  input  logic [Width-1:0]   rdata_i,
  input  logic               err_i
);

  logic [31:0] source, destination;
  logic        runs, granted_q, answered;

  assign gnt_o    = 1'b1;
  assign req_o    = runs && !granted_q;
  assign addr_o   = we_o ? destination : source;
  assign be_o     = $test$plusargs("bad_enables") ? 'b0101 : '1;
  assign answered = rvalid_i && rready_o;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {granted_q, we_o, rready_o, wdata_o} <= '0;
    end else begin
      // It takes each response in its second cycle.
      rready_o <= rvalid_i && !rready_o;
      if (req_o && gnt_i) granted_q <= 1'b1;
      if (answered) {granted_q, we_o} <= {1'b0, !we_o};
      for (int i = 0; i < Width; i += 32) begin
        if (answered && !we_o) wdata_o[i+:32] <= rdata_i[i+:32] + 1;
      end
    end
  end

  copier_registers u_registers (
    .clk_i,
    .rst_ni,
    .req_i,
    .index_i      (addr_i[3:2]),
    .we_i,
    .wdata_i,
    .rvalid_o,
    .rdata_o,
    .advance_i    (answered && we_o),
    .words_i      (Beats * Width / 32),
    .failed_i     (answered && err_i),
    .source_o     (source),
    .destination_o(destination),
    .runs_o       (runs),
    .busy_o,
    .irq_o
  );

  logic unused;
  assign unused = ^addr_i[1:0];

endmodule
