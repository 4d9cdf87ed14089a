// The machine registers that a trap handler needs. There are no interrupts and no counters.
module little_csrs (
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic [11:0] address_i,
  input  logic        access_i,
  input  logic [1:0]  operation_i,  // 1 writes, 2 sets and 3 clears.
  input  logic [31:0] operand_i,
  output logic        exists_o,
  output logic [31:0] value_o,

  input  logic        trap_i,
  input  logic [3:0]  cause_i,
  input  logic [31:0] pc_i,
  input  logic        mret_i,
  output logic [31:0] mtvec_o,
  output logic [31:0] mepc_o
);

  localparam logic [11:0] Mstatus = 12'h300;
  localparam logic [11:0] Mtvec = 12'h305;
  localparam logic [11:0] Mscratch = 12'h340;
  localparam logic [11:0] Mepc = 12'h341;
  localparam logic [11:0] Mcause = 12'h342;
  localparam logic [11:0] Mtval = 12'h343;

  logic        mie_q, mpie_q;
  logic [31:0] mscratch_q, mcause_q, written;

  assign exists_o = address_i inside {Mstatus, Mtvec, Mscratch, Mepc, Mcause, Mtval};

  always_comb begin
    unique case (address_i)
      Mstatus:  value_o = {19'b0, 2'b11, 3'b0, mpie_q, 3'b0, mie_q, 3'b0};
      Mtvec:    value_o = mtvec_o;
      Mscratch: value_o = mscratch_q;
      Mepc:     value_o = mepc_o;
      Mcause:   value_o = mcause_q;
      default:  value_o = '0;
    endcase
  end

  always_comb begin
    unique case (operation_i)
      2'd2:    written = value_o | operand_i;
      2'd3:    written = value_o & ~operand_i;
      default: written = operand_i;
    endcase
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {mie_q, mpie_q, mtvec_o, mscratch_q, mepc_o, mcause_q} <= '0;
    end else if (trap_i) begin
      {mpie_q, mie_q} <= {mie_q, 1'b0};
      mepc_o          <= pc_i;
      mcause_q        <= 32'(cause_i);
    end else if (mret_i) begin
      {mpie_q, mie_q} <= {1'b1, mpie_q};
    end else if (access_i) begin
      unique case (address_i)
        Mstatus:  {mpie_q, mie_q} <= {written[7], written[3]};
        Mtvec:    mtvec_o <= {written[31:2], 2'b0};
        Mscratch: mscratch_q <= written;
        Mepc:     mepc_o <= {written[31:2], 2'b0};
        Mcause:   mcause_q <= written;
        default:  ;
      endcase
    end
  end

endmodule
