// The CLINT: msip, mtimecmp and mtime.
module soc_timer
  import cvxif_pkg::word_t;
#(
  parameter int unsigned ClockHz = 12_000_000,
  parameter int unsigned TimerHz = 10_000_000
) (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        write_i,
  input  logic [15:0] offset_i,
  input  word_t       wdata_i,
  output word_t       rdata_o,

  output logic [63:0] time_o,
  output logic        irq_software_o,
  output logic        irq_timer_o
);

  if (TimerHz == 0 || TimerHz > ClockHz) begin : gen_bad_parameter
    $fatal(1, "TimerHz must be from 1 to ClockHz");
  end

  localparam logic [15:0] Msip = 16'h0000, Mtimecmp = 16'h4000, Mtime = 16'hbff8;

  typedef logic [$clog2(ClockHz):0] phase_t;

  // It gains TimerHz a cycle and loses ClockHz a tick, so the two need not divide.
  phase_t      phase_q;
  logic        tick;
  logic [63:0] compare_q;

  assign tick = phase_q >= phase_t'(ClockHz - TimerHz);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      phase_q        <= '0;
      time_o         <= '0;
      compare_q      <= '1;
      irq_software_o <= 1'b0;
    end else begin
      phase_q <= phase_q + (tick ? phase_t'(TimerHz - ClockHz) : phase_t'(TimerHz));
      time_o  <= time_o + 64'(tick);
      if (write_i) begin
        unique case (offset_i)
          Msip:             irq_software_o   <= wdata_i[0];
          Mtimecmp:         compare_q[31:0]  <= wdata_i;
          Mtimecmp + 16'd4: compare_q[63:32] <= wdata_i;
          Mtime:            time_o           <= {time_o[63:32], wdata_i};
          Mtime + 16'd4:    time_o           <= {wdata_i, time_o[31:0]};
          default: ;
        endcase
      end
    end
  end

  assign irq_timer_o = time_o >= compare_q;

  always_ff @(posedge clk_i) begin
    unique case (offset_i)
      Msip:             rdata_o <= word_t'(irq_software_o);
      Mtimecmp:         rdata_o <= compare_q[31:0];
      Mtimecmp + 16'd4: rdata_o <= compare_q[63:32];
      Mtime:            rdata_o <= time_o[31:0];
      Mtime + 16'd4:    rdata_o <= time_o[63:32];
      default:          rdata_o <= '0;
    endcase
  end

endmodule
