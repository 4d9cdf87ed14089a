# fetch_crate(NAME VERSION SHA256 FOLDER [PART...]), for the examples' fetch.cmake.
#
# Takes FOLDER, or only those parts of it, from a crate of crates.io, and puts it in INTO: by
# default, beside the calling script. It needs cargo 1.82 or later, and builds and runs nothing of
# the crate. An installation has a copy of this file in each example that uses it.
function(fetch_crate name version checksum folder)
  if(NOT INTO)
    set(INTO "${CMAKE_CURRENT_LIST_DIR}")
  endif()
  cmake_path(ABSOLUTE_PATH INTO NORMALIZE)
  set(target "${INTO}/${folder}")
  set(stamp "${target}/fetched-${checksum}")
  if(EXISTS "${stamp}")
    return()
  elseif(EXISTS "${target}")
    message(FATAL_ERROR "${target} holds something else. Remove it, or choose another -DINTO.")
  endif()

  # This downloads the crate into cargo's cache, without its dependencies.
  execute_process(COMMAND cargo info --quiet --registry crates-io ${name}@${version}
    RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE errors)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "`cargo info ${name}@${version}` failed (${status}). It needs cargo 1.82 "
      "or later, and a network.\n ${errors}")
  endif()

  set(patterns ${name}-${version}/${folder})
  if(ARGN)
    list(TRANSFORM ARGN PREPEND ${patterns}/ OUTPUT_VARIABLE patterns)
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
      file(ARCHIVE_EXTRACT INPUT "${crate}" DESTINATION "${INTO}" PATTERNS ${patterns})
      file(RENAME "${unpacked}/${folder}" "${target}")
      file(REMOVE_RECURSE "${unpacked}")
      file(TOUCH "${stamp}")
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "No ${name}-${version}.crate in ${cargo_home}/registry/cache has the SHA-256 "
    "${checksum}. Delete any that is there, and try again.")
endfunction()
