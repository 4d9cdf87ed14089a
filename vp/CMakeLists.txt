find_package(Threads REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/cli/main\\.cpp$")
add_library(pqvp_vp STATIC ${sources})
pqvp_compile_by_folder(pqvp_vp)
target_compile_definitions(pqvp_vp PRIVATE PQVP_VERSION="${PROJECT_VERSION}")
target_link_libraries(pqvp_vp PUBLIC pqvp_cosim pqvp_models
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus PkgConfig::Elfutils
    PkgConfig::Nettle Threads::Threads ${CMAKE_DL_LIBS} pqvp_warnings)
# They run once, and optimising their libraries' templates takes longer than all the rest.
set_source_files_properties(cli/options.cpp config/platform_file.cpp config/suppression_file.cpp
  report/cost_stats.cpp report/finding_stats.cpp report/stats.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(cli/installation.cpp
  PROPERTIES COMPILE_DEFINITIONS PQVP_INSTALL_DIR="${PQVP_INSTALL_DIR}")

add_executable(pqvp cli/main.cpp)
target_link_libraries(pqvp PRIVATE pqvp_vp pqvp_warnings)
# A model that is a plug-in finds the rest of the block contract in the program.
set_target_properties(pqvp PROPERTIES ENABLE_EXPORTS ON)

file(GLOB platforms CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/platforms/*.toml")
foreach(platform IN LISTS platforms)
  cmake_path(GET platform FILENAME name)
  configure_file("${platform}" "${PQVP_PLATFORM_DIR}/${name}" COPYONLY)
endforeach()

# pqvp finds the technology, the SDK, the headers and the sources in a build folder as it does in an installation.
file(MAKE_DIRECTORY "${PQVP_IMAGE_DIR}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/firmware/sdk" "${PQVP_IMAGE_DIR}/sdk" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/technology" "${PROJECT_BINARY_DIR}/technology" SYMBOLIC)
file(CREATE_LINK "${PQVP_GENERATED_DIR}" "${PROJECT_BINARY_DIR}/include" SYMBOLIC)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/source-folder.txt" CONTENT "${PROJECT_SOURCE_DIR}" @ONLY)
