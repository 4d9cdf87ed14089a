# Links a main program with the code of an image.

# The platform that an image is built for. mcu and mcu-1m lack the blocks that have addresses, so an
# image that needs one is built as if the user had enabled it.
function(platform_of_image image result)
  set(platform "${PQVP_PLATFORM}")
  foreach(block IN ITEMS csram mckeycutter)
    if(PQVP_PLATFORM MATCHES "^mcu(-1m)?$" AND block IN_LIST PQVP_BLOCKS_OF_${image})
      set(file "${PROJECT_BINARY_DIR}/with-${block}.toml")
      file(CONFIGURE OUTPUT "${file}" CONTENT "base = '${platform}'\n[${block}]\n")
      set(platform "${file}")
    endif()
  endforeach()
  set(${result} "${platform}" PARENT_SCOPE)
endfunction()

# Compiles one of an image's files, unless another image has done so in the same way.
function(add_image_object file image result)
  set(scheme ${PQVP_SCHEME_OF_${image}})
  set(options -Werror=missing-prototypes)  # Or a hook's definition might never meet hooks.h.
  if(PQVP_IS_TUNED_${image})
    _pqvp_library_definitions(${image} ${file} definitions)
    set(links pqvp_crypto_headers)
    list(APPEND options ${PQVP_TUNED_LEVEL} -includefirmware/crypto/library/prelude.h)
  else()
    set(definitions "")
    set(links ${scheme})
  endif()
  get_directory_property(common_options COMPILE_OPTIONS)
  _pqvp_march_with("${PQVP_EXTENSIONS_OF_${image}}" "${CMAKE_C_FLAGS} ${common_options}" march)
  # The C-SRAM's address is part of its instructions. Mckeycutter's is known only to the SDK.
  set(board "")
  if(PQVP_PLATFORM AND csram IN_LIST PQVP_BLOCKS_OF_${image})
    platform_of_image(${image} platform)
    pqvp_platform_options("${platform}" board)
    list(FILTER board INCLUDE REGEX "^-include")
  endif()
  string(MD5 hash "${links} ${definitions}${march}${board}")
  string(SUBSTRING ${hash} 0 8 hash)
  string(MAKE_C_IDENTIFIER "${file}/${hash}" target)
  if(NOT TARGET ${target})
    add_library(${target} OBJECT EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/crypto/${file}")
    target_link_libraries(${target} PRIVATE ${links})
    target_compile_definitions(${target} PRIVATE ${definitions})
    target_compile_options(${target} PRIVATE ${board} ${options} ${march})
  endif()
  set(${result} ${target} PARENT_SCOPE)
endfunction()

# Lists a scheme's archives of portable code, with the given files left out of them.
function(add_portable_archives scheme left_out result)
  set(archives "")
  get_target_property(whole_archives ${scheme} PQVP_ARCHIVES)
  foreach(whole IN LISTS whole_archives)
    list(JOIN left_out | pattern)
    get_target_property(sources ${whole} SOURCES)
    set(kept ${sources})
    list(REMOVE_ITEM kept ${left_out})
    list(APPEND left_out ${sources})  # Of two archives that have a file, the first supplies it.
    if(kept STREQUAL sources)
      list(APPEND archives ${whole})
    elseif(kept)
      string(MD5 hash "${kept}")  # Images that keep the same files share an archive.
      if(NOT TARGET ${whole}-${hash})
        add_library(${whole}-${hash} STATIC
          "$<FILTER:$<TARGET_OBJECTS:${whole}>,EXCLUDE,/(${pattern})[.]o>")
        set_target_properties(${whole}-${hash} PROPERTIES LINKER_LANGUAGE C)
      endif()
      list(APPEND archives ${whole}-${hash})
    endif()
  endforeach()
  set(${result} ${archives} PARENT_SCOPE)
endfunction()

# Each hook gets exactly one definition. A tuned image has all the files of its library, and takes
# only the test generator and McEliece's further variants from the portable archives.
function(add_program name image main)
  set(scheme ${PQVP_SCHEME_OF_${image}})
  set(left_out ${PQVP_ENTRIES_OF_${scheme}-reference})
  list(FILTER left_out INCLUDE REGEX :)
  list(TRANSFORM left_out REPLACE ":.*" "")
  _pqvp_library_files(${image} files)
  if(PQVP_IS_TUNED_${image})
    list(APPEND left_out ${files})
  else()
    list(REMOVE_ITEM left_out ${files})
    list(FILTER files INCLUDE REGEX "^backends/")
  endif()
  set(objects "")
  foreach(file IN LISTS files)
    add_image_object(${file} ${image} object)
    list(APPEND objects ${object})
  endforeach()
  add_portable_archives(${scheme} "${left_out}" archives)
  list(TRANSFORM objects REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE object_files)
  list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archive_files)

  if(PQVP_PLATFORM)
    platform_of_image(${image} platform)
    set(memory_map PLATFORM "${platform}")
  endif()
  if(PQVP_PLATFORM STREQUAL "mcu-1m" AND cache IN_LIST PQVP_BLOCKS_OF_${image})
    list(APPEND memory_map STACK_SIZE 960K)  # The cache's operands need nearly all of the RAM.
  elseif(DEFINED "PQVP_RAM_SIZE_OF_${scheme}_ON_${PQVP_PLATFORM}")
    list(APPEND memory_map RAM_SIZE ${PQVP_RAM_SIZE_OF_${scheme}_ON_${PQVP_PLATFORM}})
  endif()

  # The recorded cycle counts depend on where the back end's code lies: a tuned one's comes first,
  # and a paper's after the main program.
  if(PQVP_IS_TUNED_${image})
    pqvp_add_firmware(${name} ${memory_map} SOURCES ${object_files})
    target_link_libraries(${name} PRIVATE $<TARGET_OBJECTS:${main}> $<TARGET_OBJECTS:kem_adapter>)
    add_dependencies(${name} kem_adapter)
  else()
    pqvp_add_firmware(${name} ${memory_map} SOURCES)
    target_link_libraries(${name} PRIVATE $<TARGET_OBJECTS:${main}> ${object_files})
  endif()
  target_link_libraries(${name} PRIVATE ${archive_files})
  add_dependencies(${name} ${main} ${objects} ${archives})

  # An ordinary link skips an archive's member whose functions it has already. This trial link skips
  # nothing, so it fails if a file defines a hook that it does not list, or lists one that it lacks.
  string(REGEX MATCHALL ":[^:;]+" required "${PQVP_ENTRIES_OF_${image}}")
  list(TRANSFORM required REPLACE : --require-defined=)
  if(NOT PQVP_IS_TUNED_${image})
    list(TRANSFORM required REPLACE scheme_keypair kem_keypair)  # See crypto/scheme.h.
  endif()
  add_custom_command(TARGET ${name} PRE_LINK
    COMMAND "${CMAKE_LINKER}" -m elf32lriscv --relocatable --strip-debug -o /dev/null ${required}
      ${object_files} --whole-archive ${archive_files}
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()
