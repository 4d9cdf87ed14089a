# The portable code for the host. Every scheme defines the same symbols, so each becomes a module.
block()
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)  # The lint reads these files as the cross-compiler does.
  add_subdirectory("${PROJECT_SOURCE_DIR}/firmware/crypto" crypto)
  add_library(host_command_line STATIC "${PROJECT_SOURCE_DIR}/firmware/sdk/command_line.c")
endblock()

set(module_dir "${CMAKE_CURRENT_BINARY_DIR}/modules")
add_custom_target(host-schemes)
foreach(scheme IN LISTS PQVP_SCHEMES)
  add_library(host-${scheme} MODULE $<TARGET_OBJECTS:${scheme}>)
  target_link_libraries(host-${scheme} PRIVATE ${scheme})
  # In a McEliece set with plaintext confirmation, nothing else would draw this from its archive.
  target_link_options(host-${scheme} PRIVATE LINKER:--undefined=kem_keypair)
  set_target_properties(host-${scheme} PROPERTIES
    PREFIX "" OUTPUT_NAME ${scheme} LIBRARY_OUTPUT_DIRECTORY "${module_dir}" LINKER_LANGUAGE C)
  add_dependencies(host-schemes host-${scheme})
endforeach()

# The lists of Images.cmake as macros, so that every scheme and image gets test cases of its own.
set(smallest "^(mceliece348864f?|hqc-128|hqc-1|efrodokem-640-shake|frodokem-640-aes)-")
foreach(image IN LISTS PQVP_IMAGES)
  if(image MATCHES "${smallest}")
    list(APPEND PQVP_SMALLEST_IMAGES ${image})
  else()
    list(APPEND PQVP_LARGER_IMAGES ${image})
  endif()
endforeach()
foreach(library IN LISTS PQVP_LIBRARIES)
  if(PQVP_IS_TUNED_${library} AND library MATCHES "${smallest}")
    list(APPEND PQVP_SMALLEST_TUNED_LIBRARIES ${library})
  endif()
endforeach()
set(lists "#pragma once\n")
foreach(list IN ITEMS MCELIECE_SCHEMES MCELIECE_PC_SCHEMES MCELIECE_PLAIN_SCHEMES HQC_R4_SCHEMES
    HQC_V5_SCHEMES FRODO_SCHEMES SMALLEST_IMAGES LARGER_IMAGES SMALLEST_TUNED_LIBRARIES)
  list(JOIN PQVP_${list} "\") EACH(\"" entries)
  string(APPEND lists "#define PQVP_FOR_${list}(EACH) EACH(\"${entries}\")\n")
endforeach()
file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/include/firmware_lists.hpp" CONTENT "${lists}")

add_library(firmware_test_support STATIC host_kem.cpp known_answers.cpp)
target_include_directories(firmware_test_support PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/include")
target_link_libraries(firmware_test_support PUBLIC pqvp_crypto_headers pqvp_test_support ${CMAKE_DL_LIBS})
target_compile_definitions(firmware_test_support PRIVATE PQVP_SCHEME_MODULE_DIR="${module_dir}")

pqvp_add_tests(firmware_unit_tests UNIT
  SOURCES command_line_test.cpp kernel_test.cpp scheme_test.cpp symmetric_test.cpp
  LIBRARIES firmware_test_support host_command_line frodo_common hqc_common mceliece_common
  DEPENDS host-schemes)

set(programs firmware firmware-mcu firmware-mcu-1m host-schemes)
foreach(target IN ITEMS pqvp rtl-cache rtl-csram rtl-mckeycutter rtl-tyrca rtl-vector)
  if(TARGET ${target})
    list(APPEND programs ${target})
  endif()
endforeach()
pqvp_add_tests(firmware_system_tests
  SOURCES application_test.cpp backend_test.cpp block_libraries_test.cpp cache_test.cpp
    compilers_test.cpp
    constant_time_test.cpp csram_sdk_test.cpp csram_test.cpp cycles_test.cpp image.cpp image_test.cpp leak_test.cpp mckeycutter_sdk_test.cpp
    mceliece_mcu_test.cpp mckeycutter_test.cpp mcu_test.cpp
    sdk_test.cpp small_forms_test.cpp tyrca_test.cpp vector_test.cpp
  LIBRARIES firmware_test_support
  DEPENDS ${programs})
target_compile_definitions(firmware_system_tests PRIVATE
  PQVP_CACHE_PROBE="${PQVP_FIRMWARE_BUILD_DIR}/test-programs/cache_probe.elf"
  PQVP_CMAKE="${CMAKE_COMMAND}"
  PQVP_CSRAM_PROBE="${PQVP_FIRMWARE_BUILD_DIR}/test-programs/csram_probe.elf"
  PQVP_FIRMWARE_BUILD_DIR="${PQVP_FIRMWARE_BUILD_DIR}"
  PQVP_KERNEL_PROGRAM_DIR="${PQVP_FIRMWARE_BUILD_DIR}/test-programs"
  PQVP_MCKEYCUTTER_PROBE="${PQVP_FIRMWARE_BUILD_DIR}/test-programs/mckeycutter_probe.elf"
  PQVP_MCKEYCUTTER_RETRIES="${PQVP_FIRMWARE_BUILD_DIR}/test-programs/mckeycutter_retries.elf"
  PQVP_SDK_GENERATED_DIR="${PQVP_FIRMWARE_BUILD_DIR}/sdk/generated"
  PQVP_SDK_PROBE="${PQVP_FIRMWARE_BUILD_DIR}/test-programs/sdk_probe.elf")

list(FILTER programs EXCLUDE REGEX "^(firmware|host-schemes)")
pqvp_add_tests(firmware_context_tests NO_FULL SOURCES context_test.cpp DEPENDS ${programs})
target_compile_definitions(firmware_context_tests PRIVATE
  PQVP_ENCODINGS_INCLUDE_DIR="${PQVP_GENERATED_DIR}")
