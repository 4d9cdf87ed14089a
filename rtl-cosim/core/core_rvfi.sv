// Shows each instruction on RVFI in the cycle in which it leaves WB. What only RVFI needs travels
// down the pipeline here.
module core_rvfi
  import cvxif_pkg::word_t;
  import core_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        id_issue_i,
  input  logic        id_handler_i,
  input  irq_e        id_interrupt_i,

  input  logic        ex_execute_i,
  input  logic        ex_user_i,
  input  reg_t        ex_rs1_i,
  input  reg_t        ex_rs2_i,
  input  word_t       ex_rs1_data_i,
  input  word_t       ex_rs2_data_i,

  input  logic        wb_retire_i,
  input  logic        wb_trap_i,
  input  logic [4:0]  wb_code_i,
  input  word_t       wb_trap_value_i,
  input  word_t       wb_instr_i,
  input  word_t       wb_pc_i,
  input  word_t       wb_next_pc_i,
  input  reg_t        wb_rd_i,
  input  word_t       wb_result_i,
  input  logic        wb_loaded_i,
  input  logic        wb_stored_i,
  input  word_t       wb_address_i,
  input  logic [3:0]  wb_mask_i,
  input  word_t       wb_stored_data_i,

  output logic        rvfi_valid,
  output logic [63:0] rvfi_order,
  output word_t       rvfi_insn,
  output logic        rvfi_trap,
  output logic        rvfi_intr,
  output logic [1:0]  rvfi_mode,
  output word_t       rvfi_pc_rdata,
  output word_t       rvfi_pc_wdata,
  output reg_t        rvfi_rd_addr,
  output word_t       rvfi_rd_wdata,
  output reg_t        rvfi_rs1_addr,
  output reg_t        rvfi_rs2_addr,
  output word_t       rvfi_rs1_rdata,
  output word_t       rvfi_rs2_rdata,
  output word_t       rvfi_mem_addr,
  output word_t       rvfi_mem_rdata,
  output word_t       rvfi_mem_wdata,
  output logic [3:0]  rvfi_mem_rmask,
  output logic [3:0]  rvfi_mem_wmask,
  output logic [4:0]  rvfi_ext_cause,
  output word_t       rvfi_ext_tval,
  output logic [4:0]  rvfi_ext_irq
);

  logic ex_handler_q;
  irq_e ex_interrupt_q;

  always_ff @(posedge clk_i) begin
    if (id_issue_i) begin
      ex_handler_q   <= id_handler_i;
      ex_interrupt_q <= id_interrupt_i;
    end
    if (ex_execute_i) begin
      rvfi_intr      <= ex_handler_q;
      rvfi_mode      <= ex_user_i ? ModeUser : ModeMachine;
      rvfi_ext_irq   <= 5'(ex_interrupt_q);
      rvfi_rs1_addr  <= ex_rs1_i;
      rvfi_rs2_addr  <= ex_rs2_i;
      rvfi_rs1_rdata <= ex_rs1_data_i;
      rvfi_rs2_rdata <= ex_rs2_data_i;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) rvfi_order <= '0;
    else rvfi_order <= rvfi_order + 64'(rvfi_valid);
  end

  assign rvfi_trap      = wb_trap_i;
  assign rvfi_valid     = wb_retire_i || rvfi_trap;
  assign rvfi_insn      = wb_instr_i;
  assign rvfi_pc_rdata  = wb_pc_i;
  assign rvfi_pc_wdata  = wb_next_pc_i;
  assign rvfi_rd_addr   = wb_rd_i;
  assign rvfi_rd_wdata  = wb_rd_i != RegZero ? wb_result_i : '0;
  assign rvfi_mem_addr  = wb_address_i;
  assign rvfi_mem_rdata = wb_result_i;
  assign rvfi_mem_wdata = wb_stored_data_i;
  assign rvfi_mem_rmask = wb_loaded_i ? wb_mask_i : '0;
  assign rvfi_mem_wmask = wb_stored_i ? wb_mask_i : '0;
  assign rvfi_ext_cause = wb_code_i;
  assign rvfi_ext_tval  = wb_trap_value_i;

endmodule
