# Cross-builds firmware/, which is a project of its own because it needs another compiler.
#
#   firmware     every image
#   image-NAME   one image
include("${PROJECT_SOURCE_DIR}/firmware/Images.cmake")

set(PQVP_FIRMWARE_BUILD_DIR "${PROJECT_BINARY_DIR}/firmware-build")

# The host's CFLAGS and LDFLAGS would change the images, and with them every cycle count.
execute_process(
  COMMAND "${CMAKE_COMMAND}" -E env --unset=CFLAGS --unset=ASMFLAGS --unset=LDFLAGS
    "${CMAKE_COMMAND}" -S "${PROJECT_SOURCE_DIR}/firmware" -B "${PQVP_FIRMWARE_BUILD_DIR}"
    -G "${CMAKE_GENERATOR}" --toolchain "${CMAKE_CURRENT_LIST_DIR}/RiscvToolchain.cmake"
    "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}"
    "-DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}"
    "-DCMAKE_BUILD_TYPE="
    "-DCMAKE_PROJECT_INCLUDE=${CMAKE_CURRENT_LIST_DIR}/BundledFirmware.cmake"
    "-DPQVP_IMAGE_DIR=${PQVP_IMAGE_DIR}"
    "-DPQVP_TESTS=${PQVP_TESTS}"
    "-DPQVP_WARNINGS_AS_ERRORS=${PQVP_WARNINGS_AS_ERRORS}"
  OUTPUT_QUIET
  RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "Cannot configure the firmware. It needs the RISC-V GNU toolchain and "
    "picolibc (on Debian, gcc-riscv64-unknown-elf and picolibc-riscv64-unknown-elf).")
endif()

# pqvp_add_firmware_target(NAME INNER_TARGET [ALL]) builds a target of the firmware project.
function(pqvp_add_firmware_target name inner_target)
  add_custom_target(${name} ${ARGN}
    COMMAND "${CMAKE_COMMAND}" "-DBUILD_DIR=${PQVP_FIRMWARE_BUILD_DIR}" "-DTARGET=${inner_target}"
      -P "${PROJECT_SOURCE_DIR}/firmware/BuildInTurn.cmake"
    COMMENT "Building ${name}"
    VERBATIM)
endfunction()

if(PQVP_SANITIZE)
  pqvp_add_firmware_target(firmware all)
else()
  pqvp_add_firmware_target(firmware all ALL)
endif()
foreach(image IN LISTS PQVP_IMAGES)
  pqvp_add_firmware_target(image-${image} ${image})
endforeach()
