// Decides from the stage registers whether the instruction in decode may go on, and whether a load
// or a store of a line may go ahead.
module csram_hazards
  import csram_pkg::*;
(
  input  instruction_t decode_i,
  input  instruction_t read1_i,
  input  instruction_t read2_i,
  input  instruction_t execute1_i,
  input  instruction_t execute2_i,
  input  instruction_t write_back_i,
  output logic         stall_o,

  input  index_t       access_index_i,
  output logic         may_load_o,
  output logic         may_store_o
);

  // Each of these functions uses only a few fields of its stage.
  /* verilator lint_off UNUSEDSIGNAL */
  function automatic logic writes(instruction_t stage, index_t index);
    return stage.valid && stage.d == index;
  endfunction

  function automatic logic reads_as_a(instruction_t stage, index_t index);
    return stage.reads_a && stage.a == index;
  endfunction

  function automatic logic reads_as_b(instruction_t stage, index_t index);
    return stage.reads_b && stage.b == index;
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  // stale_in_N says whether a write to the line is still to come, or under way, N cycles from now.
  function automatic logic stale_in_3(index_t index);
    return writes(read1_i, index) || writes(read2_i, index);
  endfunction

  function automatic logic stale_in_2(index_t index);
    return stale_in_3(index) || writes(execute1_i, index);
  endfunction

  function automatic logic stale_in_1(index_t index);
    return stale_in_2(index) || writes(execute2_i, index);
  endfunction

  // An instruction's reads are consecutive, so if the first finds the port free, all do.
  logic port_taken_next;
  assign port_taken_next = read1_i.reads_b || read2_i.reads_d;

  assign stall_o = (decode_i.reads_a && (port_taken_next || stale_in_1(decode_i.a))) ||
                   (decode_i.reads_b && stale_in_2(decode_i.b)) ||
                   (decode_i.reads_d && stale_in_3(decode_i.d));

  // A read of d needs no term of its own, because the write follows it.
  logic port_taken, write_pending, read_pending;
  assign port_taken    = read1_i.reads_a || read2_i.reads_b || execute1_i.reads_d;
  assign write_pending = writes(decode_i, access_index_i) || stale_in_1(access_index_i) ||
                         writes(write_back_i, access_index_i);
  assign read_pending  = reads_as_a(decode_i, access_index_i) ||
                         reads_as_b(decode_i, access_index_i) ||
                         reads_as_a(read1_i, access_index_i) ||
                         reads_as_b(read1_i, access_index_i) ||
                         reads_as_b(read2_i, access_index_i);

  assign may_load_o  = !port_taken && !write_pending;
  assign may_store_o = !write_back_i.valid && !write_pending && !read_pending;

endmodule
