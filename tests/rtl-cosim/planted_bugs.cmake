# Copies of the RTL with one bug each, to show that the checks catch them.
add_custom_target(rtl-planted)

# In the list SOURCES, puts a copy of `file` in its place, with `correct` replaced by `wrong`.
function(pqvp_substitute label file correct wrong)
  set(original ${SOURCES})
  list(FILTER original INCLUDE REGEX "/${file}$")
  if(NOT original)
    message(FATAL_ERROR "${file} is not a source for ${label}")
  endif()
  set(mutant "${CMAKE_CURRENT_BINARY_DIR}/${label}/${file}")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/substitute.cmake")
  add_custom_command(OUTPUT "${mutant}"
    COMMAND "${CMAKE_COMMAND}" "-DINPUT=${original}" "-DOUTPUT=${mutant}" "-DOLD=${correct}"
      "-DNEW=${wrong}" -P "${script}"
    DEPENDS "${original}" "${script}"
    VERBATIM)
  list(TRANSFORM SOURCES REPLACE ".*/${file}$" "${mutant}")
  set(SOURCES "${SOURCES}" PARENT_SCOPE)
endfunction()

# Builds planted/BLOCK-NAME.so from BLOCK's RTL, or from SOURCES if that is set, with `correct`
# replaced by `wrong` in `file`. A STATE that is set is kept. Further arguments go to Verilator.
function(pqvp_plant_bug block name file correct wrong)
  foreach(property IN ITEMS TOP STATE OPTIONS)
    if(NOT ${property})
      get_target_property(${property} rtl-${block} PQVP_RTL_${property})
    endif()
  endforeach()
  if(NOT SOURCES)
    get_target_property(SOURCES rtl-${block} PQVP_RTL_SOURCES)
  endif()
  set(target planted-${block}-${name})
  pqvp_substitute(${target} ${file} "${correct}" "${wrong}")
  pqvp_add_rtl_plugin(${target} BLOCK ${block} TOP ${TOP} SOURCES ${SOURCES} STATE ${STATE}
    OPTIONS ${OPTIONS} ${ARGN} OUTPUT "${PQVP_PLUGIN_DIR}/planted/${block}-${name}.so")
  target_compile_options(${target} PRIVATE -O0)
  add_dependencies(rtl-planted ${target})
endfunction()

pqvp_plant_bug(tyrca ring tyrca/tyrca_ring.sv
  "u_d = u_q ^ low ^ high" "u_d = u_q ^ low")
pqvp_plant_bug(tyrca gf tyrca/tyrca_gf.sv
  "times_digit(rs1_i[7:6], rs2_i[6:0])" "times_digit(rs1_i[7:6], rs2_i[7:1])")
pqvp_plant_bug(tyrca keccak tyrca/tyrca_keccak_pkg.sv
  "61, 56, 14" "61, 56, 15")
# The permutation is right but answers a cycle late.
pqvp_plant_bug(tyrca timing tyrca/tyrca_keccak.sv
  "!rounds_left;"
  "!rounds_left && !late; logic late; always_ff @(posedge clk_i) late <= execute_i && rounds_left;")
pqvp_plant_bug(tyrca protocol tyrca/tyrca.sv
  "issue_writeback_i(response.writeback)" "issue_writeback_i(1'b1)")
# Only a core that kills can tell: the rounds start before the commit.
pqvp_plant_bug(tyrca speculation tyrca/tyrca.sv
  "execute && unit_q == SelectKeccak" "held && unit_q == SelectKeccak")
pqvp_plant_bug(tyrca assertion tyrca/tyrca_decoder.sv
  "rs1_i >= KeccakWords" "rs1_i > KeccakWords")
pqvp_plant_bug(tyrca hang tyrca/tyrca_keccak.sv
  "!rounds_left" "operation_i != KeccakPermute")

# A store that hits a clean line leaves it clean.
pqvp_plant_bug(cache dirty cache/cache.sv
  "dirty: store," "dirty: store && victim.dirty,")
pqvp_plant_bug(cache xor cache/cache_bit_lines.sv
  "OpXorIf: z_o[lane] = x ^ y" "OpXorIf: z_o[lane] = x | y")
# A destination that evicts the first source goes unnoticed.
pqvp_plant_bug(cache collision cache/cache_slow_path.sv
  "collide(step_i.x, step_i.z)" "1'b0")
pqvp_plant_bug(cache carry cache/cache_bit_lines.sv
  "(carry & (x | y))" "(carry & x)")
# ba.from_planes does not extend with zeros.
pqvp_plant_bug(cache transpose cache/cache_transposer.sv
  "plane_t'(plane) > top_plane_i" "1'b0")
# The data is right, but the result comes a cycle late.
pqvp_plant_bug(cache timing cache/cache.sv
  "|| finishing || finished_q" "|| finished_q")
pqvp_plant_bug(cache evict cache/cache.sv
  "= victim_line" "= ~victim_line")
pqvp_plant_bug(cache protocol cache/cache.sv
  "(evict_gnt_i)" "(1'b1)")
pqvp_plant_bug(cache hang cache/cache.sv
  "write_back_done_o = row_clean &&" "write_back_done_o = 1'b0 &&")
# A refilled line stays invalid, so the RAM ports are busy for ever.
pqvp_plant_bug(cache livelock cache/cache.sv
  "dirty: 1'b0, valid: 1'b1}" "dirty: 1'b0, valid: 1'b0}")

pqvp_plant_bug(csram saturation csram/csram_lanes.sv
  "{!exact[Width]}" "{1'b1}")
# A store overtakes the read of b.
pqvp_plant_bug(csram hazard csram/csram_hazards.sv
  "reads_as_b(read1_i, access_index_i)" "1'b0")
# The data is right, but b waits as long as a would.
pqvp_plant_bug(csram timing csram/csram_hazards.sv
  "stale_in_2(decode_i.b)" "stale_in_1(decode_i.b)")
# An immediate is checked as if it were a line.
pqvp_plant_bug(csram error csram/csram_decoder.sv
  "instruction_o.reads_b && !exists" "!exists")
pqvp_plant_bug(csram hang csram/csram_pipeline.sv
  "write_back_q <= execute2_q" "if (execute2_q.valid) write_back_q <= execute2_q")

pqvp_plant_bug(core shift core/core_alu.sv
  "$signed(a_i) >>> b_i[4:0]" "a_i >> b_i[4:0]")
pqvp_plant_bug(core hang core/core_divider.sv
  "state_q <= Finish" "state_q <= Load")

# No bugs, but the ways of other people's RTL, which must work. This TYRCA also takes custom-1.
pqvp_plant_bug(tyrca foreign tyrca/tyrca_decoder.sv
  "opcode_i != Opcode" "(opcode_i & ~7'h20) != Opcode")
block()
  get_target_property(SOURCES rtl-core PQVP_RTL_SOURCES)
  # Like PicoRV32, it enables the whole word for a load.
  pqvp_substitute(foreign-loads core/core_load_store_unit.sv
    "= lanes[3:0]" "= data_we_o ? lanes[3:0] : 4'hf")
  # Like Ibex, it forces vectored interrupts.
  pqvp_substitute(foreign-mtvec core/core_csrs.sv "(mtvec_q[0] ?" "(1'b1 ?")
  # Like the CV32E40PX, it need not offer an operand that the instruction does not read.
  pqvp_substitute(foreign-operand core/core.sv "= ex_rs3;" "= ~ex_rs3;")
  # Like our core of release 0.1.0, it lacks these ports and the last four registers of STATE.
  pqvp_substitute(foreign-exc-port core/core.sv "input  logic        x_result_exc_i," "")
  pqvp_substitute(foreign-exc core/core.sv ".x_result_exc_i," ".x_result_exc_i(1'b0),")
  pqvp_substitute(foreign-mode core/core.sv "output logic [1:0]  x_issue_mode_o," "")
  pqvp_substitute(foreign-omit-port core/core.sv "input  logic [4:0]  omit_i," "")
  pqvp_substitute(foreign-omit core/core.sv "= omit_i;" "= '0;")
  get_target_property(STATE rtl-core PQVP_RTL_STATE)
  list(FILTER STATE EXCLUDE REGEX "privilege|mcounteren|u_pmp")
  pqvp_plant_bug(core foreign core/core.sv "{3{!offload_busy}};"
    "{1'b0, {2{!offload_busy}}}; int n; initial if ($value$plusargs(\"n=%d\", n)) $display(n);")
endblock()
