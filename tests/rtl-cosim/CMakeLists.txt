include(planted_bugs.cmake)
add_subdirectory(mckeycutter)
add_subdirectory(vector)

# Plug-ins that must be refused, or that misbehave before their first instruction.
set(unfit_dir "${PQVP_PLUGIN_DIR}/unfit")
add_library(unfit-version MODULE unfit/future_version.cpp)
add_library(unfit-library MODULE unfit/plain_library.cpp)
foreach(name IN ITEMS version library)
  target_include_directories(unfit-${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  set_target_properties(unfit-${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${unfit_dir}" OUTPUT_NAME ${name} PREFIX "")
endforeach()
pqvp_add_rtl_plugin(unfit-ports BLOCK tyrca TOP stranger OUTPUT "${unfit_dir}/ports.so"
  SOURCES unfit/stranger.sv STATE gated_o)
target_compile_options(unfit-ports PRIVATE -O0)

pqvp_add_tests(test-rtl-cosim UNIT
  SOURCES
    bus_checkers_test.cpp
    cache_bench.cpp
    cache_oracle.cpp
    cache_pins_test.cpp
    cache_test.cpp
    checker_test.cpp
    csram_bench.cpp
    csram_oracle.cpp
    csram_test.cpp
    flat_cache.cpp
    obi_checker_test.cpp
    pins_test.cpp
    planted_test.cpp
    plugin_test.cpp
    watchdog_test.cpp
    tyrca_bench.cpp
    tyrca_test.cpp
    verify_test.cpp
  LIBRARIES pqvp_cosim
  DEPENDS rtl-cache rtl-core rtl-csram rtl-mckeycutter rtl-tyrca rtl-vector rtl-planted
    rtl-vector-one-lane unfit-library unfit-ports unfit-version)

# Waves are read back with GTKWave's reader, which only older Verilators ship.
get_target_property(verilator_includes pqvp_plugin_runtime INCLUDE_DIRECTORIES)
find_path(PQVP_FSTAPI_DIR fstapi.c
  PATHS ${verilator_includes} /usr/share/verilator/include PATH_SUFFIXES gtkwave)
if(NOT PQVP_FSTAPI_DIR)
  message(WARNING "The tests of waves are left out; set PQVP_FSTAPI_DIR to GTKWave's libfst.")
  return()
endif()
find_package(ZLIB REQUIRED)
add_library(fstapi STATIC
  "${PQVP_FSTAPI_DIR}/fastlz.c" "${PQVP_FSTAPI_DIR}/fstapi.c" "${PQVP_FSTAPI_DIR}/lz4.c")
target_include_directories(fstapi SYSTEM PUBLIC "${PQVP_FSTAPI_DIR}")
target_compile_definitions(fstapi PRIVATE FST_CONFIG_INCLUDE="fst_config.h")
target_compile_options(fstapi PRIVATE -O0 -w -fno-sanitize=undefined)
target_link_libraries(fstapi PUBLIC ZLIB::ZLIB)

target_sources(test-rtl-cosim PRIVATE vector/bench.cpp waves.cpp waves_test.cpp)
target_link_libraries(test-rtl-cosim PRIVATE fstapi)
pqvp_add_tests(test-waves
  SOURCES waves.cpp waves_run_test.cpp
  LIBRARIES fstapi pqvp_cosim
  DEPENDS image-hqc-128-tyrca-paper planted-tyrca-ring pqvp rtl-cache rtl-core rtl-tyrca)
