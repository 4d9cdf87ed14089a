# The targets pqvp::SCHEME-BACKEND. Each adds its sources to whatever links it, so that they get
# that program's compiler, flags and platform.

include(../Libraries.cmake)
pqvp_generate_kem_headers("${CMAKE_CURRENT_BINARY_DIR}/generated")

# CMake compiles a file once for each target, but two libraries need it with different definitions.
# So a library's sources are short files that make its definitions and include the real ones.
function(_pqvp_write_kem_sources library result)
  get_target_property(files pqvp::${library} PQVP_FILES)
  get_target_property(definitions pqvp::${library} PQVP_DEFINITIONS)
  list(TRANSFORM definitions REPLACE "^([^=]+)=?(.*)" "#define \\1 \\2\n")
  list(JOIN definitions "" head)
  set(sources "")
  foreach(file IN LISTS files)
    string(REPLACE / - name ${file})
    set(source "${CMAKE_BINARY_DIR}/pqvp-kem/${library}/${name}")
    string(CONCAT text "${head}#include \"firmware/crypto/library/prelude.h\"\n"
      "#include \"firmware/crypto/${file}\"\n")
    file(CONFIGURE OUTPUT "${source}" CONTENT "${text}")
    list(APPEND sources "${source}")
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

function(_pqvp_folders_below folder result)
  get_property(children DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  set(folders "${folder}")
  foreach(child IN LISTS children)
    _pqvp_folders_below("${child}" below)
    list(APPEND folders ${below})
  endforeach()
  set(${result} ${folders} PARENT_SCOPE)
endfunction()

function(_pqvp_linked_kems folders result)
  set(links "")
  foreach(folder IN LISTS folders)
    foreach(kind IN ITEMS BUILDSYSTEM_TARGETS IMPORTED_TARGETS)
      get_property(targets DIRECTORY "${folder}" PROPERTY ${kind})
      foreach(target IN LISTS targets)
        if(TARGET ${target})  # An imported one may be hidden in its folder.
          get_target_property(own ${target} LINK_LIBRARIES)
          get_target_property(passed_on ${target} INTERFACE_LINK_LIBRARIES)
          list(APPEND links ${own} ${passed_on})
        endif()
      endforeach()
    endforeach()
  endforeach()
  string(REGEX MATCHALL "pqvp::(mceliece|hqc|e?frodokem)[a-z0-9-]+" libraries "${links}")
  list(REMOVE_DUPLICATES libraries)
  list(TRANSFORM libraries REPLACE "^pqvp::" "")
  set(${result} ${libraries} PARENT_SCOPE)
endfunction()

# The libraries need an optimising compiler, so they get -O2 unless the program has chosen a level.
# One that has extensions also gets a -march of its own.
function(_pqvp_set_kem_options folder library sources)
  get_target_property(extensions pqvp::${library} PQVP_EXTENSIONS)
  string(MAKE_C_IDENTIFIER PQVP_MARCH_OF_${library} march_property)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  get_directory_property(flags DIRECTORY "${folder}" DEFINITION CMAKE_C_FLAGS)
  get_directory_property(type_flags DIRECTORY "${folder}" DEFINITION CMAKE_C_FLAGS_${type})
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(options ${target} COMPILE_OPTIONS)
    string(REGEX MATCH "^.*-O([0-3gsz])" unused "-O0 ${flags} ${type_flags} ${options}")
    if(CMAKE_MATCH_1 MATCHES "[0g]")
      set_target_properties(${target} PROPERTIES PQVP_KEM_LEVEL -O2)
    endif()
    _pqvp_march_with("${extensions}" "${flags} ${type_flags} ${options}" march)
    set_target_properties(${target} PROPERTIES ${march_property} "${march}")
  endforeach()
  # Whatever -march is, Clang must keep plain C out of the vector unit, which some kernels own.
  set_property(SOURCE ${sources} DIRECTORY "${folder}" PROPERTY
    COMPILE_OPTIONS "$<TARGET_PROPERTY:PQVP_KEM_LEVEL>"
    "$<TARGET_PROPERTY:${march_property}>"
    "$<$<COMPILE_LANG_AND_ID:C,Clang>:-mno-implicit-float$<SEMICOLON>-DKEM_NO_IMPLICIT_FLOAT>")
endfunction()

# Runs when the whole project has been read. Of the thousands of sources, it writes those in use.
function(_pqvp_complete_kems)
  _pqvp_folders_below("${CMAKE_SOURCE_DIR}" folders)
  _pqvp_linked_kems("${folders}" libraries)
  foreach(library IN LISTS libraries)
    if(NOT TARGET pqvp::${library})
      message(FATAL_ERROR "There is no library pqvp::${library}. `pqvp list` names them all.")
    endif()
    _pqvp_write_kem_sources(${library} sources)
    set(chosen "${sources}")
    if(TARGET pqvp::${library}-small)
      _pqvp_write_kem_sources(${library}-small small)
      set(chosen "$<IF:$<BOOL:$<TARGET_PROPERTY:PQVP_KEM_SMALL>>,${small},${sources}>")
      list(APPEND sources ${small})
    endif()
    set_property(TARGET pqvp::${library} PROPERTY INTERFACE_SOURCES "${chosen}")
    foreach(folder IN LISTS folders)
      _pqvp_set_kem_options("${folder}" ${library} "${sources}")
    endforeach()
  endforeach()
endfunction()

cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../..")
foreach(library IN LISTS PQVP_LIBRARIES)
  _pqvp_library_files(${library} files)
  _pqvp_prefixed_definitions(${library} definitions)
  add_library(pqvp::${library} INTERFACE IMPORTED GLOBAL)
  set_target_properties(pqvp::${library} PROPERTIES
    INTERFACE_LINK_LIBRARIES pqvp_sdk_headers INTERFACE_INCLUDE_DIRECTORIES "${root}"
    PQVP_FILES "${files}" PQVP_DEFINITIONS "${definitions}"
    PQVP_EXTENSIONS "${PQVP_EXTENSIONS_OF_${library}}")
endforeach()
set_property(GLOBAL PROPERTY PQVP_SMALL_RAM_BYTES ${PQVP_SMALL_RAM_BYTES})
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _pqvp_complete_kems)
