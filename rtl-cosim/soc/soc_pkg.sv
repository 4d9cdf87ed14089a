// The SoC's memory map, which is that of platforms/soc.toml.
package soc_pkg;

  import cvxif_pkg::word_t;

  parameter word_t FinisherBase = 32'h0010_0000;
  parameter word_t TimerBase    = 32'h0200_0000;
  parameter word_t UartBase     = 32'h1000_0000;
  parameter word_t FlashBase    = 32'h2000_0000;
  parameter word_t RamBase      = 32'h8000_0000;

  parameter int unsigned HostBytes  = 'h1000;  // Of the finisher, and of the mailbox.
  parameter int unsigned TimerBytes = 'h1_0000;
  parameter int unsigned UartBytes  = 'h100;

  // A load or store. Every target takes it at once, and answers in the next cycle.
  typedef struct packed {
    logic       we;
    logic [3:0] be;
    word_t      wdata;
  } access_t;

  // The base must be a multiple of the size, once that is rounded up to a power of two.
  function automatic logic is_within(word_t address, word_t base, int unsigned bytes);
    word_t mask;
    mask = (32'd1 << $clog2(bytes)) - 32'd1;
    return (address & ~mask) == base && (address & mask) < bytes;
  endfunction

endpackage
