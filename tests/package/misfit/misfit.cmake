# Added to the example's project, so that both plug-ins share one build of the runtime.
pqvp_add_rtl_plugin(misfit BLOCK core SOURCES "${PQVP_RTL_DIR}/cvxif_pkg.sv"
  "${PQVP_RTL_DIR}/tyrca_encoding_pkg.sv" misfit/core.v)
file(WRITE "${CMAKE_BINARY_DIR}/program.txt" "${PQVP_PROGRAM}")
