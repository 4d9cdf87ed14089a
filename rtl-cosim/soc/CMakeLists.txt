# The SoC is no plug-in, so this target only describes it for FileLists.cmake.
set(sources "")
foreach(block IN ITEMS core tyrca)
  get_target_property(more rtl-${block} PQVP_RTL_SOURCES)
  list(APPEND sources ${more})
endforeach()
foreach(file IN ITEMS
    soc.vlt
    soc_pkg.sv
    soc_host.sv
    soc_memory.sv
    soc_receiver.sv
    soc_timer.sv
    soc_transmitter.sv
    soc_uart.sv
    soc.sv)
  list(APPEND sources "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
endforeach()
list(REMOVE_DUPLICATES sources)
get_target_property(options rtl-core PQVP_RTL_OPTIONS)

add_custom_target(rtl-soc)
set_target_properties(rtl-soc PROPERTIES
  PQVP_RTL_SOURCES "${sources}" PQVP_RTL_OPTIONS "${options}" PQVP_RTL_BLOCKS "core;tyrca")
pqvp_lint_rtl(rtl-soc soc ${sources})
