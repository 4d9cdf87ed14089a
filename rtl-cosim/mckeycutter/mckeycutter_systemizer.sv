// Brings a binary matrix to the form (I | T) one column block at a time, and gives out T.
//
// Block b lives in column memory b mod 2 while it is imported, computed, drained and exported. Each
// of those steps has a counter of the blocks that it has finished, and runs when the others let it.
module mckeycutter_systemizer
  import mckeycutter_matrix_pkg::*;
#(
  parameter int unsigned ArraySize = 160,
  parameter int unsigned Stages = 80
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,
  input  logic                 clear_i,
  input  logic                 wipe_i,
  input  logic [10:0]          wipe_index_i,

  // A row must be back in its memory before the next pass: rows_i > ArraySize + Stages + 1.
  input  row_t                 rows_i,
  input  column_t              key_columns_i,

  // Block after block, top row first, with zero columns after the square and after the last.
  input  logic                 import_valid_i,
  output logic                 import_ready_o,
  input  logic [ArraySize-1:0] import_data_i,

  output logic                 row_valid_o,
  input  logic                 row_ready_i,
  output logic [ArraySize-1:0] row_data_o,
  output logic [5:0]           row_bytes_o,
  output logic [20:0]          row_offset_o,

  output logic                 done_o,
  output logic                 singular_o
);

  if (ArraySize % Lanes != 0 || ArraySize > 256 || ArraySize % Stages != 0) begin : g_unfit
    $error("ArraySize must be a multiple of 32 up to 256, and Stages must divide it");
  end

  typedef logic [8:0] block_t;
  typedef logic [ArraySize-1:0] bits_t;

  typedef struct packed {
    block_t      imported;
    row_t        import_row;

    block_t      computed;
    block_t      pass;
    row_t        position;
    padding_t    entering;
    logic        entering_bank;

    block_t      drained;
    row_t        drain_position;  // The row to write, less ArraySize.
    logic        singular;

    block_t      finished;
    row_t        export_row;      // The next row to read.
    logic        showing;
    logic [20:0] row_start;       // Where the row at the output starts in the key.
  } state_t;

  function automatic column_t first_column(block_t block);
    return column_t'(block * ArraySize);
  endfunction

  function automatic row_t wrapped(column_t row, row_t rows);
    return row_t'(row < column_t'(rows) ? row : row - column_t'(rows));
  endfunction

  state_t state_d, state_q;
  column_t square, columns;
  logic importing, computing, exporting, has_key, export_read;
  column_t unwrapped_row, export_first, export_end, key_first, key_end;
  row_t compute_row, drain_row;
  padding_t padding, leaving;
  bits_t leaving_row;
  bits_t read_data[2];

  assign square = padded_square(rows_i);
  assign columns = square + key_columns_i;

  assign import_ready_o = first_column(state_q.imported) < columns &&
      state_q.imported != state_q.finished + block_t'(2) && !state_q.singular;
  assign importing = import_valid_i && import_ready_o;

  // Pass p starts at row p * ArraySize, so that the rows which are pivots already come last.
  assign computing = state_q.computed != state_q.imported && !state_q.singular;
  assign unwrapped_row = first_column(state_q.pass) + column_t'(state_q.position);
  assign compute_row = wrapped(unwrapped_row, rows_i);
  assign padding = '{
      valid: computing,
      record: state_q.pass == state_q.computed,
      closing: state_q.pass == state_q.computed || first_column(state_q.pass + 1'b1) >= square,
      last: state_q.position == rows_i - 1'b1,
      settled: unwrapped_row >= column_t'(rows_i),
      missing: 1'b0
  };
  assign drain_row = wrapped(column_t'(state_q.drain_position) + column_t'(ArraySize), rows_i);

  assign exporting = state_q.finished != state_q.drained;
  assign export_first = first_column(state_q.finished);
  assign export_end = export_first + column_t'(ArraySize);
  assign has_key = export_end > square;
  assign key_first = export_first < square ? square : export_first;
  assign key_end = export_end < columns ? export_end : columns;
  assign export_read =
      exporting && has_key && state_q.export_row != rows_i && (!state_q.showing || row_ready_i);

  assign row_valid_o = state_q.showing;
  assign row_data_o = read_data[state_q.finished[0]] >> {3'((key_first - export_first) >> 5), 5'd0};
  assign row_bytes_o = 6'((key_end - key_first + 14'd7) >> 3);
  assign row_offset_o = state_q.row_start + ((21'(key_first) - 21'(square)) >> 3);

  assign singular_o = state_q.singular;
  assign done_o = state_q.singular || (state_q.finished != '0 && export_first >= columns);

  always_comb begin
    state_d = state_q;

    if (importing) begin
      state_d.import_row = wrapped(column_t'(state_q.import_row) + 1'b1, rows_i);
      if (state_d.import_row == '0) state_d.imported = state_q.imported + 1'b1;
    end

    state_d.entering = padding;
    state_d.entering_bank = state_q.computed[0];
    if (computing) begin
      state_d.position = padding.last ? '0 : state_q.position + 1'b1;
      if (padding.last) state_d.pass = padding.closing ? '0 : state_q.pass + 1'b1;
      if (padding.last && padding.closing) state_d.computed = state_q.computed + 1'b1;
    end

    if (leaving.valid && !state_q.singular) begin
      if (leaving.last) state_d.drain_position = drain_row;
      state_d.drain_position = wrapped(column_t'(state_d.drain_position) + 1'b1, rows_i);
      if (leaving.last && leaving.closing) begin
        state_d.drain_position = '0;
        if (leaving.missing) state_d.singular = 1'b1;
        else state_d.drained = state_q.drained + 1'b1;
      end
    end

    if (export_read) begin
      state_d.export_row = state_q.export_row + 1'b1;
      state_d.showing = 1'b1;
      state_d.row_start =
          state_q.showing ? state_q.row_start + ((21'(key_columns_i) + 21'd7) >> 3) : '0;
    end else if (exporting && (!has_key || row_ready_i)) begin
      state_d.export_row = '0;
      state_d.showing = 1'b0;
      state_d.finished = state_q.finished + 1'b1;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) state_q <= '0;
    else state_q <= clear_i ? '0 : state_d;
  end

  for (genvar bank = 0; bank < 2; bank++) begin : g_bank
    bits_t rows_q[MaxRows];
    logic imports, computes, drains, exports, wipes;
    row_t write_row;

    assign imports = importing && state_q.imported[0] == 1'(bank);
    assign computes = computing && state_q.computed[0] == 1'(bank);
    assign drains = leaving.valid && state_q.drained[0] == 1'(bank);
    assign exports = export_read && state_q.finished[0] == 1'(bank);
    assign wipes = wipe_i && wipe_index_i < row_t'(MaxRows);
    assign write_row = wipes ? wipe_index_i : imports ? state_q.import_row : drain_row;

    always_ff @(posedge clk_i) begin
      if (computes || exports || wipe_i) begin
        read_data[bank] <= rows_q[computes ? compute_row : state_q.export_row];
      end
      // In a wipe the H generator gives zeros, which then pass through the idle lines.
      if (imports || drains || wipes) begin
        rows_q[write_row] <= imports || wipes ? import_data_i : leaving_row;
      end
    end

`ifndef SYNTHESIS
    OneUserAPort_A: assert property (@(posedge clk_i)
        !(imports && drains) && !(computes && exports))
      else $error("two steps want the same port of a column memory");
`endif
  end

  logic unused_leaving;
  assign unused_leaving = leaving.record ^ leaving.settled;

  mckeycutter_line_array #(.ArraySize(ArraySize), .Stages(Stages)) u_lines (
    .clk_i,
    .rst_ni,
    .clear_i,
    .wipe_i,
    .padding_i(state_q.entering),
    .row_i    (read_data[state_q.entering_bank]),
    .padding_o(leaving),
    .row_o    (leaving_row)
  );

endmodule
