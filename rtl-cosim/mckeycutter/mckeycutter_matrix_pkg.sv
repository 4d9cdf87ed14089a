// What the H generator and the systemizer are made of.
package mckeycutter_matrix_pkg;
  import mckeycutter_pkg::*;

  localparam int unsigned Lanes = 32;
  localparam int unsigned MaxRows = 1664;

  typedef gf_t [Lanes-1:0] vector_t;
  typedef logic [Lanes-1:0] lane_mask_t;
  typedef logic [10:0] row_t;
  typedef logic [13:0] column_t;

  // The padding bits, which travel through the processing lines beside a row.
  typedef struct packed {
    logic valid;
    logic record;   // The pass finds pivots. Other passes replay instructions.
    logic closing;  // The pass is its block's last.
    logic last;     // The row is its pass's last.
    logic settled;  // The row is some column's pivot already.
    logic missing;  // With `last`: a line has found no pivot in this pass.
  } padding_t;

  // How many instructions a processing line records for the largest set.
  function automatic int unsigned instruction_depth(int unsigned array_size);
    return MaxRows * ((MaxRows + array_size - 1) / array_size);
  endfunction

  // The width of the left square with its zero columns.
  function automatic column_t padded_square(row_t rows);
    return (column_t'(rows) + column_t'(Lanes - 1)) & ~column_t'(Lanes - 1);
  endfunction
endpackage
