set(patterns common/*.cpp compat/*.cpp core/*.cpp devices/*.cpp plugin/*.cpp tlm/*.cpp
  verification/*.cpp)
foreach(block IN LISTS PQVP_BLOCKS)
  list(APPEND patterns ${block}/*.cpp)
  string(APPEND type_declarations "namespace ${block} { BlockType block_type(); }\n")
  string(APPEND type_list "${block}::block_type(), ")
endforeach()
configure_file(block_types.cpp.in block_types.cpp @ONLY)
include(compat/MovedHeaders.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
add_library(pqvp_models STATIC ${sources} "${CMAKE_CURRENT_BINARY_DIR}/block_types.cpp")
pqvp_compile_by_folder(pqvp_models)
target_include_directories(pqvp_models PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>" "$<BUILD_INTERFACE:${PQVP_GENERATED_DIR}>")
target_compile_features(pqvp_models PUBLIC cxx_std_20)
target_compile_definitions(pqvp_models PUBLIC SC_INCLUDE_DYNAMIC_PROCESSES)
# The package finds SystemC under a name of its own, which a user's project cannot have taken.
target_link_libraries(pqvp_models PUBLIC $<BUILD_INTERFACE:PkgConfig::SystemC> fmt::fmt
  PRIVATE asmjit::asmjit $<BUILD_INTERFACE:pqvp_warnings>)
