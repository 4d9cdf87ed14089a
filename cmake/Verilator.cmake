include_guard(GLOBAL)

find_program(PQVP_VERILATOR verilator REQUIRED)
execute_process(COMMAND "${PQVP_VERILATOR}" --getenv VERILATOR_ROOT
  OUTPUT_VARIABLE verilator_root OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

# Verilator's own verilate() would compile the runtime for every plug-in, and would verilate them
# all while configuring.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH pqvp_root)
add_library(pqvp_plugin_runtime OBJECT EXCLUDE_FROM_ALL
  "${pqvp_root}/rtl-cosim/plugin/runtime.cpp"
  "${verilator_root}/include/verilated.cpp"
  "${verilator_root}/include/verilated_dpi.cpp"
  "${verilator_root}/include/verilated_fst_c.cpp"
  "${verilator_root}/include/verilated_threads.cpp")
# The FST writer stores through unaligned pointers.
set_source_files_properties("${verilator_root}/include/verilated_fst_c.cpp" PROPERTIES
  COMPILE_OPTIONS "-w;-fno-sanitize=undefined")
target_compile_features(pqvp_plugin_runtime PUBLIC cxx_std_20)
set_target_properties(pqvp_plugin_runtime PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(pqvp_plugin_runtime PUBLIC "${pqvp_root}")
target_include_directories(pqvp_plugin_runtime SYSTEM PUBLIC
  "${verilator_root}/include" "${verilator_root}/include/vltstd")
target_compile_options(pqvp_plugin_runtime
  PUBLIC -fvisibility=hidden "SHELL:-include \"${pqvp_root}/rtl-cosim/plugin/hooks.hpp\""
  PRIVATE -O1)
target_link_libraries(pqvp_plugin_runtime PUBLIC Threads::Threads ZLIB::ZLIB)
# Older Verilators bring their own LZ4.
if(NOT EXISTS "${verilator_root}/include/gtkwave/lz4.c")
  find_path(PQVP_LZ4_INCLUDE_DIR lz4.h REQUIRED)
  find_library(PQVP_LZ4_LIBRARY lz4 REQUIRED)
  target_include_directories(pqvp_plugin_runtime SYSTEM PRIVATE "${PQVP_LZ4_INCLUDE_DIR}")
  target_link_libraries(pqvp_plugin_runtime PUBLIC "${PQVP_LZ4_LIBRARY}")
endif()

# pqvp_lint_rtl(NAME TOP ARGUMENTS...) adds a check with all warnings to the target `lint-rtl`.
function(pqvp_lint_rtl name top)
  if(NOT TARGET lint-rtl)
    add_custom_target(lint-rtl)
  endif()
  add_custom_target(lint-${name}
    COMMAND "${PQVP_VERILATOR}" --lint-only -Wall --assert --top-module ${top} ${ARGN}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    VERBATIM)
  add_dependencies(lint-rtl lint-${name})
endfunction()

# pqvp_add_rtl_plugin(TARGET BLOCK name SOURCES ... [OUTPUT file.so] [TOP module] [STATE ...]
#                     [OPTIONS ...] [INNER_STATE] [LINT])
#
# Verilates SOURCES, packages first, into a plug-in for BLOCK's slot. TOP defaults to BLOCK. STATE
# lists the registers of the saved state in order, as paths below TOP; each is a whole number of
# 32-bit words. OUTPUT defaults to TARGET.so in the build folder. OPTIONS go to Verilator, which
# runs in the source folder, after those in PQVP_VERILATOR_OPTIONS.
# INNER_STATE promises that no register in STATE is an output of its module, which simulates faster.
# LINT adds the sources to `lint-rtl`.
function(pqvp_add_rtl_plugin target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "INNER_STATE;LINT" "BLOCK;OUTPUT;TOP"
    "SOURCES;STATE;OPTIONS")
  if(NOT arg_BLOCK OR NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "expected pqvp_add_rtl_plugin(${target} BLOCK name SOURCES files ...)")
  endif()
  if(NOT arg_OUTPUT)
    set(arg_OUTPUT "${target}.so")
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  if(NOT arg_TOP)
    set(arg_TOP ${arg_BLOCK})
  endif()
  set(sources "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    list(APPEND sources "${source}")
  endforeach()

  set(arguments ${PQVP_VERILATOR_OPTIONS} ${arg_OPTIONS} ${sources})
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/VerilatePlugin.cmake")
  set(template "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../rtl-cosim/plugin/design.cpp.in")
  set(design "${CMAKE_CURRENT_BINARY_DIR}/${target}.verilated/design.cpp")
  add_custom_command(OUTPUT "${design}"
    COMMAND "${CMAKE_COMMAND}" "-DVERILATOR=${PQVP_VERILATOR}" "-DBLOCK=${arg_BLOCK}"
      "-DTOP=${arg_TOP}" "-DSOURCES=${arguments}" "-DSTATE=${arg_STATE}" "-DTEMPLATE=${template}"
      "-DHIDDEN_FOLDERS=${PQVP_HIDDEN_FOLDERS}" "-DINNER_STATE=${arg_INNER_STATE}"
      "-DOUTPUT=${design}" -P "${script}"
    DEPENDS ${sources} "${script}" "${template}" "${PQVP_VERILATOR}"
    DEPFILE "${design}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Verilating ${target}"
    VERBATIM)

  cmake_path(GET arg_OUTPUT PARENT_PATH folder)
  cmake_path(GET arg_OUTPUT FILENAME file)
  add_library(${target} MODULE "${design}")
  target_link_libraries(${target} PRIVATE pqvp_plugin_runtime)
  # A project without a build type would simulate several times slower.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2>)
  set_target_properties(${target} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${folder}" OUTPUT_NAME "${file}" PREFIX "" SUFFIX ""
    EXPORT_COMPILE_COMMANDS OFF
    PQVP_RTL_BLOCK ${arg_BLOCK} PQVP_RTL_TOP ${arg_TOP}
    PQVP_RTL_SOURCES "${sources}" PQVP_RTL_STATE "${arg_STATE}" PQVP_RTL_OPTIONS "${arg_OPTIONS}")

  if(arg_LINT)
    pqvp_lint_rtl(${target} ${arg_TOP} ${arguments})
  endif()
endfunction()
