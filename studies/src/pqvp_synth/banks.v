// Splits a memory into banks by the low BANK_BITS of its addresses.
//
// The simulator needs a block's array in one piece, which then has ports for every lane, more than
// any RAM. Here each bank gets all the ports, and those of other lanes fold away.
(* techmap_celltype = "$mem_v2" *)
module banks (RD_CLK, RD_EN, RD_ARST, RD_SRST, RD_ADDR, RD_DATA, WR_CLK, WR_EN, WR_ADDR, WR_DATA);

  parameter MEMID = "", SIZE = 2, OFFSET = 0, ABITS = 8, WIDTH = 1, INIT = 1'bx;
  parameter RD_PORTS = 1, RD_CLK_ENABLE = 0, RD_CLK_POLARITY = 0, RD_WIDE_CONTINUATION = 0;
  parameter RD_TRANSPARENCY_MASK = 0, RD_COLLISION_X_MASK = 0, RD_CE_OVER_SRST = 0;
  parameter RD_ARST_VALUE = 0, RD_SRST_VALUE = 0, RD_INIT_VALUE = 0;
  parameter WR_PORTS = 1, WR_CLK_ENABLE = 0, WR_CLK_POLARITY = 0, WR_WIDE_CONTINUATION = 0;
  parameter WR_PRIORITY_MASK = 0;

  input  [RD_PORTS-1:0]       RD_CLK, RD_EN, RD_ARST, RD_SRST;
  input  [RD_PORTS*ABITS-1:0] RD_ADDR;
  output [RD_PORTS*WIDTH-1:0] RD_DATA;
  input  [WR_PORTS-1:0]       WR_CLK;
  input  [WR_PORTS*ABITS-1:0] WR_ADDR;
  input  [WR_PORTS*WIDTH-1:0] WR_EN, WR_DATA;

  localparam BITS = `BANK_BITS, BANKS = 1 << BITS, ROW = ABITS - BITS;

  wire _TECHMAP_FAIL_ = OFFSET != 0 || RD_WIDE_CONTINUATION != 0 || WR_WIDE_CONTINUATION != 0;

  wire [RD_PORTS*ROW-1:0]         read_rows;
  wire [WR_PORTS*ROW-1:0]         write_rows;
  wire [BANKS*RD_PORTS*WIDTH-1:0] read_data;

  genvar port, bank;
  for (port = 0; port < WR_PORTS; port = port + 1) begin : g_write
    assign write_rows[port*ROW+:ROW] = WR_ADDR[port*ABITS+BITS+:ROW];
  end

  for (port = 0; port < RD_PORTS; port = port + 1) begin : g_read
    wire [BANKS*WIDTH-1:0] offers;
    reg  [BITS-1:0]        chosen;

    assign read_rows[port*ROW+:ROW] = RD_ADDR[port*ABITS+BITS+:ROW];
    for (bank = 0; bank < BANKS; bank = bank + 1) begin : g_offer
      assign offers[bank*WIDTH+:WIDTH] = read_data[(bank*RD_PORTS+port)*WIDTH+:WIDTH];
    end
    if (RD_CLK_ENABLE[port]) begin : g_clocked
      always @(posedge RD_CLK[port]) if (RD_EN[port]) chosen <= RD_ADDR[port*ABITS+:BITS];
    end else begin : g_unclocked
      always @* chosen = RD_ADDR[port*ABITS+:BITS];
    end
    \$bmux #(.WIDTH(WIDTH), .S_WIDTH(BITS)) u_mux (
      .A(offers), .S(chosen), .Y(RD_DATA[port*WIDTH+:WIDTH])
    );
  end

  for (bank = 0; bank < BANKS; bank = bank + 1) begin : g_bank
    localparam [7:0] HIGH = "a" + bank / 16, LOW = "a" + bank % 16;  // They tell the banks apart.
    wire [WR_PORTS*WIDTH-1:0] enables;

    for (port = 0; port < WR_PORTS; port = port + 1) begin : g_enable
      assign enables[port*WIDTH+:WIDTH] =
          WR_ADDR[port*ABITS+:BITS] == bank ? WR_EN[port*WIDTH+:WIDTH] : {WIDTH{1'b0}};
    end

    \$mem_v2 #(
      .MEMID({MEMID, ".", HIGH, LOW}), .SIZE(SIZE / BANKS), .OFFSET(0), .ABITS(ROW),
      .WIDTH(WIDTH), .INIT({SIZE / BANKS * WIDTH{1'bx}}),
      .RD_PORTS(RD_PORTS), .RD_CLK_ENABLE(RD_CLK_ENABLE), .RD_CLK_POLARITY(RD_CLK_POLARITY),
      .RD_WIDE_CONTINUATION(RD_WIDE_CONTINUATION), .RD_TRANSPARENCY_MASK(RD_TRANSPARENCY_MASK),
      .RD_COLLISION_X_MASK(RD_COLLISION_X_MASK), .RD_CE_OVER_SRST(RD_CE_OVER_SRST),
      .RD_ARST_VALUE(RD_ARST_VALUE), .RD_SRST_VALUE(RD_SRST_VALUE), .RD_INIT_VALUE(RD_INIT_VALUE),
      .WR_PORTS(WR_PORTS), .WR_CLK_ENABLE(WR_CLK_ENABLE), .WR_CLK_POLARITY(WR_CLK_POLARITY),
      .WR_WIDE_CONTINUATION(WR_WIDE_CONTINUATION), .WR_PRIORITY_MASK(WR_PRIORITY_MASK)
    ) u_bank (
      .RD_CLK(RD_CLK), .RD_EN(RD_EN), .RD_ARST(RD_ARST), .RD_SRST(RD_SRST), .RD_ADDR(read_rows),
      .RD_DATA(read_data[bank*RD_PORTS*WIDTH+:RD_PORTS*WIDTH]),
      .WR_CLK(WR_CLK), .WR_EN(enables), .WR_ADDR(write_rows), .WR_DATA(WR_DATA)
    );
  end

endmodule
