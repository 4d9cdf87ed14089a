find_package(Catch2 REQUIRED)
include(Catch)

add_library(pqvp_test_support STATIC
  support/files.cpp support/guest_program.cpp support/main.cpp support/process.cpp
  support/vector_encodings.cpp)
target_include_directories(pqvp_test_support PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(pqvp_test_support
  PUBLIC Catch2::Catch2 PkgConfig::SystemC fmt::fmt nlohmann_json::nlohmann_json pqvp_warnings
  PRIVATE PkgConfig::Nettle)
target_compile_definitions(pqvp_test_support PUBLIC
  PQVP_PROGRAM="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/pqvp"
  PQVP_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  PQVP_IMAGE_DIR="${PQVP_IMAGE_DIR}"
  PQVP_PLUGIN_DIR="${PQVP_PLUGIN_DIR}")
# Test bodies are glue: optimising them costs more time than it saves.
target_compile_options(pqvp_test_support PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-O0>)

add_custom_target(unit-tests)

# pqvp_add_tests(NAME [UNIT] [NO_FULL] SOURCES ... [LIBRARIES ...] [DEPENDS ...])
#
# Each Catch2 case gets a process of its own, because SystemC elaborates only once. Cases tagged
# [full] run only under `scripts/test --full`, and NO_FULL says that there are none. UNIT tests
# start no other program of ours, and also run in the sanitizer preset.
function(pqvp_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "UNIT;NO_FULL" "" "SOURCES;LIBRARIES;DEPENDS")
  add_executable(${name} ${arg_SOURCES})
  pqvp_compile_by_folder(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} pqvp_test_support)
  if(arg_DEPENDS)
    add_dependencies(${name} ${arg_DEPENDS})
  endif()
  set(label system)
  if(arg_UNIT)
    set(label unit)
    add_dependencies(unit-tests ${name})
  elseif(PQVP_SANITIZE)
    return()
  endif()
  catch_discover_tests(${name} TEST_SPEC "~[full]" PROPERTIES LABELS ${label} TIMEOUT 600
    SKIP_REGULAR_EXPRESSION SKIPPED:)
  if(NOT arg_NO_FULL)
    catch_discover_tests(${name} TEST_SPEC "[full]" PROPERTIES LABELS full TIMEOUT 3600
      SKIP_REGULAR_EXPRESSION SKIPPED:)
  endif()
endfunction()

add_subdirectory(firmware)
add_subdirectory(models)
add_subdirectory(package)
add_subdirectory(rtl-cosim)
add_subdirectory(tlm)
add_subdirectory(vp)
