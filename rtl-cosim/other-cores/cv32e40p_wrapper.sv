// Gives the CV32E40P, without an FPU or PULP's extensions, the ports that pqvp expects.
module cv32e40p_wrapper (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic [31:0] boot_addr_i,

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

  input  logic        irq_software_i,
  input  logic        irq_timer_i,
  input  logic        irq_external_i,
  output logic        sleep_o
);

  cv32e40p_core u_core (
    .clk_i,
    .rst_ni,
    .pulp_clock_en_i    (1'b0),
    .scan_cg_en_i       (1'b0),
    .fetch_enable_i     (1'b1),
    .boot_addr_i,
    .mtvec_addr_i       ('0),
    .hart_id_i          ('0),

    .instr_req_o,
    .instr_addr_o,
    .instr_gnt_i,
    .instr_rvalid_i,
    .instr_rdata_i,

    .data_req_o,
    .data_addr_o,
    .data_we_o,
    .data_be_o,
    .data_wdata_o,
    .data_gnt_i,
    .data_rvalid_i,
    .data_rdata_i,

    // Each line has its place in mip.
    .irq_i              (32'({irq_external_i, 3'b0, irq_timer_i, 3'b0, irq_software_i, 3'b0})),
    .irq_ack_o          (),
    .irq_id_o           (),
    .core_sleep_o       (sleep_o),

    .apu_busy_o         (),
    .apu_req_o          (),
    .apu_gnt_i          (1'b0),
    .apu_operands_o     (),
    .apu_op_o           (),
    .apu_flags_o        (),
    .apu_rvalid_i       (1'b0),
    .apu_result_i       ('0),
    .apu_flags_i        ('0),

    .debug_req_i        (1'b0),
    .dm_halt_addr_i     ('0),
    .dm_exception_addr_i('0),
    .debug_havereset_o  (),
    .debug_running_o    (),
    .debug_halted_o     ()
  );

endmodule
