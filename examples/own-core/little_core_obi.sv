// Fits little_core into pqvp's core slot, with only the required ports. The core's one valid/ready
// port becomes a request on one of the two OBI ports, and then a wait for its response.
module little_core_obi (
  input  logic        clk_i,
  input  logic        rst_ni,

  output logic        instr_req_o,
  input  logic        instr_gnt_i,
  output logic [31:0] instr_addr_o,
  input  logic        instr_rvalid_i,
  input  logic [31:0] instr_rdata_i,

  output logic        data_req_o,
  input  logic        data_gnt_i,
  output logic [31:0] data_addr_o,
  output logic        data_we_o,
  output logic [3:0]  data_be_o,
  output logic [31:0] data_wdata_o,
  input  logic        data_rvalid_i,
  input  logic [31:0] data_rdata_i
);

  logic        valid, ready, fetch, granted_q;
  logic [31:0] address;

  little_core #(
    .ResetPc(32'h8000_0000)
  ) u_core (
    .clk_i,
    .rst_ni,
    .mem_valid_o(valid),
    .mem_ready_i(ready),
    .mem_fetch_o(fetch),
    .mem_write_o(data_we_o),
    .mem_addr_o (address),
    .mem_lanes_o(data_be_o),
    .mem_wdata_o(data_wdata_o),
    .mem_rdata_i(fetch ? instr_rdata_i : data_rdata_i)
  );

  assign instr_req_o  = valid && !granted_q && fetch;
  assign data_req_o   = valid && !granted_q && !fetch;
  assign instr_addr_o = address;
  assign data_addr_o  = address;
  assign ready        = instr_rvalid_i || data_rvalid_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) granted_q <= 1'b0;
    else if (ready) granted_q <= 1'b0;
    else if ((instr_req_o && instr_gnt_i) || (data_req_o && data_gnt_i)) granted_q <= 1'b1;
  end

endmodule
