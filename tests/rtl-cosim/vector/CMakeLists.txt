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
# It has the port with which a user's RTL says that it lacks an instruction.
pqvp_plant_bug(vector lacking vector/vector.sv
  "x_result_exc_o," "x_result_exc_o, output logic unsupported_o = 1'b1," ${quick})

# A shape in which a register has several rows, and a port word covers several registers.
foreach(property IN ITEMS SOURCES STATE OPTIONS)
  get_target_property(${property} rtl-vector PQVP_RTL_${property})
endforeach()
pqvp_add_rtl_plugin(rtl-vector-one-lane LINT BLOCK vector SOURCES ${SOURCES} STATE ${STATE}
  OPTIONS ${OPTIONS} ${quick} -GVlen=64 -GLanes=1 -GPortWidth=128
  OUTPUT "${PQVP_PLUGIN_DIR}/variants/vector-one-lane.so")
target_compile_options(rtl-vector-one-lane PRIVATE -O0)

pqvp_add_tests(test-vector-rtl UNIT
  SOURCES bench.cpp directed_test.cpp
  LIBRARIES pqvp_cosim
  DEPENDS
    planted-vector-lacking
    rtl-vector
    rtl-vector-one-lane)
