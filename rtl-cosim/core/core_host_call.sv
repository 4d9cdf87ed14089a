// Offers a 32-bit ebreak to the host from WB, where everything older has retired. If the host takes
// it, it stays there for four cycles; if not, it traps.
module core_host_call
  import cvxif_pkg::word_t;
(
  input  logic  clk_i,
  input  logic  rst_ni,

  input  logic  in_wb_i,
  output logic  busy_o,
  output logic  refused_o,
  output word_t result_o,

  output logic  ebreak_req_o,
  input  logic  ebreak_skip_i,
  input  word_t ebreak_result_i
);

  logic [1:0] cycle_q;

  assign ebreak_req_o = in_wb_i && cycle_q == 2'd0;
  assign refused_o    = ebreak_req_o && !ebreak_skip_i;
  assign busy_o       = in_wb_i && !refused_o && cycle_q != 2'd3;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) cycle_q <= '0;
    else cycle_q <= busy_o ? cycle_q + 2'd1 : '0;
  end

  always_ff @(posedge clk_i) begin
    if (ebreak_req_o) result_o <= ebreak_result_i;
  end

endmodule
