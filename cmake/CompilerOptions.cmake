set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_C_FLAGS_RELEASE "-O2")

if(PQVP_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  # SystemC's coroutines switch stacks behind ASan's back, which it reports as stack errors.
  add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=asan-stack=0>")
  add_link_options(-fsanitize=address,undefined)
endif()

# Our own targets link this; generated code does not.
add_library(pqvp_warnings INTERFACE)
target_compile_options(pqvp_warnings INTERFACE -Wall -Wextra -Wshadow -Wconversion
  -Wno-sign-conversion -Wno-missing-field-initializers
  $<$<BOOL:${PQVP_WARNINGS_AS_ERRORS}>:-Werror>)
