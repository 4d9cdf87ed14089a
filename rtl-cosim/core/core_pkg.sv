// Encodings of the RISC-V ISA, and the types that pass between the core's modules.
package core_pkg;
  import cvxif_pkg::word_t;

  typedef logic [4:0] reg_t;
  typedef logic [11:0] csr_t;

  parameter reg_t RegZero = 5'd0;
  parameter reg_t RegRa = 5'd1;
  parameter reg_t RegSp = 5'd2;
  parameter reg_t RegA0 = 5'd10;

  typedef enum logic [6:0] {
    OpcodeLoad    = 7'h03,
    OpcodeLoadFp  = 7'h07,
    OpcodeMiscMem = 7'h0f,
    OpcodeOpImm   = 7'h13,
    OpcodeAuipc   = 7'h17,
    OpcodeStore   = 7'h23,
    OpcodeStoreFp = 7'h27,
    OpcodeAmo     = 7'h2f,
    OpcodeOp      = 7'h33,
    OpcodeLui     = 7'h37,
    OpcodeMadd    = 7'h43,
    OpcodeMsub    = 7'h47,
    OpcodeNmsub   = 7'h4b,
    OpcodeNmadd   = 7'h4f,
    OpcodeOpV     = 7'h57,
    OpcodeBranch  = 7'h63,
    OpcodeJalr    = 7'h67,
    OpcodeJal     = 7'h6f,
    OpcodeSystem  = 7'h73
  } opcode_e;

  parameter word_t InstrEcall = 32'h00000073;
  parameter word_t InstrEbreak = 32'h00100073;
  parameter word_t InstrWfi = 32'h10500073;
  parameter word_t InstrMret = 32'h30200073;

  parameter csr_t CsrVstart = 12'h008;
  parameter csr_t CsrVxsat = 12'h009;
  parameter csr_t CsrVxrm = 12'h00a;
  parameter csr_t CsrVcsr = 12'h00f;
  parameter csr_t CsrMstatus = 12'h300;
  parameter csr_t CsrMisa = 12'h301;
  parameter csr_t CsrMie = 12'h304;
  parameter csr_t CsrMtvec = 12'h305;
  parameter csr_t CsrMcounteren = 12'h306;
  parameter csr_t CsrMenvcfg = 12'h30a;
  parameter csr_t CsrMstatush = 12'h310;
  parameter csr_t CsrMenvcfgh = 12'h31a;
  parameter csr_t CsrMscratch = 12'h340;
  parameter csr_t CsrMepc = 12'h341;
  parameter csr_t CsrMcause = 12'h342;
  parameter csr_t CsrMtval = 12'h343;
  parameter csr_t CsrMip = 12'h344;
  parameter csr_t CsrPmpcfg0 = 12'h3a0;
  parameter csr_t CsrPmpcfg3 = 12'h3a3;
  parameter csr_t CsrPmpaddr0 = 12'h3b0;
  parameter csr_t CsrPmpaddr15 = 12'h3bf;
  parameter csr_t CsrVl = 12'hc20;
  parameter csr_t CsrVtype = 12'hc21;
  parameter csr_t CsrVlenb = 12'hc22;
  parameter csr_t CsrMvendorid = 12'hf11;
  parameter csr_t CsrMconfigptr = 12'hf15;

  // The counters' CSRs come in banks of 32, named by the top seven bits of their numbers.
  parameter logic [6:0] BankEvents = 7'h19;  // mcountinhibit, then mhpmevent3 and up.
  parameter logic [6:0] BankMachineLow = 7'h58;
  parameter logic [6:0] BankMachineHigh = 7'h5c;
  parameter logic [6:0] BankUserLow = 7'h60;
  parameter logic [6:0] BankUserHigh = 7'h64;

  parameter logic [4:0] CounterCycle = 5'd0;
  parameter logic [4:0] CounterTime = 5'd1;
  parameter logic [4:0] CounterInstret = 5'd2;

  function automatic logic is_counter_csr(csr_t csr);
    unique case (csr[11:5])
      BankEvents:                      return csr[4:0] != CounterTime && csr[4:0] != CounterInstret;
      BankMachineLow, BankMachineHigh: return csr[4:0] != CounterTime;
      BankUserLow, BankUserHigh:       return 1'b1;
      default:                         return 1'b0;
    endcase
  endfunction

  function automatic logic is_pmp_csr(csr_t csr);
    return csr inside {[CsrPmpcfg0 : CsrPmpcfg3], [CsrPmpaddr0 : CsrPmpaddr15]};
  endfunction

  parameter logic [1:0] ModeUser = 2'd0;
  parameter logic [1:0] ModeMachine = 2'd3;

  // The values are those of mcause, except that a misaligned fetch leaves its 0 to CauseNone.
  typedef enum logic [3:0] {
    CauseNone            = 4'd0,
    CauseFetchFault      = 4'd1,
    CauseIllegal         = 4'd2,
    CauseBreakpoint      = 4'd3,
    CauseLoadMisaligned  = 4'd4,
    CauseLoadFault       = 4'd5,
    CauseStoreMisaligned = 4'd6,
    CauseStoreFault      = 4'd7,
    CauseUserEcall       = 4'd8,
    CauseEcall           = 4'd11,
    CauseFetchMisaligned = 4'd14
  } cause_e;

  // Any exception's mcause. A coprocessor may give one that the core does not know.
  typedef logic [5:0] code_t;

  typedef enum logic [3:0] {
    IrqNone     = 4'd0,
    IrqSoftware = 4'd3,
    IrqTimer    = 4'd7,
    IrqExternal = 4'd11
  } irq_e;

  // Which half word of an instruction could not be fetched.
  typedef enum logic [1:0] {
    FetchOk,
    FetchFailedLower,
    FetchFailedUpper
  } fetch_status_e;

  // What executes an instruction. UnitNone marks an empty stage.
  typedef enum logic [4:0] {
    UnitNone,
    UnitAlu,
    UnitJal,
    UnitJalr,
    UnitBranch,
    UnitBit,
    UnitMultiplier,
    UnitDivider,
    UnitMemory,
    UnitFastCsr,
    UnitSlowCsr,
    UnitOffload,
    UnitFence,
    UnitFenceI,
    UnitMret,
    UnitWfi,
    UnitHostCall,
    UnitTrap
  } unit_e;

  // Operations that funct3 alone does not tell apart.
  typedef enum logic [5:0] {
    OpNone,
    // ALU
    OpAdd, OpSub, OpSll, OpSrl, OpSra, OpSlt, OpSltu, OpXor, OpOr, OpAnd, OpImmediate,
    // Bit unit
    OpSh1add, OpSh2add, OpSh3add,
    OpAndn, OpOrn, OpXnor, OpRol, OpRor, OpRev8, OpOrcB, OpSextB, OpSextH,
    OpClz, OpCtz, OpCpop, OpMin, OpMinu, OpMax, OpMaxu,
    OpClmul, OpClmulh, OpClmulr,
    OpBclr, OpBext, OpBinv, OpBset,
    OpPack, OpPackh, OpBrev8, OpZip, OpUnzip,
    // Load/store unit
    OpLoad, OpStore, OpLr, OpSc, OpAmo,
    // CSRs
    OpCsrRead, OpCsrWrite,
    // An offload that mstatus.VS governs
    OpVector
  } op_e;

  typedef enum logic [4:0] {
    AmoAdd  = 5'h00,
    AmoSwap = 5'h01,
    AmoLr   = 5'h02,
    AmoSc   = 5'h03,
    AmoXor  = 5'h04,
    AmoOr   = 5'h08,
    AmoAnd  = 5'h0c,
    AmoMin  = 5'h10,
    AmoMax  = 5'h14,
    AmoMinu = 5'h18,
    AmoMaxu = 5'h1c
  } amo_e;

  // A register that the instruction does not use is given as x0. The fields that are tested most
  // come last, which puts them in the bits that a simulator reaches fastest.
  typedef struct packed {
    reg_t       rs3;
    reg_t       rs2;
    cause_e     cause;
    logic [2:0] funct3;
    logic       use_immediate;  // The immediate takes the place of rs2.
    reg_t       rs1;
    reg_t       rd;
    op_e        op;
    unit_e      unit;
  } decoded_t;

  // Why a stage is empty. The reason travels down the pipeline, to be counted in program order.
  typedef enum logic [2:0] {
    BubbleOther,
    BubbleFetch,
    BubbleLoadUse,
    BubbleJalr,
    BubbleSleep
  } bubble_e;

  // The bits of mhpmevent.
  typedef struct packed {
    logic stall;
    logic compressed;
    logic taken_branch;
    logic branch;
    logic jump;
    logic store;
    logic load;
    logic fetch_wait;
    logic jalr_hazard;
    logic load_use_hazard;
    logic instruction;
    logic cycle;
  } events_t;

  function automatic logic is_compressed(logic [1:0] quadrant);
    return quadrant != 2'b11;
  endfunction

  function automatic logic [5:0] leading_zeros(word_t value);
    logic [5:0] count = '0;
    word_t      rest = value;
    for (int width = 16; width > 0; width /= 2) begin
      if (rest >> (32 - width) == '0) begin
        count += 6'(width);
        rest <<= width;
      end
    end
    return rest[31] ? count : 6'd32;
  endfunction

endpackage
