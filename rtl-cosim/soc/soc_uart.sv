// The registers of a 16550 for a driver that polls. The line has a fixed rate and format, so the
// divisor and the controls are only stored, as in the model.
module soc_uart
  import cvxif_pkg::word_t;
  import soc_pkg::access_t;
#(
  parameter int unsigned CyclesPerBit = 16
) (
  input  logic       clk_i,
  input  logic       rst_ni,

  input  logic       select_i,
  input  logic [7:2] index_i,
  input  access_t    access_i,
  output word_t      rdata_o,

  input  logic       rx_i,
  output logic       tx_o,
  output logic       idle_o  // All that was written has left the pin.
);

  if (CyclesPerBit < 2) begin : gen_bad_parameter
    $fatal(1, "Baud must be at most half of ClockHz");
  end

  localparam logic [7:0] Data = 0, Ier = 1, Iir = 2, Lcr = 3, Mcr = 4, Lsr = 5, Msr = 6, Scr = 7;
  localparam logic [7:0] NoInterrupt = 8'h01;
  localparam logic [7:0] CarrierDsrAndCts = 8'hb0;
  localparam int unsigned FifoBits = 4;

  // An access of any size reaches the register of its lowest byte.
  logic [1:0] lane;
  logic [7:0] offset, written, value;
  logic       reads, writes;

  assign lane    = access_i.be[0] ? 2'd0 : access_i.be[1] ? 2'd1 : access_i.be[2] ? 2'd2 : 2'd3;
  assign offset  = {index_i, lane};
  assign written = access_i.wdata[8*lane+:8];
  assign reads   = select_i && !access_i.we;
  assign writes  = select_i && access_i.we;

  logic [1:0][7:0] divisor_q;
  logic [7:0]      lcr_q, scratch_q;
  logic [4:0]      mcr_q;
  logic [3:0]      ier_q;
  logic            is_divisor;

  assign is_divisor = lcr_q[7] && offset <= Ier;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      divisor_q <= 16'd12;
      lcr_q     <= '0;
      scratch_q <= '0;
      mcr_q     <= '0;
      ier_q     <= '0;
    end else if (writes && is_divisor) begin
      divisor_q[offset[0]] <= written;
    end else if (writes) begin
      unique case (offset)
        Ier: ier_q     <= written[3:0];
        Lcr: lcr_q     <= written;
        Mcr: mcr_q     <= written[4:0];
        Scr: scratch_q <= written;
        default: ;
      endcase
    end
  end

  /////////////
  // Sending //
  /////////////

  logic [7:0] held_q;
  logic       holds_q, sends, line_ready, line_idle;

  assign sends  = writes && offset == Data && !is_divisor;
  assign idle_o = line_idle && !holds_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) holds_q <= 1'b0;
    else holds_q <= sends || (holds_q && !line_ready);
  end

  always_ff @(posedge clk_i) begin
    if (sends) held_q <= written;
  end

  soc_transmitter #(
    .CyclesPerBit(CyclesPerBit)
  ) u_transmitter (
    .clk_i,
    .rst_ni,
    .valid_i(holds_q),
    .ready_o(line_ready),
    .byte_i (held_q),
    .idle_o (line_idle),
    .tx_o
  );

  ///////////////
  // Receiving //
  ///////////////

  logic [7:0]        fifo_q[2**FifoBits];
  logic [FifoBits:0] head_q, tail_q;  // The top bits tell a full FIFO from an empty one.
  logic [7:0]        arrival;
  logic              arrives, has_data, is_full, overrun_q;

  soc_receiver #(
    .CyclesPerBit(CyclesPerBit)
  ) u_receiver (
    .clk_i,
    .rst_ni,
    .rx_i,
    .valid_o(arrives),
    .byte_o (arrival)
  );

  assign has_data = head_q != tail_q;
  assign is_full  = (head_q ^ tail_q) == {1'b1, FifoBits'(0)};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      head_q    <= '0;
      tail_q    <= '0;
      overrun_q <= 1'b0;
    end else begin
      if (arrives && !is_full) tail_q <= tail_q + 1'b1;
      if (reads && offset == Data && !is_divisor && has_data) head_q <= head_q + 1'b1;
      overrun_q <= (arrives && is_full) || (overrun_q && !(reads && offset == Lsr));
    end
  end

  always_ff @(posedge clk_i) begin
    if (arrives && !is_full) fifo_q[tail_q[FifoBits-1:0]] <= arrival;
  end

  /////////////
  // Reading //
  /////////////

  always_comb begin
    unique case (offset)
      Data:    value = has_data ? fifo_q[head_q[FifoBits-1:0]] : '0;
      Ier:     value = 8'(ier_q);
      Iir:     value = NoInterrupt;
      Lcr:     value = lcr_q;
      Mcr:     value = 8'(mcr_q);
      Lsr:     value = {1'b0, idle_o, !holds_q, 3'b000, overrun_q, has_data};
      Msr:     value = CarrierDsrAndCts;
      Scr:     value = scratch_q;
      default: value = '0;
    endcase
    if (is_divisor) value = divisor_q[offset[0]];
  end

  always_ff @(posedge clk_i) rdata_o <= word_t'(value) << 8 * lane;

endmodule
