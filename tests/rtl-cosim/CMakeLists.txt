include(planted_bugs.cmake)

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
  SOURCES unfit/stranger.sv)
target_compile_options(unfit-ports PRIVATE -O0)

pqvp_add_tests(test-rtl-cosim UNIT
  SOURCES
    cache_bench.cpp
    cache_mix.cpp
    cache_oracle.cpp
    cache_pins_test.cpp
    cache_test.cpp
    checker_test.cpp
    obi_checker_test.cpp
    pin_bench.cpp
    pins_test.cpp
    planted_test.cpp
    plugin_test.cpp
    tyrca_bench.cpp
    tyrca_test.cpp
  LIBRARIES pqvp_cosim
  DEPENDS rtl-cache rtl-tyrca rtl-planted unfit-library unfit-ports unfit-version)
