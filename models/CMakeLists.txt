add_library(pqvp_models STATIC
  block_types.cpp
  common/keccak.cpp
  tyrca/instructions.cpp
  tyrca/tyrca.cpp)
target_include_directories(pqvp_models PUBLIC "${PROJECT_SOURCE_DIR}" "${PQVP_GENERATED_DIR}")
target_link_libraries(pqvp_models PUBLIC PkgConfig::SystemC fmt::fmt
  PRIVATE asmjit::asmjit pqvp_warnings)
