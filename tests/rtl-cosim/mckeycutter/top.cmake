# Builds mckeycutter-units/NAME.so from mckeycutter_NAME.sv, after the given files of the RTL.
function(pqvp_add_mckeycutter_unit name)
  set(sources ${ARGN} mckeycutter_${name}.sv)
  list(TRANSFORM sources PREPEND "${PROJECT_SOURCE_DIR}/rtl-cosim/mckeycutter/")
  pqvp_add_rtl_plugin(rtl-mckeycutter_${name} BLOCK mckeycutter_${name}
    OUTPUT "${PQVP_PLUGIN_DIR}/mckeycutter-units/${name}.so"
    SOURCES "${PQVP_GENERATED_DIR}/mckeycutter_encoding_pkg.sv" ${sources}
    OPTIONS --expand-limit 8 --trace-depth 1)
  target_compile_options(rtl-mckeycutter_${name} PRIVATE -O1)
endfunction()

pqvp_add_mckeycutter_unit(expander
  ../tyrca/tyrca_keccak_pkg.sv mckeycutter_pkg.sv mckeycutter_job_pkg.sv)
pqvp_add_mckeycutter_unit(sorter
  mckeycutter_sorter_pkg.sv mckeycutter_sorter_merger.sv mckeycutter_sorter_network.sv)

pqvp_add_rtl_plugin(unfit-mckeycutter BLOCK mckeycutter TOP rogue
  OUTPUT "${PQVP_PLUGIN_DIR}/unfit/mckeycutter.so" SOURCES rogue.sv STATE saved_q)
target_compile_options(unfit-mckeycutter PRIVATE -O1)

pqvp_plant_bug(mckeycutter_expander alignment mckeycutter/mckeycutter_expander.sv
  "= sizes.n[4]" "= 1'b0")
# Side B gives up keys of its next group.
pqvp_plant_bug(mckeycutter_sorter hold mckeycutter/mckeycutter_sorter_merger.sv
  "!holds_a && !holds_b" "!holds_a")
# In a short pass, the reads overtake the writes.
pqvp_plant_bug(mckeycutter_sorter overtaking mckeycutter/mckeycutter_sorter.sv
  "MinVectors = 32" "MinVectors = 16")
pqvp_plant_bug(mckeycutter_sorter equal mckeycutter/mckeycutter_sorter.sv
  "merger_equal || network_equal" "merger_equal")
# A buffer that starts just below RAM passes.
pqvp_plant_bug(mckeycutter overflow mckeycutter/mckeycutter_registers.sv
  "33'(offset) + 33'(bytes) <= 33'(ram_size_i)" "offset + bytes <= ram_size_i"
  --trace-depth 1 --unroll-count 4)

block()
  foreach(property IN ITEMS SOURCES STATE OPTIONS)
    get_target_property(${property} rtl-mckeycutter PQVP_RTL_${property})
  endforeach()
  pqvp_add_rtl_plugin(rtl-mckeycutter-sorter LINT BLOCK mckeycutter SOURCES ${SOURCES}
    STATE ${STATE} OPTIONS ${OPTIONS} --trace-depth 1 -GSorterOnly=1
    OUTPUT "${PQVP_PLUGIN_DIR}/variants/mckeycutter-sorter.so")
  target_compile_options(rtl-mckeycutter-sorter PRIVATE -O1)
endblock()

# Writes a function of snapshot.hpp for a plug-in.
function(pqvp_add_mckeycutter_snapshot function plugin)
  get_target_property(folder ${plugin} BINARY_DIR)
  add_custom_command(OUTPUT ${function}.cpp
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}/${plugin}.verilated" -DFUNCTION=${function}
      -DOUTPUT=${function}.cpp -P "${CMAKE_CURRENT_LIST_DIR}/ListVariables.cmake"
    DEPENDS ${plugin} ListVariables.cmake
    VERBATIM)
  target_sources(mckeycutter-snapshot PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
endfunction()

add_library(mckeycutter-snapshot OBJECT)
pqvp_add_mckeycutter_snapshot(snapshot rtl-mckeycutter)
pqvp_add_mckeycutter_snapshot(sorter_snapshot rtl-mckeycutter-sorter)
target_include_directories(mckeycutter-snapshot PRIVATE
  $<TARGET_PROPERTY:pqvp_plugin_runtime,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_features(mckeycutter-snapshot PRIVATE cxx_std_20)
target_compile_options(mckeycutter-snapshot PRIVATE -w)
set_target_properties(mckeycutter-snapshot PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

pqvp_add_tests(test-mckeycutter UNIT
  SOURCES binding_test.cpp expander_test.cpp jobs_test.cpp keys_test.cpp link_bench.cpp
    sorter_only_test.cpp sorter_test.cpp wipe_test.cpp
  LIBRARIES mckeycutter-snapshot pqvp_cosim
  DEPENDS
    planted-mckeycutter-overflow
    planted-mckeycutter_expander-alignment
    planted-mckeycutter_sorter-equal
    planted-mckeycutter_sorter-hold
    planted-mckeycutter_sorter-overtaking
    rtl-mckeycutter
    rtl-mckeycutter-sorter
    rtl-mckeycutter_expander
    rtl-mckeycutter_sorter
    unfit-mckeycutter)
