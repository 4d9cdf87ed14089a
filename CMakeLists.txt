cmake_minimum_required(VERSION 3.25)
project(pqvp VERSION 0.1.0 LANGUAGES C CXX)

option(PQVP_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PQVP_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(PQVP_TESTS "Build the tests" ON)

# The bundled blocks. Each is a folder in models/, and one in rtl-cosim/ if it has RTL.
set(PQVP_BLOCKS cache csram mckeycutter tyrca vector)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(CompilerOptions)
include(Dependencies)
include(Encodings)

# pqvp finds images, platforms and plug-ins relative to its own folder.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(PQVP_IMAGE_DIR "${PROJECT_BINARY_DIR}/firmware")
set(PQVP_PLATFORM_DIR "${PROJECT_BINARY_DIR}/platforms")
set(PQVP_PLUGIN_DIR "${PROJECT_BINARY_DIR}/plugins")
set(PQVP_GENERATED_DIR "${PROJECT_BINARY_DIR}/generated")
set(PQVP_INSTALL_DIR lib/pqvp)
pqvp_generate_encodings("${PQVP_GENERATED_DIR}")

add_subdirectory(models)
block()
  # The bundled plug-ins get installed, so their messages must not name this machine's folders.
  set(PQVP_HIDDEN_FOLDERS "${PROJECT_BINARY_DIR}" "${PROJECT_SOURCE_DIR}")
  add_subdirectory(rtl-cosim)
endblock()
add_subdirectory(vp)
include(Firmware)
include(Install)
include(Package)

# The examples are projects of their own, which the tests build against an installation. Here they
# are only linted; BundledFirmware.cmake has the one for the other compiler.
add_library(lint-examples OBJECT EXCLUDE_FROM_ALL examples/own-platform/main.cpp)
target_link_libraries(lint-examples PRIVATE pqvp_cosim pqvp_warnings)
target_compile_definitions(lint-examples PRIVATE PQVP_PLUGIN_DIR="${PQVP_PLUGIN_DIR}")
file(GLOB example_rtl CONFIGURE_DEPENDS examples/own-core/*.sv)
pqvp_lint_rtl(example little_core_obi ${example_rtl})

# The same goes for what pqvp builds on demand: the scaffolds of new-block, and the tests' blocks.
set(scaffolds examples/new-block)
set(test_blocks tests/own_blocks/blocks)
file(GLOB own_models CONFIGURE_DEPENDS ${scaffolds}/*/*.cpp ${test_blocks}/*.cpp)
target_sources(lint-examples PRIVATE ${own_models})
set(shared_rtl -y rtl-cosim/buses/cvxif rtl-cosim/buses/cvxif/cvxif_pkg.sv)
pqvp_lint_rtl(new-coprocessor my_block ${shared_rtl} ${scaffolds}/coprocessor/my_block.sv)
foreach(bus IN ITEMS obi apb axi4-lite)
  pqvp_lint_rtl(new-${bus} my_block -y ${scaffolds}/peripheral ${scaffolds}/${bus}/my_block.sv)
endforeach()
pqvp_lint_rtl(own-vector odd_vector -Wno-UNUSEDPARAM ${shared_rtl} ${test_blocks}/odd_vector.sv)
foreach(top IN ITEMS copier_axi copier_obi gatherer timer)
  pqvp_lint_rtl(own-${top} ${top} -y ${test_blocks} ${test_blocks}/${top}.sv)
endforeach()

# The target all_verify_interface_header_sets compiles each of these by itself.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS models/*.hpp rtl-cosim/*.hpp vp/*.hpp)
add_library(headers INTERFACE)
target_sources(headers INTERFACE FILE_SET HEADERS FILES ${headers})
target_link_libraries(headers INTERFACE pqvp_vp asmjit::asmjit pqvp_plugin_runtime)
target_compile_definitions(headers INTERFACE PQVP_PLUGIN_DIR="")
target_compile_options(headers INTERFACE -O0)
set_target_properties(headers PROPERTIES VERIFY_INTERFACE_HEADER_SETS ON)

if(PQVP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
