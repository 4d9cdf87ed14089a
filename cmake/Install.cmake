# A relocatable installation: bin/pqvp, and all the rest in PQVP_INSTALL_DIR.
include(CMakePackageConfigHelpers)

install(TARGETS pqvp RUNTIME DESTINATION bin)
install(DIRECTORY "${PQVP_PLATFORM_DIR}" DESTINATION "${PQVP_INSTALL_DIR}")
foreach(image IN LISTS PQVP_IMAGES)
  install(FILES "${PQVP_IMAGE_DIR}/${image}.elf" DESTINATION "${PQVP_INSTALL_DIR}/firmware" OPTIONAL)
endforeach()
get_property(blocks GLOBAL PROPERTY PQVP_RTL_BLOCKS)
foreach(block IN LISTS blocks)
  install(TARGETS rtl-${block} LIBRARY DESTINATION "${PQVP_INSTALL_DIR}/plugins" OPTIONAL)
endforeach()

# The plug-in runtime goes as source, because it must match the user's Verilator. These two folders
# lie as they do in the checkout.
write_basic_package_version_file(pqvpConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/pqvpConfig.cmake cmake/VerilatePlugin.cmake cmake/Verilator.cmake
    "${PROJECT_BINARY_DIR}/pqvpConfigVersion.cmake"
  DESTINATION "${PQVP_INSTALL_DIR}/cmake")
install(DIRECTORY rtl-cosim/plugin DESTINATION "${PQVP_INSTALL_DIR}/rtl-cosim")

install(DIRECTORY rtl-cosim/cvxif/ "${PQVP_GENERATED_DIR}/" DESTINATION "${PQVP_INSTALL_DIR}/rtl"
  FILES_MATCHING PATTERN "*.sv" REGEX "/generated/pqvp$" EXCLUDE)
install(DIRECTORY "${PQVP_GENERATED_DIR}/pqvp" DESTINATION "${PQVP_INSTALL_DIR}/include")
install(DIRECTORY examples DESTINATION "${PQVP_INSTALL_DIR}")
