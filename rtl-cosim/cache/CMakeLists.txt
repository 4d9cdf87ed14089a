pqvp_add_rtl_plugin(rtl-cache LINT INNER_STATE
  BLOCK cache
  OUTPUT "${PQVP_PLUGIN_DIR}/cache.so"
  SOURCES
    "${PQVP_GENERATED_DIR}/cache_encoding_pkg.sv"
    ../buses/cvxif/cvxif_pkg.sv
    ../buses/cvxif/cvxif_verdicts.sv
    ../buses/cvxif/cvxif_stage.sv
    cache_pkg.sv
    cache_bit_lines.sv
    cache_clock_gate.sv
    cache_compute_unit.sv
    cache_data_array.sv
    cache_decoder.sv
    cache_line_mover.sv
    cache_row_decoder.sv
    cache_sequencer.sv
    cache_slow_path.sv
    cache_tag_array.sv
    cache_transposer.sv
    cache.sv
  STATE format_q u_tags.entries_q u_data.lines_q
  # Whole-line operations and the long loops over lanes stay loops, for a quick compile. The three
  # optimisations would do work that the design's branches skip.
  OPTIONS --expand-limit 8 --unroll-stmts 2000 -fno-case -fno-dfg -fno-table)
# GCC then moves a line with vector instructions, instead of a word at a time or with `rep stos`.
target_compile_options(rtl-cache PRIVATE
  "$<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic;-fno-tree-loop-distribute-patterns>")
