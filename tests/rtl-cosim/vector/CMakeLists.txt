# Few waves and no unrolling, for a quick compile.
set(quick --trace-depth 1 --unroll-count 2 --expand-limit 2)
# vwmaccsu and vwmaccus take the sign from the wrong source.
pqvp_plant_bug(vector sign vector/vector_computation_decoder.sv
  "{^funct6[1:0], funct6[0]}" "{funct6[0], funct6[0]}" ${quick})
# A source of half a register may lie in its wider destination.
pqvp_plant_bug(vector overlap vector/vector_rules.sv
  "scale + signed'(5'(width)) >= 0 &&" "" ${quick})
# The data is right, but only one request is in flight at a time.
pqvp_plant_bug(vector timing vector/vector_load_store_unit.sv
  "in_flight_q != 2'd2" "in_flight_q == 2'd0" ${quick})
# Only a core that is late for a result can tell: the instruction starts again.
pqvp_plant_bug(vector repeat vector/vector_sequencer.sv
  "(!done_o || result_ready_i)" "1'b1" ${quick})

pqvp_add_tests(test-vector-rtl UNIT
  SOURCES bench.cpp directed_test.cpp random_test.cpp
  LIBRARIES pqvp_cosim
  DEPENDS
    planted-vector-overlap
    planted-vector-repeat
    planted-vector-sign
    planted-vector-timing
    rtl-vector)
