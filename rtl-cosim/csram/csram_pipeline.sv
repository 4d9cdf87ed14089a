// The six stages. Only decode stalls. The array answers a read in the next cycle, so a arrives in
// read 2, b in execute 1 and d in execute 2.
module csram_pipeline
  import csram_pkg::*;
(
  input  logic         clk_i,
  input  logic         rst_ni,

  input  logic         take_i,
  input  instruction_t instruction_i,
  output logic         may_take_o,
  output logic         busy_o,

  input  index_t       access_index_i,
  output logic         may_load_o,
  output logic         may_store_o,

  output logic         read_o,
  output index_t       read_index_o,
  input  line_t        read_data_i,

  output logic         write_o,
  output index_t       write_index_o,
  output byte_mask_t   write_bytes_o,
  output line_t        write_data_o
);

  instruction_t decode_q, read1_q, read2_q, execute1_q, execute2_q, write_back_q;
  logic         stall;

  csram_hazards u_hazards (
    .decode_i    (decode_q),
    .read1_i     (read1_q),
    .read2_i     (read2_q),
    .execute1_i  (execute1_q),
    .execute2_i  (execute2_q),
    .write_back_i(write_back_q),
    .stall_o     (stall),
    .access_index_i,
    .may_load_o,
    .may_store_o
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      decode_q     <= '0;
      read1_q      <= '0;
      read2_q      <= '0;
      execute1_q   <= '0;
      execute2_q   <= '0;
      write_back_q <= '0;
    end else begin
      if (!stall) decode_q <= take_i ? instruction_i : '0;
      read1_q      <= stall ? '0 : decode_q;
      read2_q      <= read1_q;
      execute1_q   <= read2_q;
      execute2_q   <= execute1_q;
      write_back_q <= execute2_q;
    end
  end

  assign may_take_o = !stall;
  assign busy_o     = decode_q.valid || read1_q.valid || read2_q.valid || execute1_q.valid ||
                      execute2_q.valid || write_back_q.valid;

  assign read_o       = read1_q.reads_a || read2_q.reads_b || execute1_q.reads_d;
  assign read_index_o = read1_q.reads_a ? read1_q.a : read2_q.reads_b ? read2_q.b : execute1_q.d;

  line_t      a_q, result, result_q, sums;
  byte_mask_t bytes, bytes_q;

  csram_alu u_alu (
    .valid_i    (execute1_q.valid),
    .lanes_i    (execute1_q.lanes),
    .operation_i(execute1_q.operation),
    .data_i     ({execute1_q.b, execute1_q.a}),
    .a_i        (a_q),
    .b_i        (read_data_i),
    .result_o   (result),
    .bytes_o    (bytes)
  );

  csram_accumulator u_accumulator (
    .lanes_i   (execute2_q.lanes),
    .products_i(result_q),
    .d_i       (read_data_i),
    .sums_o    (sums)
  );

  always_ff @(posedge clk_i) begin
    if (read2_q.reads_a) a_q <= read_data_i;
    if (execute1_q.valid) begin
      result_q <= result;
      bytes_q  <= bytes;
    end
    if (execute2_q.valid) begin
      write_data_o  <= execute2_q.reads_d ? sums : result_q;
      write_bytes_o <= bytes_q;
    end
  end

  assign write_o       = write_back_q.valid;
  assign write_index_o = write_back_q.d;

`ifndef SYNTHESIS
  OneReader_A: assert property (@(posedge clk_i)
      $onehot0({read1_q.reads_a, read2_q.reads_b, execute1_q.reads_d}))
    else $error("two instructions read in one cycle");
  RoomInDecode_A: assert property (@(posedge clk_i) take_i |-> !stall)
    else $error("an instruction is granted while decode stalls");
  StallEnds_A: assert property (@(posedge clk_i)
      stall |-> read1_q.valid || read2_q.valid || execute1_q.valid || execute2_q.valid)
    else $error("decode waits for nothing");
`endif

endmodule
