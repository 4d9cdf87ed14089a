// Our core and TYRCA with flash, RAM, a UART and a timer, wired pin to pin. It is the platform
// `soc`, and docs/reference/soc.md describes it.
module soc
  import core_encoding_pkg::MailboxBase;
  import cvxif_pkg::*;
  import soc_pkg::*;
#(
  parameter              FlashFile            = "flash.hex",  // Its words, for $readmemh.
  parameter int unsigned FlashBytes           = 65536,
  parameter int unsigned RamBytes             = 65536,
  parameter int unsigned ClockHz              = 12_000_000,
  parameter int unsigned TimerHz              = 10_000_000,
  parameter int unsigned Baud                 = 115_200,
  parameter int unsigned KeccakRoundsPerCycle = 1
) (
  input  logic       clk_i,
  input  logic       rst_ni,

  input  logic       uart_rx_i,
  output logic       uart_tx_o,

  output logic       done_o,   // The program has exited, and all its output has left the UART.
  output logic [7:0] status_o
);

  localparam int unsigned FlashBits = $clog2(FlashBytes);
  localparam int unsigned RamBits   = $clog2(RamBytes);

  logic exited, restart, uart_idle;

  assign done_o = exited && uart_idle;

  ///////////
  // Reset //
  ///////////

  // It ends in step with the clock. A restart waits for the UART, so that it cuts off no byte.
  logic [1:0] reset_q;
  logic       rst_n;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) reset_q <= '0;
    else reset_q <= restart && uart_idle ? '0 : {reset_q[0], 1'b1};
  end

  assign rst_n = reset_q[1];

  ////////////////////////
  // The core and TYRCA //
  ////////////////////////

  typedef enum logic [2:0] {
    Nobody,
    Flash,
    Ram,
    Uart,
    Timer,
    Finisher,
    Mailbox
  } target_e;

  logic    instr_req, instr_rvalid_q, data_req, data_rvalid_q;
  word_t   instr_addr, instr_rdata, data_addr, data_rdata;
  access_t access;
  target_e instr_target_q, data_target, data_target_q;

  logic [63:0] mtime;
  logic        irq_software, irq_timer;

  logic        x_issue_valid, x_issue_ready, x_issue_accept, x_issue_writeback;
  logic        x_register_valid, x_register_ready, x_commit_valid, x_commit_kill;
  logic        x_result_valid, x_result_ready, x_result_we;
  word_t       x_issue_instr, x_register_rs1, x_register_rs2, x_register_rs3, x_result_data;
  hartid_t     x_issue_hartid, x_register_hartid, x_commit_hartid, x_result_hartid;
  id_t         x_issue_id, x_register_id, x_commit_id, x_result_id;
  read_flags_t x_issue_register_read, x_register_rs_valid;
  logic [4:0]  x_result_rd;

  core u_core (
    .clk_i,
    .rst_ni                 (rst_n),
    .boot_addr_i            (FlashBase),
    .isa_i                  ('0),
    .omit_i                 ('0),
    .rs3_r4_i               (1'b0),
    .pmp_regions_i          ('0),
    .user_mode_i            (1'b0),
    .vector_i               (1'b0),
    .slow_memory_i          (1'b0),
    .time_i                 (mtime),
    .instr_req_o            (instr_req),
    .instr_addr_o           (instr_addr),
    .instr_gnt_i            (1'b1),
    .instr_rvalid_i         (instr_rvalid_q),
    .instr_rdata_i          (instr_rdata),
    .instr_err_i            (instr_target_q == Nobody),
    .data_req_o             (data_req),
    .data_addr_o            (data_addr),
    .data_we_o              (access.we),
    .data_be_o              (access.be),
    .data_wdata_o           (access.wdata),
    .data_gnt_i             (1'b1),
    .data_rvalid_i          (data_rvalid_q),
    .data_rdata_i           (data_rdata),
    .data_err_i             (data_target_q == Nobody),
    .irq_software_i         (irq_software),
    .irq_timer_i            (irq_timer),
    .irq_external_i         (1'b0),
    .sleep_o                (),
    .fencei_req_o           (),
    .fencei_ack_i           (1'b1),
    .ebreak_req_o           (),
    .ebreak_pc_o            (),
    .ebreak_skip_i          (1'b0),
    .ebreak_result_i        ('0),
    .halt_req_i             (exited || restart),
    .halted_o               (),
    .x_issue_mode_o         (),
    .x_issue_valid_o        (x_issue_valid),
    .x_issue_ready_i        (x_issue_ready),
    .x_issue_instr_o        (x_issue_instr),
    .x_issue_hartid_o       (x_issue_hartid),
    .x_issue_id_o           (x_issue_id),
    .x_issue_accept_i       (x_issue_accept),
    .x_issue_writeback_i    (x_issue_writeback),
    .x_issue_register_read_i(x_issue_register_read),
    .x_register_valid_o     (x_register_valid),
    .x_register_ready_i     (x_register_ready),
    .x_register_hartid_o    (x_register_hartid),
    .x_register_id_o        (x_register_id),
    .x_register_rs1_o       (x_register_rs1),
    .x_register_rs2_o       (x_register_rs2),
    .x_register_rs3_o       (x_register_rs3),
    .x_register_rs_valid_o  (x_register_rs_valid),
    .x_commit_valid_o       (x_commit_valid),
    .x_commit_hartid_o      (x_commit_hartid),
    .x_commit_id_o          (x_commit_id),
    .x_commit_kill_o        (x_commit_kill),
    .x_result_valid_i       (x_result_valid),
    .x_result_ready_o       (x_result_ready),
    .x_result_hartid_i      (x_result_hartid),
    .x_result_id_i          (x_result_id),
    .x_result_data_i        (x_result_data),
    .x_result_rd_i          (x_result_rd),
    .x_result_we_i          (x_result_we),
    .x_result_exc_i         (1'b0),
    .x_result_exccode_i     ('0),
    .x_result_tval_i        ('0),
    .rvfi_valid             (),
    .rvfi_order             (),
    .rvfi_insn              (),
    .rvfi_trap              (),
    .rvfi_intr              (),
    .rvfi_mode              (),
    .rvfi_pc_rdata          (),
    .rvfi_pc_wdata          (),
    .rvfi_rd_addr           (),
    .rvfi_rd_wdata          (),
    .rvfi_rs1_addr          (),
    .rvfi_rs2_addr          (),
    .rvfi_rs1_rdata         (),
    .rvfi_rs2_rdata         (),
    .rvfi_mem_addr          (),
    .rvfi_mem_rdata         (),
    .rvfi_mem_wdata         (),
    .rvfi_mem_rmask         (),
    .rvfi_mem_wmask         (),
    .rvfi_ext_cause         (),
    .rvfi_ext_tval          (),
    .rvfi_ext_irq           ()
  );

  tyrca #(
    .KeccakRoundsPerCycle(KeccakRoundsPerCycle)
  ) u_tyrca (
    .clk_i,
    .rst_ni                 (rst_n),
    .x_compressed_valid_i   (1'b0),
    .x_compressed_ready_o   (),
    .x_compressed_instr_i   ('0),
    .x_compressed_hartid_i  ('0),
    .x_compressed_instr_o   (),
    .x_compressed_accept_o  (),
    .x_issue_valid_i        (x_issue_valid),
    .x_issue_ready_o        (x_issue_ready),
    .x_issue_instr_i        (x_issue_instr),
    .x_issue_hartid_i       (x_issue_hartid),
    .x_issue_id_i           (x_issue_id),
    .x_issue_accept_o       (x_issue_accept),
    .x_issue_writeback_o    (x_issue_writeback),
    .x_issue_register_read_o(x_issue_register_read),
    .x_register_valid_i     (x_register_valid),
    .x_register_ready_o     (x_register_ready),
    .x_register_hartid_i    (x_register_hartid),
    .x_register_id_i        (x_register_id),
    .x_register_rs1_i       (x_register_rs1),
    .x_register_rs2_i       (x_register_rs2),
    .x_register_rs3_i       (x_register_rs3),
    .x_register_rs_valid_i  (x_register_rs_valid),
    .x_commit_valid_i       (x_commit_valid),
    .x_commit_hartid_i      (x_commit_hartid),
    .x_commit_id_i          (x_commit_id),
    .x_commit_kill_i        (x_commit_kill),
    .x_result_valid_o       (x_result_valid),
    .x_result_ready_i       (x_result_ready),
    .x_result_hartid_o      (x_result_hartid),
    .x_result_id_o          (x_result_id),
    .x_result_data_o        (x_result_data),
    .x_result_rd_o          (x_result_rd),
    .x_result_we_o          (x_result_we)
  );

  ///////////////
  // The buses //
  ///////////////

  word_t flash_instr, ram_instr, flash_data, ram_data, uart_data, timer_data, mailbox_data;
  logic  is_word, is_half, stores;

  assign is_word = access.be == 4'b1111;
  assign is_half = access.be == 4'b0011 || access.be == 4'b1100;
  assign stores  = data_req && access.we;

  // An access that its target does not take reaches nobody, and fails.
  always_comb begin
    data_target = Nobody;
    if (is_within(data_addr, FlashBase, FlashBytes) && !access.we) data_target = Flash;
    if (is_within(data_addr, RamBase, RamBytes)) data_target = Ram;
    if (is_within(data_addr, UartBase, UartBytes)) data_target = Uart;
    if (is_within(data_addr, TimerBase, TimerBytes) && is_word) data_target = Timer;
    if (is_within(data_addr, MailboxBase, HostBytes) && is_word) data_target = Mailbox;
    if (is_within(data_addr, FinisherBase, HostBytes) && (is_word || is_half)) begin
      data_target = Finisher;
    end
  end

  always_ff @(posedge clk_i or negedge rst_n) begin
    if (!rst_n) begin
      instr_rvalid_q <= 1'b0;
      data_rvalid_q  <= 1'b0;
    end else begin
      instr_rvalid_q <= instr_req;
      data_rvalid_q  <= data_req;
    end
  end

  always_ff @(posedge clk_i) begin
    instr_target_q <= is_within(instr_addr, FlashBase, FlashBytes) ? Flash :
                      is_within(instr_addr, RamBase, RamBytes)     ? Ram : Nobody;
    data_target_q  <= data_target;
  end

  assign instr_rdata = instr_target_q == Flash ? flash_instr : ram_instr;

  always_comb begin
    unique case (data_target_q)
      Flash:   data_rdata = flash_data;
      Ram:     data_rdata = ram_data;
      Uart:    data_rdata = uart_data;
      Timer:   data_rdata = timer_data;
      Mailbox: data_rdata = mailbox_data;
      default: data_rdata = '0;
    endcase
  end

  //////////////////////////
  // Memories and devices //
  //////////////////////////

  soc_memory #(
    .Bytes   (FlashBytes),
    .Writable(1'b0),
    .File    (FlashFile)
  ) u_flash (
    .clk_i,
    .fetch_index_i(instr_addr[FlashBits-1:2]),
    .fetch_rdata_o(flash_instr),
    .select_i     (data_req && data_target == Flash),
    .index_i      (data_addr[FlashBits-1:2]),
    .access_i     (access),
    .rdata_o      (flash_data)
  );

  soc_memory #(
    .Bytes(RamBytes)
  ) u_ram (
    .clk_i,
    .fetch_index_i(instr_addr[RamBits-1:2]),
    .fetch_rdata_o(ram_instr),
    .select_i     (data_req && data_target == Ram),
    .index_i      (data_addr[RamBits-1:2]),
    .access_i     (access),
    .rdata_o      (ram_data)
  );

  soc_uart #(
    .CyclesPerBit((ClockHz + Baud / 2) / Baud)
  ) u_uart (
    .clk_i,
    .rst_ni  (rst_n),
    .select_i(data_req && data_target == Uart),
    .index_i (data_addr[7:2]),
    .access_i(access),
    .rdata_o (uart_data),
    .rx_i    (uart_rx_i),
    .tx_o    (uart_tx_o),
    .idle_o  (uart_idle)
  );

  soc_timer #(
    .ClockHz(ClockHz),
    .TimerHz(TimerHz)
  ) u_timer (
    .clk_i,
    .rst_ni        (rst_n),
    .write_i       (stores && data_target == Timer),
    .offset_i      (data_addr[15:0]),
    .wdata_i       (access.wdata),
    .rdata_o       (timer_data),
    .time_o        (mtime),
    .irq_software_o(irq_software),
    .irq_timer_o   (irq_timer)
  );

  soc_host u_host (
    .clk_i,
    .rst_ni          (rst_n),
    .finisher_write_i(stores && data_target == Finisher && access.be[0]),
    .mailbox_write_i (stores && data_target == Mailbox),
    .offset_i        (data_addr[11:0]),
    .wdata_i         ({is_word ? access.wdata[31:16] : 16'h0, access.wdata[15:0]}),
    .mailbox_rdata_o (mailbox_data),
    .exited_o        (exited),
    .status_o,
    .restart_o       (restart)
  );

endmodule
