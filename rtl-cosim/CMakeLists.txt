# A block with RTL has a folder here, with a CMakeLists.txt for its plug-in and a binding.cpp.
foreach(block IN LISTS PQVP_BLOCKS)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${block}")
    list(APPEND rtl_blocks ${block})
  endif()
endforeach()
set_property(GLOBAL PROPERTY PQVP_RTL_BLOCKS core ${rtl_blocks})

include(Verilator)
set_source_files_properties(plugin/runtime.cpp PROPERTIES
  COMPILE_OPTIONS "$<TARGET_PROPERTY:pqvp_warnings,INTERFACE_COMPILE_OPTIONS>")
if(PQVP_SANITIZE)
  # Verilator keeps the last values of traced signals unaligned.
  target_compile_options(pqvp_plugin_runtime PUBLIC -fno-sanitize=alignment)
endif()

list(TRANSFORM rtl_blocks APPEND /*.cpp OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  buses/*.cpp harness/*.cpp hart/*.cpp lockstep/*.cpp verify/*.cpp
  ${patterns})
add_library(pqvp_cosim STATIC ${sources} "${CMAKE_CURRENT_BINARY_DIR}/bindings.cpp")
pqvp_compile_by_folder(pqvp_cosim)
target_link_libraries(pqvp_cosim PUBLIC pqvp_models
  PRIVATE ${CMAKE_DL_LIBS} $<BUILD_INTERFACE:pqvp_warnings>)

# The core drives its links where the other blocks answer theirs, so hart/ takes a binding's place.
add_subdirectory(core)

foreach(block IN LISTS rtl_blocks)
  add_subdirectory(${block})
  string(APPEND binding_declarations "namespace ${block} { RtlBinding bind_rtl; }\n")
  string(APPEND binding_lookups "  if (block == \"${block}\") return ${block}::bind_rtl;\n")
endforeach()
configure_file(harness/bindings.cpp.in bindings.cpp @ONLY)

add_subdirectory(activity)
add_subdirectory(soc)
set(rtl_designs core ${rtl_blocks} soc)
include(FileLists.cmake)
