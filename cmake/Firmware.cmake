# Cross-builds firmware/, which is a project of its own because it needs another compiler.
#
#   firmware              every image, but not the builds for a platform
#   image-NAME            one image
#   firmware-PLATFORM     every build for mcu, mcu-1m or picorv32
#   image-NAME-PLATFORM   one of those
include("${PROJECT_SOURCE_DIR}/firmware/Libraries.cmake")
# For Makefiles. A CMake project's SDK writes its own.
pqvp_generate_kem_headers("${PQVP_GENERATED_DIR}")
pqvp_generate_kem_lists("${PQVP_GENERATED_DIR}")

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

# The builds for a platform have a build folder of their own, since configuring it runs `pqvp sdk`.
function(pqvp_add_platform_images platform)
  set(build_dir "${PROJECT_BINARY_DIR}/firmware-build-${platform}")
  file(MAKE_DIRECTORY "${PQVP_IMAGE_DIR}/${platform}")
  list(JOIN ARGN "$<SEMICOLON>" images)
  add_custom_command(OUTPUT "${build_dir}/configured"
    COMMAND ${configure_firmware} -B "${build_dir}" "-DPQVP_IMAGE_DIR=${PQVP_IMAGE_DIR}/${platform}"
      -DPQVP_PLATFORM=${platform} "-DPQVP_ONLY_IMAGES=${images}"
      "-DPQVP_PROGRAM=$<TARGET_FILE:pqvp>" --log-level=WARNING
    COMMAND "${CMAKE_COMMAND}" -E touch "${build_dir}/configured"
    COMMENT "Configuring the firmware for ${platform}"
    VERBATIM)
  add_custom_target(configure-firmware-${platform} DEPENDS "${build_dir}/configured")
  add_dependencies(configure-firmware-${platform} pqvp)
  pqvp_add_firmware_target(firmware-${platform} "${build_dir}" all ${by_default})
  add_dependencies(firmware-${platform} configure-firmware-${platform})
  foreach(image IN LISTS ARGN)
    pqvp_add_firmware_target(image-${image}-${platform} "${build_dir}" ${image})
    add_dependencies(image-${image}-${platform} configure-firmware-${platform})
  endforeach()
endfunction()

pqvp_add_platform_images(mcu ${PQVP_MCU_IMAGES})
pqvp_add_platform_images(mcu-1m ${PQVP_MCU_1M_IMAGES})
pqvp_add_platform_images(picorv32 ${PQVP_PICORV32_IMAGES})
