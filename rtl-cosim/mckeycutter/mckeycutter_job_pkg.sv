// What the registers, the controller and the DMA tell each other.
package mckeycutter_job_pkg;
  import mckeycutter_encoding_pkg::*;
  import mckeycutter_pkg::*;

  typedef logic [31:0] word_t;
  typedef logic [13:0] count_t;  // A number of words, up to MaxWords.

  localparam int unsigned SeedWords = SeedBytes / 4;
  localparam int unsigned HeaderWords = RecordPermutation / 4;  // A record's seed and polynomial.

  typedef word_t [SeedWords-1:0] seed_t;

  // A job with no flag set is a KEY job.
  typedef struct packed {
    logic batch;
    logic secret;
    logic sort;
    logic wipe;
    logic measure;
    set_t set_id;
  } job_t;

  // The bits of the other arguments that can be set once they have passed the checks.
  typedef struct packed {
    word_t       source;
    word_t       destination;
    word_t       public_key;
    count_t      count;
    logic [16:0] seeds;
    logic [3:0]  run_bits;
  } arguments_t;

  typedef struct packed {
    word_t      address;
    logic       write;
    logic [3:0] enables;
    word_t      data;
  } request_t;

  /* verilator lint_off UNUSEDSIGNAL */  // Each function needs only some of the sizes.
  function automatic count_t field_size(sizes_t sizes);
    return sizes.wide ? 14'd8192 : 14'd4096;
  endfunction

  function automatic word_t key_bytes(sizes_t sizes);
    return word_t'(sizes.rows) * word_t'(sizes.row_bytes);
  endfunction
  /* verilator lint_on UNUSEDSIGNAL */

  function automatic count_t record_words(sizes_t sizes);
    return count_t'(HeaderWords) + (field_size(sizes) >> 1);
  endfunction
endpackage
