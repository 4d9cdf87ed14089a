# The build step behind pqvp_add_rtl_plugin, and behind pqvp's own builds of sources. It runs
# Verilator and fills TEMPLATE in as OUTPUT, the plug-in's one source file.
cmake_minimum_required(VERSION 3.25)

cmake_path(GET OUTPUT PARENT_PATH folder)
file(GLOB stale "${folder}/Vrtl*")
file(REMOVE "${OUTPUT}" ${stale})

# The state becomes visible to the simulator here, so the RTL needs no marks of its own.
set(configuration "`verilator_config\n")
set(state "")
foreach(path IN LISTS STATE)
  string(REGEX MATCH "[^.]+$" register "${path}")
  string(APPEND configuration "public_flat_rw -module \"*\" -var \"${register}\"\n")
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
# Assertions then name their files from HIDDEN_FOLDERS down.
foreach(hidden IN LISTS HIDDEN_FOLDERS)
  foreach(part IN LISTS parts)
    file(READ "${folder}/${part}" code)
    string(REPLACE "\"${hidden}/" "\"" code "${code}")
    string(REPLACE "__FILE__" "\"${part}\"" code "${code}")
    file(WRITE "${folder}/${part}" "${code}")
  endforeach()
endforeach()
list(TRANSFORM parts REPLACE ".+" "#include \"\\0\"")
list(JOIN parts "\n" includes)

set(port_pattern "VL_(IN|OUT)(8|16|64|W)?\\(&([A-Za-z0-9_]+),([0-9]+),([0-9]+)")
file(READ "${folder}/Vrtl.h" header)
string(REGEX MATCHALL "${port_pattern}" declarations "${header}")
set(ports "")
foreach(declaration IN LISTS declarations)
  string(REGEX MATCH "${port_pattern}" matched "${declaration}")
  set(name "${CMAKE_MATCH_3}")
  math(EXPR width "${CMAKE_MATCH_4} - ${CMAKE_MATCH_5} + 1")
  set(direction Output)
  if(CMAKE_MATCH_1 STREQUAL "IN")
    set(direction Input)
  endif()
  string(APPEND ports "      {\"${name}\", Direction::${direction}, ${width}, &top->${name}},\n")
endforeach()

set(parameters "")
foreach(argument IN LISTS SOURCES)
  if(argument MATCHES "^-G(.*)")
    string(APPEND parameters "${CMAKE_MATCH_1}\n")
  endif()
endforeach()

configure_file("${TEMPLATE}" "${OUTPUT}" @ONLY)
