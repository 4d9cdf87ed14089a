// The types that the C-SRAM's modules share.
package csram_pkg;
  import csram_encoding_pkg::*;

  parameter int LineWidth = 8 * LineBytes;
  parameter int OffsetWidth = $clog2(LineBytes);
  parameter int IndexWidth = $clog2(MaxLines);

  typedef logic [LineWidth-1:0] line_t;
  typedef logic [LineBytes-1:0] byte_mask_t;
  typedef logic [IndexWidth-1:0] index_t;
  typedef logic [7:0] opcode_t;
  typedef logic [2:0] cause_t;

  typedef enum logic [1:0] {
    ByteLanes,
    HalfLanes,
    WordLanes,
    WholeLine
  } lanes_e;

  // An empty stage holds zeros, and so neither reads nor writes.
  typedef struct packed {
    logic    valid;
    logic    reads_a;
    logic    reads_b;
    logic    reads_d;
    lanes_e  lanes;
    opcode_t operation;  // The opcode, less the offset that gives the lanes' width.
    index_t  d;
    // b may also be the immediate. In form U it is the immediate's upper half, and `a` the lower.
    index_t  b;
    index_t  a;
  } instruction_t;

  typedef enum logic [1:0] {
    RequestLoad,
    RequestStore,
    RequestInstruction,
    RequestError
  } request_e;

endpackage
