// Sorts a request into a load, a store, an instruction or a bus error. An error is answered at
// once, so this works on the bus, ahead of the pipeline.
module csram_decoder
  import csram_encoding_pkg::*;
  import csram_pkg::*;
(
  input  logic [4:0]   index_bits_i,
  input  logic [31:0]  addr_i,
  input  logic         we_i,
  input  logic [3:0]   be_i,
  input  logic [31:0]  wdata_i,

  output request_e     request_o,
  output cause_t       cause_o,
  output instruction_t instruction_o
);

  function automatic logic is_lane_operation(opcode_t operation);
    return operation inside {Broadcast, [CopyIfEq : CopyIfNe], ShiftLeft, ShiftRight, Absolute,
                             [Add : MultiplyAdd], AddSaturated, SubtractSaturated};
  endfunction

  function automatic logic exists(logic [31:0] index);
    return index >> index_bits_i == '0;
  endfunction

  opcode_t opcode, operation;
  lanes_e  lanes;
  logic    known, form_u, form_i;

  assign opcode = addr_i[OpcodeShift+:$bits(opcode_t)];

  always_comb begin
    known = 1'b1;
    if (is_lane_operation(opcode - Lanes8)) begin
      lanes     = ByteLanes;
      operation = opcode - Lanes8;
    end else if (is_lane_operation(opcode - Lanes16)) begin
      lanes     = HalfLanes;
      operation = opcode - Lanes16;
    end else if (is_lane_operation(opcode - Lanes32)) begin
      lanes     = WordLanes;
      operation = opcode - Lanes32;
    end else begin
      lanes     = WholeLine;
      operation = opcode;
      known     = opcode inside {Swap32, Copy, Swap64, Not, OrReduce, [And : Xnor]};
    end
    form_u = operation == Broadcast;
    form_i = operation inside {ShiftLeft, ShiftRight, Absolute, Swap32, Copy, Swap64, Not,
                               OrReduce};
  end

  assign instruction_o = '{
    valid:     1'b1,
    reads_a:   !form_u,
    reads_b:   !form_u && !form_i,
    reads_d:   operation == MultiplyAdd,
    lanes:     lanes,
    operation: operation,
    d:         addr_i[DestinationShift+:IndexWidth],
    b:         wdata_i[31:16],
    a:         wdata_i[15:0]
  };

  logic in_instruction_window;
  assign in_instruction_window = addr_i - InstructionBase < InstructionBytes;

  always_comb begin
    cause_o = ErrorNone;
    if (!in_instruction_window) begin
      if (!exists((addr_i - MemoryBase) >> OffsetWidth)) cause_o = ErrorAddress;
    end else if (!we_i || be_i != '1) begin
      cause_o = ErrorNotAWord;
    end else if (!known) begin
      cause_o = ErrorOpcode;
    end else if (!exists(32'(instruction_o.d))) begin
      cause_o = ErrorDestination;
    end else if (instruction_o.reads_a && !exists(32'(instruction_o.a))) begin
      cause_o = ErrorFirstSource;
    end else if (instruction_o.reads_b && !exists(32'(instruction_o.b))) begin
      cause_o = ErrorSecondSource;
    end
  end

  always_comb begin
    if (cause_o != ErrorNone) request_o = RequestError;
    else if (in_instruction_window) request_o = RequestInstruction;
    else request_o = we_i ? RequestStore : RequestLoad;
  end

endmodule
