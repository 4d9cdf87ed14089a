// CV-X-IF 1.0 as every block here uses it: one hart, three 32-bit operands that come with the
// issue, no register pairs, and 4-bit ids.
package cvxif_pkg;

  parameter int unsigned NumRs = 3;
  parameter int unsigned IdWidth = 4;
  parameter int unsigned NumIds = 2 ** IdWidth;

  typedef logic [31:0] word_t;
  typedef logic [IdWidth-1:0] id_t;
  typedef logic hartid_t;
  // One bit for each source operand, rs1 lowest.
  typedef logic [NumRs-1:0] read_flags_t;

  typedef struct packed {
    logic        accept;
    logic        writeback;
    read_flags_t register_read;
  } issue_resp_t;

  typedef enum logic [1:0] {
    VerdictNone,
    VerdictCommit,
    VerdictKill
  } verdict_e;

endpackage
