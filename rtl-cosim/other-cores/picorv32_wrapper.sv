// Gives PicoRV32, as RV32IMC, the ports that pqvp expects. Its one memory port becomes two OBI
// ports. It has no port for its boot address, so firmware must start at 0x80000000.
module picorv32_wrapper (
  input  logic        clk_i,
  input  logic        rst_ni,

  output logic        instr_req_o,
  output logic [31:0] instr_addr_o,
  input  logic        instr_gnt_i,
  input  logic        instr_rvalid_i,
  input  logic [31:0] instr_rdata_i,

  output logic        data_req_o,
  output logic [31:0] data_addr_o,
  output logic        data_we_o,
  output logic [3:0]  data_be_o,
  output logic [31:0] data_wdata_o,
  input  logic        data_gnt_i,
  input  logic        data_rvalid_i,
  input  logic [31:0] data_rdata_i,

  output logic        rvfi_valid,
  output logic [63:0] rvfi_order,
  output logic [31:0] rvfi_insn,
  output logic        rvfi_trap,
  output logic        rvfi_intr,
  output logic [31:0] rvfi_pc_rdata,
  output logic [31:0] rvfi_pc_wdata,
  output logic [4:0]  rvfi_rd_addr,
  output logic [31:0] rvfi_rd_wdata,
  output logic [4:0]  rvfi_rs1_addr,
  output logic [4:0]  rvfi_rs2_addr,
  output logic [31:0] rvfi_rs1_rdata,
  output logic [31:0] rvfi_rs2_rdata,
  output logic [31:0] rvfi_mem_addr,
  output logic [3:0]  rvfi_mem_rmask,
  output logic [3:0]  rvfi_mem_wmask,
  output logic [31:0] rvfi_mem_rdata,
  output logic [31:0] rvfi_mem_wdata
);

  logic        mem_valid, mem_instr, mem_ready, granted_q;
  logic [31:0] mem_addr;
  logic [3:0]  mem_wstrb;

  // The core holds its request until the response, but OBI ends one at the grant.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) granted_q <= 1'b0;
    else if (mem_ready) granted_q <= 1'b0;
    else if ((instr_req_o && instr_gnt_i) || (data_req_o && data_gnt_i)) granted_q <= 1'b1;
  end

  assign instr_req_o  = mem_valid && !granted_q && mem_instr;
  assign instr_addr_o = mem_addr;
  assign data_req_o   = mem_valid && !granted_q && !mem_instr;
  assign data_addr_o  = mem_addr;
  assign data_we_o    = mem_wstrb != '0;
  assign data_be_o    = data_we_o ? mem_wstrb : '1;
  assign mem_ready    = instr_rvalid_i || data_rvalid_i;

  // The outputs that are left out have no use here.
  picorv32 #(
    .BARREL_SHIFTER (1'b1),
    .COMPRESSED_ISA (1'b1),
    .ENABLE_FAST_MUL(1'b1),
    .ENABLE_DIV     (1'b1),
    .PROGADDR_RESET (32'h8000_0000)
  ) u_core (
    .clk       (clk_i),
    .resetn    (rst_ni),

    .mem_valid,
    .mem_instr,
    .mem_ready,
    .mem_addr,
    .mem_wstrb,
    .mem_wdata (data_wdata_o),
    .mem_rdata (instr_rvalid_i ? instr_rdata_i : data_rdata_i),

    .pcpi_wr   (1'b0),
    .pcpi_rd   ('0),
    .pcpi_wait (1'b0),
    .pcpi_ready(1'b0),
    .irq       ('0),

    .rvfi_valid,
    .rvfi_order,
    .rvfi_insn,
    .rvfi_trap,
    .rvfi_intr,
    .rvfi_pc_rdata,
    .rvfi_pc_wdata,
    .rvfi_rd_addr,
    .rvfi_rd_wdata,
    .rvfi_rs1_addr,
    .rvfi_rs2_addr,
    .rvfi_rs1_rdata,
    .rvfi_rs2_rdata,
    .rvfi_mem_addr,
    .rvfi_mem_rmask,
    .rvfi_mem_wmask,
    .rvfi_mem_rdata,
    .rvfi_mem_wdata
  );

endmodule
