# cmake [-DINTO=FOLDER] -P fetch.cmake
#
# Puts FreeRTOS 11.2 in FOLDER/FreeRTOS-Kernel, by default beside this file. The kernel's sources
# come inside a crate, so this needs cargo 1.82 or later. It builds and runs nothing of that crate.
cmake_minimum_required(VERSION 3.25)

set(name freertos-next)
set(version 0.12.0)
set(checksum b7824fb42660c16e1b3b573eef99c2fe5c5cba6294a631c309084635f6bfcbb0)

if(NOT INTO)
  set(INTO "${CMAKE_CURRENT_LIST_DIR}")
endif()
cmake_path(ABSOLUTE_PATH INTO NORMALIZE)
set(kernel "${INTO}/FreeRTOS-Kernel")
set(stamp "${kernel}/fetched-${checksum}")
if(EXISTS "${stamp}")
  return()
elseif(EXISTS "${kernel}")
  message(FATAL_ERROR "${kernel} holds something else. Remove it, or choose another -DINTO.")
endif()

# This downloads the crate into cargo's cache, without its dependencies.
execute_process(COMMAND cargo info --quiet --registry crates-io ${name}@${version}
  RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE errors)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "`cargo info ${name}@${version}` failed (${status}). It needs cargo 1.82 or "
    "later, and a network.\n ${errors}")
endif()

set(cargo_home "$ENV{CARGO_HOME}")
if(NOT cargo_home)
  set(cargo_home "$ENV{HOME}/.cargo")
endif()
file(GLOB crates "${cargo_home}/registry/cache/*/${name}-${version}.crate")
foreach(crate IN LISTS crates)
  file(SHA256 "${crate}" actual)
  if(actual STREQUAL checksum)
    set(unpacked "${INTO}/${name}-${version}")
    file(ARCHIVE_EXTRACT INPUT "${crate}" DESTINATION "${INTO}"
      PATTERNS ${name}-${version}/FreeRTOS-Kernel)
    file(RENAME "${unpacked}/FreeRTOS-Kernel" "${kernel}")
    file(REMOVE_RECURSE "${unpacked}")
    file(TOUCH "${stamp}")
    return()
  endif()
endforeach()
message(FATAL_ERROR "No ${name}-${version}.crate in ${cargo_home}/registry/cache has the SHA-256 "
  "${checksum}. Delete any that is there, and try again.")
