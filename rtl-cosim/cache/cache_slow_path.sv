// Turns steps into beats, each a sense cycle and an operate cycle. A step in place is one beat.
// Otherwise every visit to a line is one, and the sense latches keep what earlier visits read.
module cache_slow_path
  import cache_pkg::*;
(
  input  logic       clk_i,
  input  logic [2:0] lane_bits_i,
  input  logic [3:0] row_bits_i,

  input  logic       start_i,
  input  logic       shares_bit_lines_i,
  input  step_t      step_i,

  input  logic       advance_i,
  output step_t      beat_o,
  output logic       slow_o,
  // The operands are complete after this beat's sense cycle.
  output logic       computes_o,
  output logic       ends_step_o
);

  typedef enum logic [1:0] {
    VisitX,
    VisitY,
    VisitZ
  } visit_e;

  visit_e visit_q;
  count_t line_q;

  // Two different lines collide if they need the same slot. Operands that share bit lines collide
  // in every lane or in none, so comparing their first lines is enough.
  function automatic logic collide(line_number_t p, line_number_t q);
    return p != q && slot_of(p, lane_bits_i, row_bits_i) == slot_of(q, lane_bits_i, row_bits_i);
  endfunction

  assign slow_o = !shares_bit_lines_i ||
                  (step_i.reads_x && step_i.reads_y && collide(step_i.x, step_i.y)) ||
                  (step_i.reads_x && step_i.writes_z && collide(step_i.x, step_i.z)) ||
                  (step_i.reads_y && step_i.writes_z && collide(step_i.y, step_i.z));

  logic y_follows;

  assign y_follows   = visit_q == VisitX && step_i.reads_y;
  assign computes_o  = !slow_o || !(y_follows || (visit_q != VisitZ && step_i.writes_z));
  assign ends_step_o = !slow_o || (computes_o && line_q + 1'b1 == step_i.lines);

  always_comb begin
    beat_o = step_i;
    if (slow_o) begin
      beat_o.reads_x  = visit_q == VisitX;
      beat_o.reads_y  = visit_q == VisitY;
      beat_o.writes_z = visit_q == VisitZ;
      beat_o.x        = step_i.x + line_number_t'(line_q);
      beat_o.y        = step_i.y + line_number_t'(line_q);
      beat_o.z        = step_i.z + line_number_t'(line_q);
      beat_o.lines    = 8'd1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (start_i || (advance_i && ends_step_o)) begin
      visit_q <= VisitX;
      line_q  <= '0;
    end else if (advance_i && computes_o) begin
      visit_q <= VisitX;
      line_q  <= line_q + 1'b1;
    end else if (advance_i) begin
      visit_q <= y_follows ? VisitY : VisitZ;
    end
  end

endmodule
