// The registers on an OBI port that never waits, and the checks that a job must pass.
module mckeycutter_registers
  import mckeycutter_encoding_pkg::*;
  import mckeycutter_job_pkg::*;
  import mckeycutter_pkg::*;
#(
  parameter bit MakesKeys = 1'b1
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  word_t       ram_base_i,
  input  word_t       ram_size_i,

  input  logic        req_i,
  input  logic [11:0] offset_i,
  input  logic        we_i,
  input  logic [3:0]  be_i,
  input  word_t       wdata_i,
  output logic        rvalid_o,
  output word_t       rdata_o,
  output logic        err_o,

  output logic        start_o,  // It is high in the first cycle of busy_o.
  output job_t        job_o,
  output arguments_t  arguments_o,
  input  logic        finish_i,  // It is high in the last cycle of busy_o.
  input  word_t       keys_i,
  input  word_t       attempts_i,
  input  logic        bus_error_i,  // A DMA response is an error.

  output logic        busy_o,
  output logic        irq_o
);

  function automatic logic [3:0] slot(logic [11:0] offset);
    return 4'((offset - RegStatus) >> 2);
  endfunction

  // The slots that are written have names, since Verilator 5.032 fails on a call left of `<=`.
  localparam logic [3:0] StatusSlot = slot(RegStatus);
  localparam logic [3:0] EnableSlot = slot(RegEnable);
  localparam logic [3:0] KeysSlot = slot(RegKeys);
  localparam logic [3:0] AttemptsSlot = slot(RegAttempts);

  localparam word_t StatusFault = StatusError | 32'hf << StatusCauseShift;

  word_t [slot(RegAttempts):0] saved_q;  // The registers from STATUS on.
  word_t                       status, set, source, destination, public_key, count, seeds, run_bits;
  logic                        legal, writes, is_argument, job_failed_q;
  logic [3:0]                  accessed_slot;

  assign status      = saved_q[slot(RegStatus)];
  assign set         = saved_q[slot(RegSet)];
  assign source      = saved_q[slot(RegSource)];
  assign destination = saved_q[slot(RegDestination)];
  assign public_key  = saved_q[slot(RegPublicKey)];
  assign count       = saved_q[slot(RegCount)];
  assign seeds       = saved_q[slot(RegSeeds)];
  assign run_bits    = saved_q[slot(RegRunBits)];

  assign arguments_o = '{source, destination, public_key, 14'(count), 17'(seeds), 4'(run_bits)};
  assign busy_o      = |(status & StatusBusy);
  assign irq_o       = saved_q[slot(RegEnable)][0] && |(status & (StatusDone | StatusError));

  assign legal         = be_i == '1 && offset_i[1:0] == '0;
  assign writes        = req_i && we_i && legal;
  assign is_argument   = offset_i >= RegSet && offset_i <= RegRunBits;
  assign accessed_slot = slot(offset_i);

  function automatic job_t job_of(word_t command);
    if (!MakesKeys) begin
      return '{sort: command == CommandSort, wipe: command == CommandWipe, default: '0};
    end
    return '{batch: (command & ~CommandMeasure) == CommandBatch, secret: command == CommandSecret,
             sort: command == CommandSort, wipe: command == CommandWipe,
             measure: |(command & CommandMeasure), set_id: set_t'(set)};
  endfunction

  function automatic logic in_ram(word_t address, word_t bytes);
    word_t offset;
    offset = address - ram_base_i;
    return 33'(offset) + 33'(bytes) <= 33'(ram_size_i);
  endfunction

  function automatic logic counts_fit(logic sort, logic batch);
    if (sort) return count inside {[1 : MaxWords]} && run_bits inside {[MinRunBits : MaxRunBits]};
    return !batch || (count inside {[1 : MaxKeys]} && seeds inside {[1 : MaxSeeds]});
  endfunction

  // The counts have passed their own check by now, so no product overflows.
  function automatic logic buffers_fit(job_t job);
    word_t keys, read, written;
    keys    = job.batch ? word_t'(count[10:0]) : 1;
    read    = job.sort ? count << 2 : job.batch ? seeds * SeedBytes : SeedBytes;
    written = (job.sort ? count : keys * word_t'(record_words(sizes_of(job.set_id)))) << 2;
    if (job.wipe) return 1'b1;
    if (source[1:0] != '0 || !in_ram(source, read)) return 1'b0;
    if (job.measure) return 1'b1;
    if (destination[1:0] != '0 || !in_ram(destination, written)) return 1'b0;
    return job.sort || job.secret || in_ram(public_key, keys * key_bytes(sizes_of(job.set_id)));
  endfunction

  // Why the job may not start, or zero if it may.
  function automatic logic [3:0] cause_against(word_t command);
    job_t job;
    job = job_of(command);
    if (busy_o) return CauseBusy;
    if (!(job.batch || job.secret || job.sort || job.wipe ||
          MakesKeys && (command & ~CommandMeasure) == CommandKey)) begin
      return CauseCommand;
    end
    if (!job.sort && !job.wipe && set > word_t'(Set8192128)) return CauseSet;
    if (!counts_fit(job.sort, job.batch)) return CauseCount;
    return buffers_fit(job) ? '0 : CauseAddress;
  endfunction

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      saved_q      <= '0;
      start_o      <= 1'b0;
      job_o        <= '0;
      job_failed_q <= 1'b0;
    end else begin
      automatic word_t next_status = status;
      automatic logic [3:0] cause = '0;

      start_o <= 1'b0;
      if (writes) begin
        if (offset_i == RegCommand) begin
          cause = cause_against(wdata_i);
          if (cause == '0) begin
            next_status = StatusBusy;
            start_o <= 1'b1;
            job_o   <= job_of(wdata_i);
          end
        end else if (offset_i == RegStatus) begin
          if (|(wdata_i & StatusDone)) next_status &= ~StatusDone;
          if (|(wdata_i & StatusError)) next_status &= ~StatusFault;
        end else if (offset_i == RegEnable) begin
          saved_q[EnableSlot] <= word_t'(wdata_i[0]);
        end else if (is_argument) begin
          if (busy_o) cause = CauseBusy;
          else saved_q[accessed_slot] <= wdata_i;
        end
      end

      // A job that meets a bus error runs to its end, and reports it then.
      job_failed_q <= !finish_i && (job_failed_q || bus_error_i);
      if (finish_i && job_failed_q) cause = CauseBus;

      if (cause != '0) begin
        next_status = next_status & ~StatusFault | StatusError | word_t'(cause) << StatusCauseShift;
      end
      if (finish_i) begin
        next_status = next_status & ~StatusBusy | (job_failed_q ? '0 : StatusDone);
        saved_q[KeysSlot]     <= keys_i;
        saved_q[AttemptsSlot] <= attempts_i;
      end
      saved_q[StatusSlot] <= next_status;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      rvalid_o <= 1'b0;
      err_o    <= 1'b0;
      rdata_o  <= '0;
    end else begin
      rvalid_o <= req_i;
      if (req_i) begin
        err_o   <= !legal;
        rdata_o <= offset_i inside {[RegStatus : RegAttempts]} ? saved_q[accessed_slot] : '0;
      end
    end
  end

endmodule
