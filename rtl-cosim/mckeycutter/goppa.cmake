# These also need the cache's clock gate, which matrix.cmake lists.
set(MCKEYCUTTER_GOPPA_SOURCES
  mckeycutter_goppa_pkg.sv
  mckeycutter_goppa_fft_constants.sv
  mckeycutter_goppa_fft.sv
  mckeycutter_goppa_karatsuba.sv
  mckeycutter_goppa_multipliers.sv
  mckeycutter_goppa_powers.sv
  mckeycutter_goppa_solver.sv
  mckeycutter_goppa.sv)
list(TRANSFORM MCKEYCUTTER_GOPPA_SOURCES PREPEND "${CMAKE_CURRENT_LIST_DIR}/")
