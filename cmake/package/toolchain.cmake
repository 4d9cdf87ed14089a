# Cross-compiles firmware, and leads find_package(pqvp) to this installation.
include("${CMAKE_CURRENT_LIST_DIR}/cmake/RiscvToolchain.cmake")
set(pqvp_DIR "${CMAKE_CURRENT_LIST_DIR}/cmake" CACHE PATH "The folder of pqvpConfig.cmake")
