cmake_minimum_required(VERSION 3.25)
project(pqvp_firmware LANGUAGES C ASM)

if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "riscv32")
  message(FATAL_ERROR "Configure the firmware with --toolchain cmake/RiscvToolchain.cmake")
endif()

option(PQVP_TESTS "Build the programs that test the SDK" OFF)
set(PQVP_IMAGE_DIR "${PROJECT_BINARY_DIR}/images" CACHE PATH "Where the images go")
set(PQVP_PLATFORM "" CACHE STRING "Build only the images for mcu, linked for this platform")

include(CompilerOptions.cmake)
# Unless it is told the format, ar loads every LTO plugin on the host, which takes most of its time.
# It writes the index itself, so ranlib is not needed.
set(CMAKE_C_ARCHIVE_CREATE "<CMAKE_AR> qcs --target=elf32-littleriscv <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_FINISH "")

include(Images.cmake)
add_subdirectory(sdk)
link_libraries(pqvp_sdk_headers)
if(PQVP_PLATFORM)
  set(PQVP_PLATFORM_IMAGES ${PQVP_MCU_IMAGES} CACHE STRING "Which of the images for mcu to build")
  pqvp_platform_options("${PQVP_PLATFORM}" options)
  add_compile_options(${options})
  set(PQVP_IMAGES ${PQVP_PLATFORM_IMAGES})
  add_subdirectory(crypto EXCLUDE_FROM_ALL)
else()
  add_subdirectory(crypto)
endif()

add_library(kem_app OBJECT apps/kem/arguments.c apps/kem/files.c apps/kem/main.c)
target_link_libraries(kem_app PRIVATE pqvp_crypto_headers)

# Compiles one of a back end's files, unless another image has done so with the same parameters.
function(add_backend_object file image result)
  set(scheme ${PQVP_SCHEME_OF_${image}})
  get_target_property(parameters ${scheme} PQVP_PARAMETERS)
  if(file MATCHES "/common/")
    set(parameters pqvp_crypto_headers)
  elseif(NOT file MATCHES "^backends/")
    set(parameters ${scheme})
  endif()
  string(MAKE_C_IDENTIFIER "${parameters}/${file}" target)
  if(NOT TARGET ${target})
    set(source "${PROJECT_SOURCE_DIR}/crypto/${file}")
    add_library(${target} OBJECT "${source}")
    target_link_libraries(${target} PRIVATE ${parameters})
    # A hook's definition is checked against hooks.h only if the file includes that.
    target_compile_options(${target} PRIVATE -Werror=missing-prototypes)
    if(NOT PQVP_IS_PAPER_${image})
      set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -O2)
    endif()
  endif()
  set(${result} ${target} PARENT_SCOPE)
endfunction()

# Lists a scheme's archives of portable code, with the given files left out of them.
function(add_portable_archives scheme left_out result)
  set(archives "")
  get_target_property(whole_archives ${scheme} PQVP_ARCHIVES)
  list(JOIN left_out | pattern)
  foreach(whole IN LISTS whole_archives)
    get_target_property(sources ${whole} SOURCES)
    set(kept ${sources})
    list(REMOVE_ITEM kept ${left_out})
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

# Links a main program with an image's code, in which each hook has exactly one definition.
function(add_program name image main)
  set(scheme ${PQVP_SCHEME_OF_${image}})
  list(TRANSFORM PQVP_ENTRIES_OF_${scheme}-reference REPLACE ":.*" "" OUTPUT_VARIABLE left_out)
  set(objects "")
  set(required "")
  foreach(entry IN LISTS PQVP_ENTRIES_OF_${image})
    string(REPLACE : ";" hooks ${entry})
    list(POP_FRONT hooks file)
    list(APPEND required ${hooks})
    if(file MATCHES "^backends/")
      cmake_path(NORMAL_PATH file)
      list(APPEND left_out ${file})  # The back end may compile a portable file for itself.
      add_backend_object(${file} ${image} object)
      list(APPEND objects ${object})
    else()
      list(REMOVE_ITEM left_out ${file})
    endif()
  endforeach()
  add_portable_archives(${scheme} "${left_out}" archives)
  list(TRANSFORM objects REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE object_files)
  list(TRANSFORM archives REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archive_files)

  if(PQVP_PLATFORM)
    set(for_platform PLATFORM "${PQVP_PLATFORM}")
  endif()
  # Another platform may need its RAM for the code too.
  if(PQVP_PLATFORM STREQUAL "mcu")
    get_target_property(parameters ${scheme} PQVP_PARAMETERS)
    list(APPEND for_platform RAM_SIZE ${PQVP_RAM_SIZE_OF_${parameters}})
  endif()

  # The recorded cycle counts depend on where the back end's code lies: a paper's comes after the
  # main program, and any other comes first.
  if(PQVP_IS_PAPER_${image})
    pqvp_add_firmware(${name} ${for_platform} SOURCES)
    target_link_libraries(${name} PRIVATE $<TARGET_OBJECTS:${main}> ${object_files})
  else()
    pqvp_add_firmware(${name} ${for_platform} SOURCES ${object_files})
    target_link_libraries(${name} PRIVATE $<TARGET_OBJECTS:${main}>)
  endif()
  target_link_libraries(${name} PRIVATE ${archive_files})
  add_dependencies(${name} ${main} ${objects} ${archives})

  # An ordinary link skips an archive's member whose functions it has already. This trial link skips
  # nothing, so it fails if a file defines a hook that it does not list, or lists one that it lacks.
  list(TRANSFORM required PREPEND --require-defined=)
  add_custom_command(TARGET ${name} PRE_LINK
    COMMAND "${CMAKE_LINKER}" -m elf32lriscv --relocatable --strip-debug -o /dev/null ${required}
      ${object_files} --whole-archive ${archive_files}
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

foreach(image IN LISTS PQVP_IMAGES)
  add_program(${image} ${image} kem_app)
  set_target_properties(${image} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PQVP_IMAGE_DIR}")
endforeach()

if(PQVP_PLATFORM)
  return()
endif()

add_subdirectory(apps/bench)

if(PQVP_TESTS)
  add_subdirectory(../tests/firmware/programs test-programs)
endif()
