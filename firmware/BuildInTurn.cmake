# cmake -DBUILD_DIR=... -DTARGET=... -P BuildInTurn.cmake
#
# The outer build may ask for several images at once, but two builds in one folder corrupt it.
file(LOCK "${BUILD_DIR}" DIRECTORY)
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${BUILD_DIR}" --target "${TARGET}"
  COMMAND_ERROR_IS_FATAL ANY)
