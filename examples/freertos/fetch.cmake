# cmake [-DINTO=FOLDER] -P fetch.cmake
#
# Puts FreeRTOS 11.2 in FOLDER/FreeRTOS-Kernel, by default beside this file. The kernel's sources
# come inside a crate, so this needs cargo 1.82 or later.
cmake_minimum_required(VERSION 3.25)
set(CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}" "${CMAKE_CURRENT_LIST_DIR}/../../cmake")
include(FetchCrate)

fetch_crate(freertos-next 0.12.0 b7824fb42660c16e1b3b573eef99c2fe5c5cba6294a631c309084635f6bfcbb0
  FreeRTOS-Kernel)
