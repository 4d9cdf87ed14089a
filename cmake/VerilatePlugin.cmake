# The build step behind pqvp_add_rtl_plugin, and behind pqvp's own builds of sources. It runs
# Verilator and fills TEMPLATE in as OUTPUT, the plug-in's one source file.
cmake_minimum_required(VERSION 3.25)

# Appends to `variable` the functions in `code` of Verilator's region "ico", which follows inputs.
function(append_input_logic variable code)
  string(REGEX MATCHALL "___(eval_ico|ico_[A-Za-z0-9_]+)[(][^()\n]*[)] {" heads "${code}")
  foreach(head IN LISTS heads)
    string(FIND "${code}" "${head}" begin)
    string(SUBSTRING "${code}" ${begin} -1 body)
    string(FIND "${body}" "\n}" length)
    string(SUBSTRING "${body}" 0 ${length} body)
    string(APPEND ${variable} "${body}")
  endforeach()
  set(${variable} "${${variable}}" PARENT_SCOPE)
endfunction()

cmake_path(GET OUTPUT PARENT_PATH folder)
file(GLOB stale "${folder}/Vrtl*")
file(REMOVE "${OUTPUT}" ${stale})

# In each evaluation, older Verilators run all logic that follows an input or a writable register.
# Their plug-ins run it only after a change, which design.cpp.in looks for.
execute_process(COMMAND "${VERILATOR}" --version OUTPUT_VARIABLE version COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "[0-9]+\\.[0-9]+" version "${version}")
set(watches_inputs 0)
if(version VERSION_LESS_EQUAL 5.032)
  set(watches_inputs 1)
endif()
# Such a plug-in settles all logic after a write to the state, so Verilator need not expect one. But
# it then keeps a register that is an output only as a copy, and a write to that would be lost.
set(access public_flat_rw)
if(watches_inputs AND INNER_STATE)
  set(access public_flat_rd)
endif()

# The state becomes visible to the simulator here, so the RTL needs no marks of its own.
set(configuration "`verilator_config\n")
set(state "")
foreach(path IN LISTS STATE)
  string(REGEX MATCH "[^.]+$" register "${path}")
  string(APPEND configuration "${access} -module \"*\" -var \"${register}\"\n")
  string(APPEND state "      \"${TOP}.${path}\",\n")
endforeach()
file(WRITE "${folder}/state.vlt" "${configuration}")

# Lint is a target of its own, so that code written for other tools builds as it is.
set(lenient -Wno-fatal -Wno-lint -Wno-style -Wno-TIMESCALEMOD --no-timing --relative-includes)
# The limits admit a register file or a Keccak state, and keep memories out.
set(waves --trace-fst --trace-structs --no-trace-params --trace-max-array 64 --trace-max-width 2048)
execute_process(
  COMMAND "${VERILATOR}" --cc --assert -O3 --x-assign fast --prefix Vrtl --Mdir "${folder}"
    ${lenient} ${waves} --top-module "${TOP}" "${folder}/state.vlt" ${SOURCES}
  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)

# Verilator lists what it has read, which includes files that SOURCES does not name.
file(STRINGS "${folder}/Vrtl__verFiles.dat" inputs REGEX "^S " ENCODING UTF-8)
string(REPLACE " " "\\ " rule "${OUTPUT}:")
foreach(input IN LISTS inputs)
  string(REGEX REPLACE "^.*\"([^\"]*)\"$" "\\1" input "${input}")
  cmake_path(ABSOLUTE_PATH input NORMALIZE)
  if(EXISTS "${input}" AND NOT input MATCHES "/state\\.vlt$")
    string(REPLACE " " "\\ " input "${input}")
    string(APPEND rule " ${input}")
  endif()
endforeach()
file(WRITE "${OUTPUT}.d" "${rule}\n")

file(GLOB parts RELATIVE "${folder}" "${folder}/Vrtl*.cpp")
set(input_logic "")
foreach(part IN LISTS parts)
  file(READ "${folder}/${part}" code)
  # Assertions then name their files from HIDDEN_FOLDERS down.
  foreach(hidden IN LISTS HIDDEN_FOLDERS)
    string(REPLACE "\"${hidden}/" "\"" code "${code}")
    string(REPLACE "__FILE__" "\"${part}\"" code "${code}")
  endforeach()
  if(watches_inputs)
    append_input_logic(input_logic "${code}")
    string(REGEX REPLACE "(__VicoTriggered[.](at[(]0U[)] =|set[(]0U,)) " "\\1 has_new_inputs && "
      code "${code}")
    # Only a model with threads has messages to pass on after an evaluation.
    string(REGEX REPLACE "Verilated::(mtaskId|endOfThreadMTask|endOfEval)[(][^;]*;" ""
      code "${code}")
  endif()
  # Each clock edge would clear these temporaries, though none is read unless it has been set.
  string(REGEX REPLACE "VL_ZERO_W[(][0-9]+, __Vdlyvval__[A-Za-z0-9_]+[)];" "" code "${code}")
  file(WRITE "${folder}/${part}" "${code}")
endforeach()
list(TRANSFORM parts REPLACE ".+" "#include \"\\0\"")
list(JOIN parts "\n" includes)

set(port_pattern "VL_(IN|OUT)(8|16|64|W)?\\(&([A-Za-z0-9_]+),([0-9]+),([0-9]+)")
file(READ "${folder}/Vrtl.h" header)
string(REGEX MATCHALL "${port_pattern}" declarations "${header}")
set(ports "")
set(watched "")
foreach(declaration IN LISTS declarations)
  string(REGEX MATCH "${port_pattern}" matched "${declaration}")
  set(name "${CMAKE_MATCH_3}")
  math(EXPR width "${CMAKE_MATCH_4} - ${CMAKE_MATCH_5} + 1")
  set(direction Output)
  if(CMAKE_MATCH_1 STREQUAL "IN")
    set(direction Input)
    # If the region shares a function with another, any input may matter.
    if(input_logic MATCHES "[>.]${name}[^A-Za-z0-9_]|___(act|nba|stl)_")
      list(APPEND watched "top->rootp->${name}")
    endif()
  endif()
  string(APPEND ports "      {\"${name}\", Direction::${direction}, ${width}, &top->${name}},\n")
endforeach()
list(JOIN watched ", " watched)

set(parameters "")
foreach(argument IN LISTS SOURCES)
  if(argument MATCHES "^-G(.*)")
    string(APPEND parameters "${CMAKE_MATCH_1}\n")
  endif()
endforeach()

configure_file("${TEMPLATE}" "${OUTPUT}" @ONLY)
