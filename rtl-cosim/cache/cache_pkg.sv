// The compute cache's limits, and what passes between its parts. A lane is one partition of one
// bank: a column of lines that share bit lines.
//
// Simulation has room for any geometry. Synthesis narrows the limits to one, with macros, because
// a package's parameters cannot be overridden.
`ifndef CACHE_MAX_LINE_BYTES
`define CACHE_MAX_LINE_BYTES 128
`define CACHE_MAX_LANES 16
`define CACHE_MAX_ROWS 1024
`endif

package cache_pkg;

  parameter int unsigned MaxLineBytes = `CACHE_MAX_LINE_BYTES;
  parameter int unsigned MaxLineBits = 8 * MaxLineBytes;
  parameter int unsigned MaxLanes = `CACHE_MAX_LANES;
  parameter int unsigned MaxRows = `CACHE_MAX_ROWS;

  typedef logic [MaxLineBits-1:0] line_t;
  typedef logic [$clog2(MaxLineBytes/4)-1:0] word_index_t;
  typedef logic [$clog2(MaxLanes)-1:0] lane_t;
  typedef logic [MaxLanes-1:0] lane_set_t;
  typedef logic [$clog2(MaxRows)-1:0] row_t;
  // Line numbers and tags are widest in the smallest geometry, which is 16 lines of 16 bytes.
  typedef logic [27:0] line_number_t;
  typedef logic [23:0] tag_t;
  typedef logic [7:0] count_t;  // A number of lines, up to 128.
  typedef logic [4:0] plane_t;

  // The width of each field of an address.
  typedef struct packed {
    logic [2:0] offset_bits;
    logic [2:0] lane_bits;
    logic [3:0] row_bits;
  } geometry_t;

  typedef struct packed {
    tag_t tag;
    logic dirty;
    logic valid;
  } entry_t;

  typedef struct packed {
    row_t  row;
    lane_t lane;
  } slot_t;

  // A line that must be written back or fetched before work can go on.
  typedef struct packed {
    logic  valid;
    logic  fetch;
    slot_t slot;
    tag_t  tag;
  } miss_t;

  typedef enum logic [3:0] {
    KindInfo,
    KindConfig,
    KindLines,
    KindAdd,
    KindMul,
    KindGfMul,
    KindToPlanes,
    KindFromPlanes
  } kind_e;

  // What the bit lines do with their operands x and y.
  typedef enum logic [3:0] {
    OpCopy,
    OpNot,
    OpAnd,
    OpOr,
    OpXor,
    OpZeros,
    OpOnes,
    OpCompare,
    OpAdd,
    OpPredicate,
    OpAddIf,
    OpXorIf,
    OpGather,
    OpScatter
  } operation_e;

  typedef struct packed {
    plane_t      top_plane;  // The highest plane, m - 1.
    logic [31:0] polynomial;
  } array_format_t;

  typedef struct packed {
    kind_e         kind;
    operation_e    operation;  // Only KindLines uses it.
    line_number_t  a;
    line_number_t  b;
    line_number_t  d;
    count_t        lines;
    count_t        stride;
    logic          shares_bit_lines;
    array_format_t format;
    logic [31:0]   info;
  } instruction_t;

  // A step reads x and y and writes z, each `lines` long. If it writes nothing, z still chooses the
  // lanes whose latches it uses.
  typedef struct packed {
    operation_e   operation;
    logic         reads_x;
    logic         reads_y;
    logic         writes_z;
    line_number_t x;
    line_number_t y;
    line_number_t z;
    count_t       lines;
    logic         carries;  // The carry in comes from the carry latch, and is otherwise zero.
    plane_t       index;    // The line of the transpose unit.
  } step_t;

  // Where one operand has a line in one lane.
  typedef struct packed {
    logic valid;
    row_t row;
    tag_t tag;
  } place_t;

  // One for each lane. Verilator copies an array at every port unless both sides name one type.
  typedef line_t lines_t[MaxLanes];
  typedef place_t places_t[MaxLanes];

  function automatic lane_t lane_of(line_number_t line, logic [2:0] lane_bits);
    return lane_t'(line & ~('1 << lane_bits));
  endfunction

  function automatic row_t row_of(line_number_t line, logic [2:0] lane_bits, logic [3:0] row_bits);
    return row_t'(line >> lane_bits) & ~('1 << row_bits);
  endfunction

  function automatic slot_t slot_of(line_number_t line, logic [2:0] lane_bits,
                                    logic [3:0] row_bits);
    return '{row: row_of(line, lane_bits, row_bits), lane: lane_of(line, lane_bits)};
  endfunction

  function automatic tag_t tag_of(line_number_t line, logic [2:0] lane_bits, logic [3:0] row_bits);
    return tag_t'(line >> lane_bits >> row_bits);
  endfunction

  // log2 of the width of an ordinary number.
  function automatic logic [2:0] number_bits(plane_t top_plane);
    return top_plane < 8 ? 3'd3 : top_plane < 16 ? 3'd4 : 3'd5;
  endfunction

endpackage
