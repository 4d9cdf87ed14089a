# How our own C is compiled: the images, and the programs of the simulator's benchmark.
option(PQVP_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-O2 -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
  $<$<BOOL:${PQVP_WARNINGS_AS_ERRORS}>:-Werror>)
# For clang-tidy, which reads these commands and has no use for --specs.
add_compile_options(-Wno-unused-command-line-argument)
