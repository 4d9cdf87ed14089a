// A timer on APB3, with ARM's names for its ports. Offset 0 counts cycles. Writing N to offset 4
// clears the interrupt, and raises it N cycles later unless N is 0.
module timer (
  input  logic        PCLK,
  input  logic        PRESETn,
  input  logic        PSEL,
  input  logic        PENABLE,
  input  logic        PWRITE,
  input  logic [2:0]  PADDR,
  input  logic [31:0] PWDATA,
  output logic [31:0] PRDATA,
`ifdef HAS_BUSY
  output logic        busy_o,
`endif
  output logic        TIMINT
);

  logic [31:0] cycles_q, left_q;

  assign PRDATA = PADDR == 3'd0 ? cycles_q : '0;
`ifdef HAS_BUSY
  assign busy_o = left_q != '0;
`endif

  always_ff @(posedge PCLK or negedge PRESETn) begin
    if (!PRESETn) begin
      {cycles_q, left_q, TIMINT} <= '0;
    end else begin
      cycles_q <= cycles_q + 1;
      if (left_q != '0) left_q <= left_q - 1;
      if (left_q == 1) TIMINT <= 1'b1;
      if (PSEL && PENABLE && PWRITE && PADDR == 3'd4) {left_q, TIMINT} <= {PWDATA, 1'b0};
    end
  end

endmodule
