// Runs a job. For keys it schedules parts A and B, which meet only at the handover.
module mckeycutter_controller
  import mckeycutter_encoding_pkg::*;
  import mckeycutter_job_pkg::*;
  import mckeycutter_pkg::*;
#(
  parameter int unsigned WipeCycles = 18304,
  parameter bit          MakesKeys  = 1'b1
) (
  input  logic       clk_i,
  input  logic       rst_ni,

  input  logic       start_i,
  input  job_t       job_i,
  input  arguments_t arguments_i,
  output logic       finish_o,
  output word_t      keys_o,
  output word_t      attempts_o,

  // While wipe_o is high, the index goes round and round, and each memory writes the word at it.
  // Registers either clear, or take the zeros that reach them. All other control stays idle.
  output logic        wipe_o,
  output logic [11:0] wipe_index_o,

  output logic       clear_a_o,
  output logic       attempt_o,  // Starts the expander.
  input  logic       a_done_i,
  input  logic       a_failed_i,
  output logic       sort_o,
  output logic [3:0] run_bits_o,
  input  logic       sorted_i,

  output logic       handover_o,
  input  logic       handed_over_i,

  output logic       clear_b_o,
  input  logic       loaded_i,
  output logic       eliminate_o,
  input  logic       b_done_i,
  input  logic       b_failed_i,
  output word_t      key_address_o,

  output logic       read_o,
  output word_t      read_address_o,
  output count_t     read_words_o,
  output logic       stop_reading_o,
  input  logic       read_valid_i,
  output logic       write_o,
  output word_t      write_address_o,
  output count_t     write_words_o,
  input  logic       writing_i,
  input  logic       dma_idle_i
);

  typedef enum logic [2:0] {Idle, SortRead, SortStart, Sorting, Generating, Wiping, Ending} job_e;
  typedef enum logic [2:0] {AIdle, AAsk, AFetch, ABegin, AWork, AOffer, AHandover} part_a_e;
  typedef enum logic [1:0] {BIdle, BLoad, BEliminate, BRecord} part_b_e;

  job_e    job_q, job_d;
  part_a_e a_q, a_d, a_next_attempt;
  part_b_e b_q, b_d;
  word_t   begun_q;  // How many attempts part A has begun.
  word_t   read_offset_q, write_offset_q;
  count_t  keys_q, unread_q;
  sizes_t  sizes;
  logic    read_all, made_key, has_all_keys, out_of_seeds, writes_record;

  logic [$clog2(WipeCycles)-1:0] wiped_q;

  assign sizes        = sizes_of(job_i.set_id);
  assign read_all     = read_valid_i && unread_q == 1;
  assign has_all_keys = made_key && (!job_i.batch || keys_q + 1'b1 == arguments_i.count);
  assign out_of_seeds = job_q == Generating && a_q == AIdle && b_q == BIdle;

  always_comb begin
    job_d = job_q;
    unique case (job_q)
      Idle:       if (start_i) job_d = job_i.sort ? SortRead : job_i.wipe ? Wiping : Generating;
      SortRead:   if (read_all) job_d = SortStart;
      SortStart:  job_d = Sorting;
      Sorting:    if (sorted_i) job_d = Ending;
      Generating: if (has_all_keys || out_of_seeds) job_d = Ending;
      Wiping:     if (32'(wiped_q) == WipeCycles - 1) job_d = Ending;
      default:    if (finish_o) job_d = Idle;
    endcase
  end

  always_comb begin
    if (!job_i.batch) a_next_attempt = ABegin;
    else a_next_attempt = begun_q == word_t'(arguments_i.seeds) ? AIdle : AAsk;

    a_d = a_q;
    unique case (a_q)
      AIdle:   if (start_i && !job_i.sort && !job_i.wipe) a_d = AAsk;
      AAsk:    a_d = AFetch;
      AFetch:  if (read_all) a_d = ABegin;
      ABegin:  a_d = AWork;
      AWork:   if (a_done_i) a_d = a_failed_i ? a_next_attempt : AOffer;
      AOffer:  if (handover_o) a_d = AHandover;
      default: if (handed_over_i) a_d = a_next_attempt;
    endcase
    if (has_all_keys || !MakesKeys) a_d = AIdle;
  end

  always_comb begin
    b_d = b_q;
    unique case (b_q)
      BIdle:      if (handover_o) b_d = BLoad;
      BLoad:      if (loaded_i) b_d = job_i.secret ? BRecord : BEliminate;
      BEliminate: if (b_done_i) b_d = b_failed_i || job_i.measure ? BIdle : BRecord;
      default:    if (!writing_i) b_d = BIdle;
    endcase
    if (!MakesKeys) b_d = BIdle;
  end

  assign made_key = b_q == BRecord ? !writing_i
                                   : b_q == BEliminate && b_done_i && !b_failed_i && job_i.measure;
  assign writes_record = b_q != BRecord && b_d == BRecord;

  assign attempt_o   = a_q == ABegin;
  assign handover_o  = a_q == AOffer && b_q == BIdle;
  assign eliminate_o = b_q == BLoad && b_d == BEliminate;
  assign sort_o      = job_q == SortStart;
  assign run_bits_o  = job_i.sort ? arguments_i.run_bits : sizes.wide ? 4'd13 : 4'd12;
  assign finish_o    = job_q == Ending && !writing_i && dma_idle_i && !wipe_o;
  assign clear_a_o   = attempt_o || finish_o;
  assign clear_b_o   = handover_o || finish_o;
  assign keys_o      = word_t'(keys_q);

  assign wipe_index_o = wiped_q[11:0];

  assign read_o          = a_q == AAsk || (start_i && job_i.sort);
  assign read_address_o  = arguments_i.source + read_offset_q;
  assign read_words_o    = job_i.sort ? arguments_i.count : count_t'(SeedWords);
  assign stop_reading_o  = has_all_keys;
  assign write_o         = writes_record || (job_q == Sorting && sorted_i);
  assign write_address_o = arguments_i.destination + write_offset_q;
  assign write_words_o   = job_i.sort ? arguments_i.count : record_words(sizes);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      job_q          <= Idle;
      a_q            <= AIdle;
      b_q            <= BIdle;
      read_offset_q  <= '0;
      write_offset_q <= '0;
      wipe_o         <= 1'b0;
      wiped_q        <= '0;
    end else begin
      job_q   <= job_d;
      a_q     <= a_d;
      b_q     <= b_d;
      wipe_o  <= job_q == Wiping;
      wiped_q <= job_q == Wiping ? wiped_q + 1'b1 : '0;
      if (finish_o) begin
        read_offset_q  <= '0;
        write_offset_q <= '0;
      end else begin
        if (a_q == AAsk) read_offset_q <= read_offset_q + SeedBytes;
        if (made_key) write_offset_q <= write_offset_q + (word_t'(record_words(sizes)) << 2);
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (read_o) unread_q <= read_words_o;
    else if (read_valid_i) unread_q <= unread_q - 1'b1;

    if (start_i) begin
      begun_q       <= '0;
      attempts_o    <= '0;
      keys_q        <= '0;
      key_address_o <= arguments_i.public_key;
    end else begin
      if (attempt_o) begun_q <= begun_q + 1'b1;
      if (handover_o || out_of_seeds) attempts_o <= begun_q;
      if (made_key) begin
        keys_q        <= keys_q + 1'b1;
        key_address_o <= key_address_o + key_bytes(sizes);
      end
    end
  end

endmodule
