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

# pqvp_compile_by_folder(TARGET) compiles TARGET's sources in each folder such as models/core, with
# its subfolders, as one file. Most of the compiler's and clang-tidy's time goes into the libraries'
# templates, which a folder then shares. The price: the private names of its files must differ.
function(pqvp_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # Deferred, so that sources added later count.
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _pqvp_group_by_folder ${target})")
endfunction()

function(_pqvp_group_by_folder target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${folder}" generated)
    if(NOT generated)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
      string(REGEX MATCH "^(vp/tools/[^/]*|[^/]*(/[^/]*)?)" folder "${folder}")
      string(MAKE_C_IDENTIFIER "${folder}" group)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
