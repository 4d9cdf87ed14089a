# Adapts the SDK to a platform, with the files that `pqvp sdk` writes.

# Sets `result` to the target that has the SDK's objects for a platform, which is a name or a file.
# Its properties PQVP_OPTIONS and PQVP_LINKER_SCRIPT say how to compile and link.
function(_pqvp_sdk_for platform result)
  cmake_path(ABSOLUTE_PATH platform NORMALIZE OUTPUT_VARIABLE file)
  if(EXISTS "${file}" AND NOT IS_DIRECTORY "${file}")
    set(platform "${file}")
  endif()
  string(MD5 hash "${platform}")
  string(SUBSTRING ${hash} 0 8 hash)
  set(target pqvp_sdk_${hash})
  set(${result} ${target} PARENT_SCOPE)
  if(TARGET ${target})
    return()
  endif()

  set(folder "${CMAKE_BINARY_DIR}/pqvp-platforms/${hash}")
  _pqvp_write_sdk("${platform}" "${folder}" options)
  list(APPEND options "-include${folder}/board.h")
  get_target_property(sources pqvp_sdk SOURCES)
  list(TRANSFORM sources PREPEND "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/")
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(${target} PUBLIC pqvp_sdk_headers)
  target_compile_options(${target} PRIVATE -O2 ${options})
  file(STRINGS "${folder}/board.h" line REGEX "^#define PQVP_RAM_SIZE ")
  string(REGEX MATCH "0x[0-9a-f]+" ram_bytes "${line}")
  math(EXPR ram_bytes ${ram_bytes})
  set_target_properties(${target} PROPERTIES PQVP_RAM_BYTES ${ram_bytes}
    PQVP_OPTIONS "${options}" PQVP_LINKER_SCRIPT "${folder}/link.ld")
endfunction()

# Runs `pqvp sdk`, now and whenever the platform changes. Sets `result` to -march and -mabi.
function(_pqvp_write_sdk platform folder result)
  find_program(PQVP_PROGRAM pqvp HINTS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../../bin")
  if(NOT PQVP_PROGRAM)
    message(FATAL_ERROR "PLATFORM needs the program pqvp. Put it on PATH, or set PQVP_PROGRAM.")
  endif()
  execute_process(COMMAND "${PQVP_PROGRAM}" sdk "--platform=${platform}" --out "${folder}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" RESULT_VARIABLE status ERROR_VARIABLE errors)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "`pqvp sdk` failed (${status}) for PLATFORM ${platform}:\n ${errors}")
  elseif(errors)
    message(WARNING " ${errors}")
  endif()

  file(STRINGS "${folder}/pqvp.mk" files REGEX "^PQVP_PLATFORM_FILES \\+= " ENCODING UTF-8)
  list(TRANSFORM files REPLACE "^PQVP_PLATFORM_FILES \\+= |\\\\" "")
  string(REPLACE "$$" "$" files "${files}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files} "${PQVP_PROGRAM}")
  file(STRINGS "${folder}/pqvp.mk" line REGEX "^PQVP_ARCH := ")
  string(REGEX MATCHALL "-m[^ ]+" options "${line}")
  set(${result} ${options} PARENT_SCOPE)
endfunction()

# pqvp_platform_options(PLATFORM VARIABLE)
#
# Sets VARIABLE to the compiler options for that platform, which a library of your own needs.
function(pqvp_platform_options platform result)
  _pqvp_sdk_for("${platform}" sdk)
  get_target_property(options ${sdk} PQVP_OPTIONS)
  set(${result} "${options}" PARENT_SCOPE)
endfunction()
