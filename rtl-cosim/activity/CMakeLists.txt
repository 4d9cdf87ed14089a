# The plug-in with which pqvp-synth simulates a netlist beside its RTL.
add_library(activity-probe MODULE circuit.cpp probe.cpp)
set_target_properties(activity-probe PROPERTIES
  PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${PQVP_PLUGIN_DIR}" CXX_VISIBILITY_PRESET hidden)
pqvp_compile_by_folder(activity-probe)
target_include_directories(activity-probe PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(activity-probe PRIVATE
  nlohmann_json::nlohmann_json pqvp_warnings ${CMAKE_DL_LIBS})
install(TARGETS activity-probe LIBRARY DESTINATION "${PQVP_INSTALL_DIR}/plugins" OPTIONAL)
