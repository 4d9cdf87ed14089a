// mckeycutter_matrix as it comes, and the size of its systemizer's memories.
module matrix_probe (
  input  logic         clk_i,
  input  logic         rst_ni,
  input  logic         clear_i,
  input  logic [2:0]   set_i,
  input  logic         load_valid_i,
  input  logic [12:0]  load_index_i,
  input  logic [12:0]  load_value_i,
  output logic         loaded_o,
  input  logic         start_i,
  output logic         done_o,
  output logic         singular_o,
  output logic         row_valid_o,
  input  logic         row_ready_i,
  output logic [159:0] row_data_o,
  output logic [5:0]   row_bytes_o,
  output logic [20:0]  row_offset_o,
  input  logic [11:0]  pair_index_i,
  output logic [31:0]  pair_o,

  output logic [31:0]  column_memory_bits_o,
  output logic [31:0]  instruction_memory_bits_o
);

  mckeycutter_matrix u_matrix (.wipe_i(1'b0), .wipe_index_i('0), .*);

  assign column_memory_bits_o =
      $bits(u_matrix.u_systemizer.g_bank[0].rows_q) + $bits(u_matrix.u_systemizer.g_bank[1].rows_q);
  // `replayed` has a bit for each line.
  assign instruction_memory_bits_o = $bits(u_matrix.u_systemizer.u_lines.replayed) *
      $bits(u_matrix.u_systemizer.u_lines.g_line[0].u_instructions.instructions_q);

endmodule
