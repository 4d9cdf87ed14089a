// The processing lines, with a register after each stage. Line i clears column i of a block.
//
// A line keeps the first row of a pass, and trades it for the first row that can be its pivot. It
// adds the pivot to each later row whose bit is set. That bit is the instruction, which other
// blocks replay. In the slot after the pass's last row the line gives up its own, which is now the
// last, whether a bubble or the next pass follows. So each line turns the order of the rows by one,
// and a pass leaves ArraySize + Stages cycles after it came. A pass must have no gaps.
module mckeycutter_line_array
  import mckeycutter_matrix_pkg::*;
#(
  parameter int unsigned ArraySize = 160,
  parameter int unsigned Stages = 80
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,
  input  logic                 clear_i,
  input  logic                 wipe_i,

  input  padding_t             padding_i,
  input  logic [ArraySize-1:0] row_i,

  output padding_t             padding_o,
  output logic [ArraySize-1:0] row_o
);

  localparam int unsigned LinesPerStage = ArraySize / Stages;

  typedef logic [ArraySize-1:0] bits_t;

  // A line past the matrix's last column sees only settled rows, and neither seeks nor finds.
  typedef struct packed {
    logic     seeking;
    logic     found;
    padding_t seen;  // The padding bits that the line saw in the previous cycle.
  } line_t;

  line_t [ArraySize-1:0] lines_d, lines_q;
  bits_t [ArraySize-1:0] held_d, held_q;
  padding_t [Stages-1:0] paddings_d, paddings_q;
  bits_t [Stages-1:0] rows_d, rows_q;
  bits_t instructions, replayed;

  always_comb begin
    padding_t padding;
    bits_t row, held, difference;
    line_t line;
    logic opens, is_set, is_pivot, swap, add;

    paddings_d = paddings_q;
    rows_d = rows_q;
    padding = padding_i;
    row = row_i;
    for (int unsigned i = 0; i < ArraySize; i++) begin
      line = lines_q[i];
      held = held_q[i];
      opens = !line.seen.valid | line.seen.last;
      is_set = padding.record ? row[i] : replayed[i];
      is_pivot = is_set & !padding.settled & (opens | line.seeking);
      swap = opens | is_pivot;
      add = is_set & line.found & !opens;

      instructions[i] = is_set;
      lines_d[i] = '{
          seeking: (opens ? !padding.settled : line.seeking) & !is_pivot,
          found: line.found & !opens | is_pivot,
          seen: padding
      };
      difference = (held ^ row) & {ArraySize{swap}};
      held_d[i] = held ^ difference;
      row ^= difference ^ held & {ArraySize{add}};

      padding.last = 1'b0;
      if (opens) begin
        padding = line.seen;
        padding.settled = 1'b1;
        padding.missing |= line.seeking;
      end

      if (i % LinesPerStage == LinesPerStage - 1) begin
        paddings_d[i/LinesPerStage] = padding;
        rows_d[i/LinesPerStage] = row;
        padding = paddings_q[i/LinesPerStage];
        row = rows_q[i/LinesPerStage];
      end
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      lines_q <= '0;
      paddings_q <= '0;
    end else if (clear_i) begin
      lines_q <= '0;
      paddings_q <= '0;
    end else begin
      lines_q <= lines_d;
      paddings_q <= paddings_d;
    end
  end

  always_ff @(posedge clk_i) begin
    held_q <= held_d;
    rows_q <= rows_d;
  end

  assign padding_o = paddings_q[Stages-1];
  assign row_o = rows_q[Stages-1];

  // Waves of all these would take longer to compile than the rest of the unit.
  /* verilator tracing_off */
  for (genvar i = 0; i < ArraySize; i++) begin : g_line
    mckeycutter_instruction_ram #(.Depth(instruction_depth(ArraySize))) u_instructions (
      .clk_i,
      .rst_ni,
      .clear_i,
      .wipe_i,
      .step_i       (lines_d[i].seen.valid),
      .rewind_i     (lines_d[i].seen.last && lines_d[i].seen.closing),
      .record_i     (lines_d[i].seen.record),
      .instruction_i(instructions[i]),
      .instruction_o(replayed[i])
    );
  end
  /* verilator tracing_on */

endmodule
