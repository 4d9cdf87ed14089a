// One processing line's instructions: a bit for each row of each pass that has found pivots. Every
// block meets them in the same order, so a counter is the address.
module mckeycutter_instruction_ram #(
  parameter int unsigned Depth = 18304
) (
  input  logic clk_i,
  input  logic rst_ni,
  input  logic clear_i,
  input  logic wipe_i,  // It stays high for Depth cycles.

  input  logic step_i,    // A row is at the line.
  input  logic rewind_i,  // That row is the last of its block.
  input  logic record_i,
  input  logic instruction_i,
  output logic instruction_o
);

  logic instructions_q[Depth];
  logic [$clog2(Depth)-1:0] address_d, address_q;

  assign address_d = rewind_i ? '0 : address_q + 1'b1;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) address_q <= '0;
    else if (clear_i) address_q <= '0;
    else if (step_i || wipe_i) address_q <= address_d;
  end

  always_ff @(posedge clk_i) begin
    if (wipe_i) instruction_o <= 1'b0;
    else if (step_i) instruction_o <= instructions_q[address_d];
    if ((step_i && record_i) || wipe_i) instructions_q[address_q] <= instruction_i && !wipe_i;
  end

endmodule
