add_library(pqvp_vp STATIC
  config/platform_config.cpp
  config/platform_file.cpp
  text/text_encoding.cpp
  config/values.cpp
  host/console.cpp
  cli/describe.cpp
  loader/elf_image.cpp
  loader/source_lines.cpp
  files/output_file.cpp
  files/run_files.cpp
  files/streams.cpp
  config/fillings.cpp
  host/command_line.cpp
  host/guest_memory.cpp
  host/host_files.cpp
  host/host_folder.cpp
  host/htif.cpp
  host/semihosting.cpp
  cli/installation.cpp
  config/memory_map.cpp
  platform/memory_meter.cpp
  cli/options.cpp
  platform/platform.cpp
  platform/regions.cpp
  report/ending.cpp
  report/rerun.cpp
  report/stats.cpp
  report/summary.cpp
  cli/run.cpp
  cli/signals.cpp
  platform/slots.cpp
  text/text.cpp
  tools/tool.cpp)
foreach(tool IN ITEMS gdb leaks profile trace)
  add_subdirectory(tools/${tool})
endforeach()
pqvp_compile_by_folder(pqvp_vp)
target_compile_definitions(pqvp_vp PRIVATE PQVP_VERSION="${PROJECT_VERSION}")
target_link_libraries(pqvp_vp PUBLIC pqvp_cosim pqvp_models
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus PkgConfig::Elfutils
    PkgConfig::Nettle pqvp_warnings)
# They run once, and optimising their libraries' templates takes longer than all the rest.
set_source_files_properties(cli/options.cpp config/platform_file.cpp report/stats.cpp
  PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(cli/installation.cpp
  PROPERTIES COMPILE_DEFINITIONS PQVP_INSTALL_DIR="${PQVP_INSTALL_DIR}")

add_executable(pqvp cli/main.cpp)
target_link_libraries(pqvp PRIVATE pqvp_vp pqvp_warnings)

file(GLOB platforms CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/platforms/*.toml")
foreach(platform IN LISTS platforms)
  cmake_path(GET platform FILENAME name)
  configure_file("${platform}" "${PQVP_PLATFORM_DIR}/${name}" COPYONLY)
endforeach()
