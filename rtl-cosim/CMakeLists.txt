# Each is a folder here, with a CMakeLists.txt for its plug-in and a binding.cpp.
set(rtl_blocks
  cache
  csram
  mckeycutter
  tyrca
  vector)
set_property(GLOBAL PROPERTY PQVP_RTL_BLOCKS core ${rtl_blocks})

include(Verilator)
set_source_files_properties(plugin/runtime.cpp PROPERTIES
  COMPILE_OPTIONS "$<TARGET_PROPERTY:pqvp_warnings,INTERFACE_COMPILE_OPTIONS>")
if(PQVP_SANITIZE)
  # Verilator keeps the last values of traced signals unaligned.
  target_compile_options(pqvp_plugin_runtime PUBLIC -fno-sanitize=alignment)
endif()

add_library(pqvp_cosim STATIC
  harness/binding.cpp
  cache/backdoor.cpp
  cache/harness.cpp
  buses/cvxif/checker.cpp
  buses/cvxif/port.cpp
  buses/cvxif/transactor.cpp
  lockstep/handover.cpp
  hart/bus_responder.cpp
  hart/follower.cpp
  hart/mirror.cpp
  hart/offload_responder.cpp
  hart/rtl_core.cpp
  hart/saved_state.cpp
  lockstep/lockstep.cpp
  lockstep/mapped_lockstep.cpp
  lockstep/memory_lockstep.cpp
  buses/obi/burst_ram.cpp
  buses/obi/checker.cpp
  buses/obi/dma_responder.cpp
  buses/obi/port.cpp
  buses/obi/transactor.cpp
  lockstep/ram_replay.cpp
  harness/rtl_instance.cpp
  harness/slot.cpp
  harness/wave_recorder.cpp
  lockstep/worker_lockstep.cpp
  "${CMAKE_CURRENT_BINARY_DIR}/bindings.cpp")
pqvp_compile_by_folder(pqvp_cosim)
target_link_libraries(pqvp_cosim PUBLIC pqvp_models PRIVATE ${CMAKE_DL_LIBS} pqvp_warnings)

# The core drives its links where the other blocks answer theirs, so hart/ takes a binding's place.
add_subdirectory(core)

foreach(block IN LISTS rtl_blocks)
  add_subdirectory(${block})
  target_sources(pqvp_cosim PRIVATE ${block}/binding.cpp)
  string(APPEND binding_declarations "namespace ${block} { RtlBinding bind_rtl; }\n")
  string(APPEND binding_lookups "  if (block == \"${block}\") return ${block}::bind_rtl;\n")
endforeach()
configure_file(harness/bindings.cpp.in bindings.cpp @ONLY)

# For scripts/synth, which reads the same sources as Verilator.
foreach(block IN ITEMS core ${rtl_blocks})
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/synth/${block}.sources"
    CONTENT "$<JOIN:$<FILTER:$<TARGET_PROPERTY:rtl-${block},PQVP_RTL_SOURCES>,INCLUDE,\\.sv$>,\n>\n")
endforeach()
