// The OBI manager: a ring of requests, each kept until it is answered. Nothing that it shows to
// the rest of the block depends on the bus within a cycle.
module mckeycutter_dma
  import mckeycutter_job_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       wipe_i,

  input  logic       valid_i,
  output logic       ready_o,
  input  request_t   request_i,
  output logic       read_valid_o,
  output word_t      read_data_o,
  output logic       idle_o,

  output logic       req_o,
  input  logic       gnt_i,
  output word_t      addr_o,
  output logic       we_o,
  output logic [3:0] be_o,
  output word_t      wdata_o,
  input  logic       rvalid_i,
  input  word_t      rdata_i
);

  // A request that never waits stays for three cycles, so four keep the bus busy.
  localparam int unsigned Depth = 4;

  request_t   ring_q[Depth];
  logic [2:0] queued_q, granted_q, answered_q;

  assign ready_o = queued_q - answered_q != 3'(Depth);
  assign idle_o  = queued_q == answered_q;
  assign req_o   = queued_q != granted_q;
  assign {addr_o, we_o, be_o, wdata_o} = ring_q[granted_q[1:0]];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      queued_q     <= '0;
      granted_q    <= '0;
      answered_q   <= '0;
      read_valid_o <= 1'b0;
    end else begin
      if (valid_i && ready_o) queued_q <= queued_q + 1'b1;
      if (req_o && gnt_i) granted_q <= granted_q + 1'b1;
      if (rvalid_i) answered_q <= answered_q + 1'b1;
      read_valid_o <= rvalid_i && !ring_q[answered_q[1:0]].write;
    end
  end

  always_ff @(posedge clk_i) begin
    if (valid_i && ready_o) ring_q[queued_q[1:0]] <= request_i;
    if (rvalid_i) read_data_o <= rdata_i;
    if (wipe_i) begin
      ring_q      <= '{default: '0};
      read_data_o <= '0;
    end
  end

endmodule
