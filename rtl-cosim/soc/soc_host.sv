// Stands in for the simulator's host: the test finisher, and the mailbox to which the SDK's trap
// handler forwards semihosting calls.
//
// Every call fails but two. A program may exit, and it may ask for its command line. That leaves
// its buffer alone, which holds an empty line since RAM starts as zero.
module soc_host
  import cvxif_pkg::word_t;
  import core_encoding_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        finisher_write_i,
  input  logic        mailbox_write_i,
  input  logic [11:0] offset_i,
  input  word_t       wdata_i,
  output word_t       mailbox_rdata_o,

  output logic        exited_o,
  output logic [7:0]  status_o,
  output logic        restart_o
);

  localparam logic [15:0] Pass = 16'h5555, Fail = 16'h3333, Restart = 16'h7777;
  localparam word_t GetCommandLine = 32'h15, Exit = 32'h18;
  localparam word_t ApplicationExit = 32'h20026;  // Any other reason for an exit is a failure.

  logic finishes, calls, is_good_reason_q, has_failed_q;

  assign finishes = finisher_write_i && offset_i == '0;
  assign calls    = mailbox_write_i && offset_i == 12'(MailboxOperation);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      is_good_reason_q <= 1'b0;
      has_failed_q     <= 1'b0;
      exited_o         <= 1'b0;
      status_o         <= '0;
      restart_o        <= 1'b0;
    end else if (!exited_o) begin
      if (mailbox_write_i && offset_i == 12'(MailboxArgument)) begin
        is_good_reason_q <= wdata_i == ApplicationExit;
      end
      if (calls) has_failed_q <= wdata_i != GetCommandLine;
      if (calls && wdata_i == Exit) begin
        exited_o <= 1'b1;
        status_o <= 8'(!is_good_reason_q);
      end
      if (finishes) begin
        unique case (wdata_i[15:0])
          Pass:    exited_o <= 1'b1;
          Fail:    {exited_o, status_o} <= {1'b1, wdata_i[23:16] == '0 ? 8'd1 : wdata_i[23:16]};
          Restart: restart_o <= 1'b1;
          default: ;
        endcase
      end
    end
  end

  always_ff @(posedge clk_i) begin
    mailbox_rdata_o <= {32{has_failed_q && offset_i == 12'(MailboxResult)}};
  end

endmodule
