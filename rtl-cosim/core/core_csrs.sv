// The CSR instructions, the trap CSRs, the privilege level, the counters and the choice of interrupt.
//
// Each CSR is a whole word so that it can be saved and restored. Reads mask the bits that it does
// not store, and synthesis drops them.
module core_csrs
  import cvxif_pkg::word_t;
  import core_encoding_pkg::*;
  import core_pkg::*;
(
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic [4:0]  omit_i,
  input  logic        user_mode_i,

  input  logic        access_i,
  input  logic        writes_i,
  input  csr_t        csr_i,
  input  logic [2:0]  funct3_i,
  input  word_t       rs1_i,
  input  word_t       immediate_i,
  output word_t       result_o,
  input  word_t       pmp_read_data_i,
  output word_t       write_data_o,

  output logic        user_o,
  output logic        data_user_o,  // Loads and stores are checked as user mode's.
  output logic        wfi_traps_o,
  output word_t       mcounteren_o,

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

  input  logic        exception_i,
  input  code_t       exception_code_i,
  input  word_t       exception_pc_i,
  input  word_t       exception_value_i,
  input  irq_e        interrupt_i,
  input  word_t       interrupt_pc_i,
  input  logic        ex_execute_i,
  input  logic        mret_i,

  output word_t       exception_vector_o,
  output word_t       interrupt_vector_o,
  output word_t       mepc_o
);

  localparam word_t MisaRv32i = 32'h40000100;
  localparam word_t MisaA = 32'h00000001;
  localparam word_t MisaC = 32'h00000004;
  localparam word_t MisaM = 32'h00001000;
  localparam word_t MisaU = 32'h00100000;
  localparam word_t MstatusMie = 32'h00000008;
  localparam word_t MstatusMpie = 32'h00000080;
  localparam word_t MstatusVs = 32'h00000600;
  localparam word_t MstatusMpp = 32'h00001800;
  localparam word_t MstatusMprv = 32'h00020000;
  localparam word_t MstatusTw = 32'h00200000;
  localparam word_t MstatusSd = 32'h80000000;
  localparam word_t User = word_t'(ModeUser);
  localparam word_t Machine = word_t'(ModeMachine);
  localparam word_t IrqMask = 32'd1 << IrqSoftware | 32'd1 << IrqTimer | 32'd1 << IrqExternal;

  word_t mstatus_q, mie_q, mie_d, mtvec_q, mscratch_q, mepc_q, mcause_q, mtval_q;
  word_t privilege_q, mcounteren_q, mip;
  logic  enabled;

  assign mip = word_t'(irq_software_i) << IrqSoftware | word_t'(irq_timer_i) << IrqTimer |
               word_t'(irq_external_i) << IrqExternal;

  assign enabled = (mstatus_q & MstatusMie) != '0;
  assign mepc_o  = mepc_q & ((omit_i & OmitCompressed) != '0 ? ~32'd3 : ~32'd1);

  function automatic word_t misa();
    return MisaRv32i | ((omit_i & (OmitAmo | OmitLrsc)) == '0 ? MisaA : '0) |
           ((omit_i & OmitCompressed) == '0 ? MisaC : '0) |
           ((omit_i & (OmitMultiply | OmitDivide)) == '0 ? MisaM : '0) | (user_mode_i ? MisaU : '0);
  endfunction

  // The levels that the core lacks count as user mode, if it has that.
  function automatic logic returns_to_user();
    return user_mode_i && (mstatus_q & MstatusMpp) != MstatusMpp;
  endfunction

  // The fields MPRV and TW, at their places in mstatus.
  function automatic word_t user_fields();
    return user_mode_i ? mstatus_q & (MstatusMprv | MstatusTw) : '0;
  endfunction

  always_comb begin
    user_o      = 1'b0;
    data_user_o = 1'b0;
    if (user_mode_i) begin
      user_o      = (privilege_q & Machine) != Machine;
      data_user_o = user_o || (mstatus_q & MstatusMprv) != '0 && returns_to_user();
    end
  end

  assign wfi_traps_o  = (mstatus_q & MstatusTw) != '0;
  assign mcounteren_o = mcounteren_q;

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
        CsrMstatus:    read_data = mstatus_q & (MstatusMie | MstatusMpie) | user_fields() |
                                   (returns_to_user() ? '0 : MstatusMpp) |
                                   vs | (vs == MstatusVs ? MstatusSd : '0);
        CsrMisa:       read_data = misa();
        CsrMie:        read_data = mie_q & IrqMask;
        CsrMtvec:      read_data = mtvec_q & ~32'd2;
        CsrMcounteren: read_data = user_mode_i ? mcounteren_q : '0;
        CsrMscratch:   read_data = mscratch_q;
        CsrMepc:       read_data = mepc_o;
        CsrMcause:     read_data = mcause_q;
        CsrMtval:      read_data = mtval_q;
        CsrMip:        read_data = mip;
        default:       read_data = is_counter_csr(csr_i) ? counter_data :
                                   is_pmp_csr(csr_i)     ? pmp_read_data_i : '0;
      endcase
      operand    = funct3_i[2] ? immediate_i : rs1_i;
      write_data = !funct3_i[1] ? operand :
                   funct3_i[0]  ? read_data & ~operand : read_data | operand;
      if (csr_i == CsrMie) mie_d = write_data & IrqMask;
    end
  end

  assign write_data_o = write_data;

  logic  writes_counter_q;
  csr_t  csr_q;
  word_t write_data_q;

  // The time is never written, so it skips read_data, which would otherwise move in every cycle.
  always_ff @(posedge clk_i) begin
    if (access_i) begin
      result_o         <= csr_i == {BankUserLow, CounterTime}  ? time_i[31:0] :
                          csr_i == {BankUserHigh, CounterTime} ? time_i[63:32] : read_data;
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
    .read_i      (counter_read_i),
    .read_csr_i  (csr_i),
    .read_data_o (counter_data),
    .write_i     (counter_write_i && writes_counter_q),
    .write_csr_i (csr_q),
    .write_data_i(write_data_q)
  );

  function automatic word_t mstatus_in_handler();
    return vs | user_fields() | (enabled ? MstatusMpie : '0) | (user_o ? '0 : MstatusMpp);
  endfunction

  function automatic word_t mstatus_after_mret();
    return vs | user_fields() & ~(returns_to_user() ? MstatusMprv : '0) | MstatusMpie |
           ((mstatus_q & MstatusMpie) != '0 ? MstatusMie : '0);
  endfunction

  // An interrupt's handler has issued but not executed, so the instruction before it may yet trap.
  // mstatus then already holds what that exception must save.
  logic entering_q;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) entering_q <= 1'b0;
    else if (interrupt_i != IrqNone) entering_q <= 1'b1;
    else if (entering_q) entering_q <= !ex_execute_i && !exception_i;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      privilege_q  <= Machine;
      mstatus_q    <= '0;
      mie_q        <= '0;
      mtvec_q      <= '0;
      mcounteren_q <= '0;
      mscratch_q   <= '0;
      mepc_q       <= '0;
      mcause_q     <= '0;
      mtval_q      <= '0;
    end else if (exception_i) begin
      if (!entering_q) mstatus_q <= mstatus_in_handler();
      privilege_q <= Machine;
      mepc_q      <= exception_pc_i;
      mcause_q    <= word_t'(exception_code_i);
      mtval_q     <= exception_value_i;
    end else if (interrupt_i != IrqNone) begin
      // The handler may issue in the cycle in which the instruction before it is accepted.
      mstatus_q   <= mstatus_in_handler() | (vector_accepted_i ? MstatusVs : '0);
      privilege_q <= Machine;
      mepc_q      <= interrupt_pc_i;
      mcause_q    <= {1'b1, 31'(interrupt_i)};
      mtval_q     <= '0;
    end else if (mret_i) begin
      mstatus_q   <= mstatus_after_mret();
      privilege_q <= returns_to_user() ? User : Machine;
    end else if (vector_accepted_i) begin
      mstatus_q <= mstatus_q | MstatusVs;
    end else if (access_i && writes_i) begin
      mie_q <= mie_d;
      case (csr_i)
        CsrMstatus:    mstatus_q <= write_data;
        CsrMtvec:      if (!write_data[1]) mtvec_q <= write_data;
        CsrMcounteren: mcounteren_q <= write_data;
        CsrMscratch:   mscratch_q <= write_data;
        CsrMepc:       mepc_q <= write_data;
        CsrMcause:     mcause_q <= write_data;
        CsrMtval:      mtval_q <= write_data;
        default:       ;
      endcase
    end
  end

  // A write to mie takes one cycle, in which ID must already decide by the new value.
  word_t pending;

  assign pending = mip & mie_d;
  assign wake_o  = pending != '0;
  assign irq_o   = !wake_o || !enabled && !user_o ? IrqNone :
                   pending[5'(IrqExternal)]       ? IrqExternal :
                   pending[5'(IrqSoftware)]       ? IrqSoftware : IrqTimer;

  assign exception_vector_o = {mtvec_q[31:2], 2'b00};
  assign interrupt_vector_o = exception_vector_o + (mtvec_q[0] ? word_t'(irq_o) << 2 : '0);

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    // The chain of conditions above would drop the write.
    if (access_i && writes_i) begin
      WriteIsAlone_A: assert (!exception_i && !mret_i && !vector_accepted_i)
        else $error("a CSR was written in a cycle in which something else changed the CSRs");
    end
  end
`endif

endmodule
