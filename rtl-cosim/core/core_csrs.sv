// The CSR instructions, the trap CSRs, the counters and the choice of interrupt.
//
// Each CSR is a whole word so that it can be saved and restored. Reads mask the bits that it does
// not store, and synthesis drops them.
module core_csrs
  import cvxif_pkg::word_t;
  import core_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,

  input  logic        access_i,
  input  logic        writes_i,
  input  csr_t        csr_i,
  input  logic [2:0]  funct3_i,
  input  word_t       rs1_i,
  input  word_t       immediate_i,
  output word_t       result_o,

  input  logic        counter_read_i,  // The access is a slow one, so it may be to a counter.
  input  logic        counter_write_i,  // The instruction that made such an access is in WB.
  input  logic        running_i,
  input  events_t     events_i,
  input  logic [63:0] time_i,

  input  logic        vector_i,
  input  logic        vector_accepted_i,
  output logic        vector_off_o,

  input  logic        irq_software_i,
  input  logic        irq_timer_i,
  input  logic        irq_external_i,
  output logic        wake_o,
  output irq_e        irq_o,

  input  cause_e      exception_i,
  input  word_t       exception_pc_i,
  input  word_t       exception_value_i,
  input  irq_e        interrupt_i,
  input  word_t       interrupt_pc_i,
  input  logic        mret_i,

  output word_t       exception_vector_o,
  output word_t       interrupt_vector_o,
  output word_t       mepc_o
);

  localparam word_t Misa = 32'h40001105;  // RV32IMAC
  localparam word_t MstatusMie = 32'h00000008;
  localparam word_t MstatusMpie = 32'h00000080;
  localparam word_t MstatusVs = 32'h00000600;
  localparam word_t MstatusMpp = 32'h00001800;
  localparam word_t MstatusSd = 32'h80000000;
  localparam word_t IrqMask = 32'd1 << IrqSoftware | 32'd1 << IrqTimer | 32'd1 << IrqExternal;

  word_t mstatus_q, mie_q, mie_d, mtvec_q, mscratch_q, mepc_q, mcause_q, mtval_q;
  word_t mip;
  logic  enabled;

  assign mip = word_t'(irq_software_i) << IrqSoftware | word_t'(irq_timer_i) << IrqTimer |
               word_t'(irq_external_i) << IrqExternal;

  assign enabled = (mstatus_q & MstatusMie) != '0;
  assign mepc_o  = mepc_q & ~32'd1;

  // The field VS, at its place in mstatus. With both bits set it means Dirty.
  word_t vs;

  assign vs           = vector_i ? mstatus_q & MstatusVs : '0;
  assign vector_off_o = vs == '0;

  word_t read_data, counter_data, operand, write_data;

  always_comb begin
    read_data  = '0;
    operand    = '0;
    write_data = '0;
    mie_d      = mie_q;
    if (access_i) begin
      case (csr_i)
        CsrMstatus:  read_data = mstatus_q & (MstatusMie | MstatusMpie) | MstatusMpp |
                                 vs | (vs == MstatusVs ? MstatusSd : '0);
        CsrMisa:     read_data = Misa;
        CsrMie:      read_data = mie_q & IrqMask;
        CsrMtvec:    read_data = mtvec_q & ~32'd2;
        CsrMscratch: read_data = mscratch_q;
        CsrMepc:     read_data = mepc_o;
        CsrMcause:   read_data = mcause_q;
        CsrMtval:    read_data = mtval_q;
        CsrMip:      read_data = mip;
        default:     read_data = is_counter_csr(csr_i) ? counter_data : '0;
      endcase
      operand    = funct3_i[2] ? immediate_i : rs1_i;
      write_data = !funct3_i[1] ? operand :
                   funct3_i[0]  ? read_data & ~operand : read_data | operand;
      if (csr_i == CsrMie) mie_d = write_data & IrqMask;
    end
  end

  logic  writes_counter_q;
  csr_t  csr_q;
  word_t write_data_q;

  always_ff @(posedge clk_i) begin
    if (access_i) begin
      result_o         <= read_data;
      writes_counter_q <= writes_i && is_counter_csr(csr_i);
      csr_q            <= csr_i;
      write_data_q     <= write_data;
    end
  end

  core_counters u_counters (
    .clk_i,
    .rst_ni,
    .running_i,
    .events_i,
    .time_i,
    .read_i      (counter_read_i),
    .read_csr_i  (csr_i),
    .read_data_o (counter_data),
    .write_i     (counter_write_i && writes_counter_q),
    .write_csr_i (csr_q),
    .write_data_i(write_data_q)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      mstatus_q  <= '0;
      mie_q      <= '0;
      mtvec_q    <= '0;
      mscratch_q <= '0;
      mepc_q     <= '0;
      mcause_q   <= '0;
      mtval_q    <= '0;
    end else if (exception_i != CauseNone) begin
      mstatus_q <= vs | (enabled ? MstatusMpie : '0);
      mepc_q    <= exception_pc_i;
      mcause_q  <= word_t'(exception_i);
      mtval_q   <= exception_value_i;
    end else if (interrupt_i != IrqNone) begin
      // The handler may issue in the cycle in which the instruction before it is accepted.
      mstatus_q <= (vector_accepted_i ? MstatusVs : vs) | MstatusMpie;
      mepc_q    <= interrupt_pc_i;
      mcause_q  <= {1'b1, 31'(interrupt_i)};
      mtval_q   <= '0;
    end else if (mret_i) begin
      mstatus_q <= vs | MstatusMpie | ((mstatus_q & MstatusMpie) != '0 ? MstatusMie : '0);
    end else if (vector_accepted_i) begin
      mstatus_q <= mstatus_q | MstatusVs;
    end else if (access_i && writes_i) begin
      mie_q <= mie_d;
      case (csr_i)
        CsrMstatus:  mstatus_q <= write_data;
        CsrMtvec:    if (!write_data[1]) mtvec_q <= write_data;
        CsrMscratch: mscratch_q <= write_data;
        CsrMepc:     mepc_q <= write_data;
        CsrMcause:   mcause_q <= write_data;
        CsrMtval:    mtval_q <= write_data;
        default:     ;
      endcase
    end
  end

  // A write to mie takes one cycle, in which ID must already decide by the new value.
  word_t pending;

  assign pending = mip & mie_d;
  assign wake_o  = pending != '0;
  assign irq_o   = !enabled || !wake_o      ? IrqNone :
                   pending[5'(IrqExternal)] ? IrqExternal :
                   pending[5'(IrqSoftware)] ? IrqSoftware : IrqTimer;

  assign exception_vector_o = {mtvec_q[31:2], 2'b00};
  assign interrupt_vector_o = exception_vector_o + (mtvec_q[0] ? word_t'(irq_o) << 2 : '0);

endmodule
