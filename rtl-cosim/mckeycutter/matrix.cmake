set(MCKEYCUTTER_MATRIX_SOURCES
  ../cache/cache_clock_gate.sv
  mckeycutter_matrix_pkg.sv
  mckeycutter_inverter.sv
  mckeycutter_vector_ram.sv
  mckeycutter_transposer.sv
  mckeycutter_h_generator.sv
  mckeycutter_instruction_ram.sv
  mckeycutter_line_array.sv
  mckeycutter_systemizer.sv
  mckeycutter_matrix.sv)
list(TRANSFORM MCKEYCUTTER_MATRIX_SOURCES PREPEND "${CMAKE_CURRENT_LIST_DIR}/")
