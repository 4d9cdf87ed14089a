# A relocatable installation: bin/pqvp, and all the rest in PQVP_INSTALL_DIR.
include(CMakePackageConfigHelpers)

install(TARGETS pqvp RUNTIME DESTINATION bin)
install(DIRECTORY "${PQVP_PLATFORM_DIR}" technology DESTINATION "${PQVP_INSTALL_DIR}")
foreach(image IN LISTS PQVP_IMAGES)
  install(FILES "${PQVP_IMAGE_DIR}/${image}.elf" DESTINATION "${PQVP_INSTALL_DIR}/firmware" OPTIONAL)
endforeach()
install(DIRECTORY "${PQVP_IMAGE_DIR}/bench" "${PQVP_IMAGE_DIR}/mcu" "${PQVP_IMAGE_DIR}/mcu-1m"
  "${PQVP_IMAGE_DIR}/picorv32" DESTINATION "${PQVP_INSTALL_DIR}/firmware" OPTIONAL)
get_property(blocks GLOBAL PROPERTY PQVP_RTL_BLOCKS)
foreach(block IN LISTS blocks)
  install(TARGETS rtl-${block} LIBRARY DESTINATION "${PQVP_INSTALL_DIR}/plugins" OPTIONAL)
endforeach()

set_target_properties(pqvp_models PROPERTIES EXPORT_NAME models)
set_target_properties(pqvp_cosim PROPERTIES EXPORT_NAME rtl)
install(TARGETS pqvp_models pqvp_cosim EXPORT pqvpModels
  ARCHIVE DESTINATION "${PQVP_INSTALL_DIR}"
  INCLUDES DESTINATION "${PQVP_INSTALL_DIR}/include")
install(EXPORT pqvpModels NAMESPACE pqvp:: DESTINATION "${PQVP_INSTALL_DIR}/cmake")
# The engines' own headers stay out: no user needs them, and they change freely.
install(DIRECTORY models "${PQVP_GENERATED_DIR}/models" "${PQVP_GENERATED_DIR}/pqvp"
  DESTINATION "${PQVP_INSTALL_DIR}/include" FILES_MATCHING PATTERN "*.hpp" PATTERN "*.h"
  PATTERN "*.mk"
  REGEX "/models/core/(engine|translator|profile/profiler\\.hpp)$" EXCLUDE)
install(FILES rtl-cosim/rtl.hpp DESTINATION "${PQVP_INSTALL_DIR}/include/rtl-cosim")
install(FILES rtl-cosim/harness/core_rtl.hpp rtl-cosim/harness/implementation.hpp
  rtl-cosim/harness/options.hpp DESTINATION "${PQVP_INSTALL_DIR}/include/rtl-cosim/harness")

# The SDK and the plug-in runtime go as source, because they must match the user's compiler and
# Verilator. So do the images, to be read, debugged and rebuilt. All these lie as they do in the
# checkout. rtl-cosim/FileLists.cmake installs the RTL.
install(DIRECTORY docs encodings examples firmware DESTINATION "${PQVP_INSTALL_DIR}"
  REGEX "/(examples/[^/]+|firmware)/build$" EXCLUDE
  REGEX "/examples/[^/]+/(FreeRTOS-Kernel|aws-lc)$" EXCLUDE
  PATTERN __pycache__ EXCLUDE PATTERN .*_cache EXCLUDE)
# Each example must work by itself once it is copied elsewhere.
foreach(example IN ITEMS freertos ml-kem)
  install(FILES cmake/FetchCrate.cmake DESTINATION "${PQVP_INSTALL_DIR}/examples/${example}")
endforeach()
install(DIRECTORY studies DESTINATION "${PQVP_INSTALL_DIR}" PATTERN __pycache__ EXCLUDE
  PATTERN .*_cache EXCLUDE)
install(FILES README.md DESTINATION "${PQVP_INSTALL_DIR}")
install(DIRECTORY tests/firmware/programs DESTINATION "${PQVP_INSTALL_DIR}/tests/firmware"
  FILES_MATCHING PATTERN "*_probe.c")
install(DIRECTORY rtl-cosim/plugin DESTINATION "${PQVP_INSTALL_DIR}/rtl-cosim")

# One package serves 64-bit hosts and 32-bit firmware, and all that earlier releases served.
write_basic_package_version_file(pqvpConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
configure_file(cmake/package/FindModels.cmake.in FindModels.cmake @ONLY)
install(FILES cmake/Encodings.cmake cmake/RiscvToolchain.cmake cmake/VerilatePlugin.cmake
    cmake/Verilator.cmake cmake/package/pqvpConfig.cmake
    "${PROJECT_BINARY_DIR}/FindModels.cmake" "${PROJECT_BINARY_DIR}/pqvpConfigVersion.cmake"
  DESTINATION "${PQVP_INSTALL_DIR}/cmake")
install(FILES cmake/package/toolchain.cmake DESTINATION "${PQVP_INSTALL_DIR}")
