# Cross-builds firmware/, which is a project of its own because it needs another compiler.
#
#   firmware         every image, but not the builds for mcu
#   image-NAME       one image
#   firmware-mcu     every build for mcu
#   image-NAME-mcu   one of those
include("${PROJECT_SOURCE_DIR}/firmware/Images.cmake")

set(PQVP_FIRMWARE_BUILD_DIR "${PROJECT_BINARY_DIR}/firmware-build")

# The host's CFLAGS and LDFLAGS would change the images, and with them every cycle count.
set(configure_firmware
  "${CMAKE_COMMAND}" -E env --unset=CFLAGS --unset=ASMFLAGS --unset=LDFLAGS
  "${CMAKE_COMMAND}" -S "${PROJECT_SOURCE_DIR}/firmware"
  -G "${CMAKE_GENERATOR}" --toolchain "${CMAKE_CURRENT_LIST_DIR}/RiscvToolchain.cmake"
  "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}"
  "-DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}"
  "-DCMAKE_BUILD_TYPE="
  "-DCMAKE_PROJECT_INCLUDE=${CMAKE_CURRENT_LIST_DIR}/BundledFirmware.cmake"
  "-DPQVP_WARNINGS_AS_ERRORS=${PQVP_WARNINGS_AS_ERRORS}")
execute_process(
  COMMAND ${configure_firmware} -B "${PQVP_FIRMWARE_BUILD_DIR}"
    "-DPQVP_IMAGE_DIR=${PQVP_IMAGE_DIR}" "-DPQVP_TESTS=${PQVP_TESTS}"
  OUTPUT_QUIET
  RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "Cannot configure the firmware. It needs the RISC-V GNU toolchain and "
    "picolibc (on Debian, gcc-riscv64-unknown-elf and picolibc-riscv64-unknown-elf).")
endif()

# pqvp_add_firmware_target(NAME BUILD_DIR INNER_TARGET [ALL]) builds a target of the firmware project.
function(pqvp_add_firmware_target name build_dir inner_target)
  add_custom_target(${name} ${ARGN}
    COMMAND "${CMAKE_COMMAND}" "-DBUILD_DIR=${build_dir}" "-DTARGET=${inner_target}"
      -P "${PROJECT_SOURCE_DIR}/firmware/BuildInTurn.cmake"
    COMMENT "Building ${name}"
    VERBATIM)
endfunction()

set(by_default ALL)
if(PQVP_SANITIZE)
  set(by_default "")
endif()
pqvp_add_firmware_target(firmware "${PQVP_FIRMWARE_BUILD_DIR}" all ${by_default})
foreach(image IN LISTS PQVP_IMAGES)
  pqvp_add_firmware_target(image-${image} "${PQVP_FIRMWARE_BUILD_DIR}" ${image})
endforeach()

# The builds for mcu have a build folder of their own, since configuring it runs `pqvp sdk`.
set(mcu_build_dir "${PROJECT_BINARY_DIR}/firmware-build-mcu")
file(MAKE_DIRECTORY "${PQVP_IMAGE_DIR}/mcu")
add_custom_command(OUTPUT "${mcu_build_dir}/configured"
  COMMAND ${configure_firmware} -B "${mcu_build_dir}" "-DPQVP_IMAGE_DIR=${PQVP_IMAGE_DIR}/mcu"
    -DPQVP_PLATFORM=mcu "-DPQVP_PROGRAM=$<TARGET_FILE:pqvp>" --log-level=WARNING
  COMMAND "${CMAKE_COMMAND}" -E touch "${mcu_build_dir}/configured"
  COMMENT "Configuring the firmware for mcu"
  VERBATIM)
add_custom_target(configure-firmware-mcu DEPENDS "${mcu_build_dir}/configured")
add_dependencies(configure-firmware-mcu pqvp)
pqvp_add_firmware_target(firmware-mcu "${mcu_build_dir}" all ${by_default})
add_dependencies(firmware-mcu configure-firmware-mcu)
foreach(image IN LISTS PQVP_MCU_IMAGES)
  pqvp_add_firmware_target(image-${image}-mcu "${mcu_build_dir}" ${image})
  add_dependencies(image-${image}-mcu configure-firmware-mcu)
endforeach()
