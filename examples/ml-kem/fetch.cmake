# cmake [-DINTO=FOLDER] -P fetch.cmake
#
# Puts mlkem-native and a SHA-3, as AWS-LC 5.16 ships them, in FOLDER/aws-lc, by default beside this
# file. The sources come inside a crate, so this needs cargo 1.82 or later.
cmake_minimum_required(VERSION 3.25)
set(CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}" "${CMAKE_CURRENT_LIST_DIR}/../../cmake")
include(FetchCrate)

fetch_crate(aws-lc-sys 0.48.0 82ec955e13eec806cd038e664fd67b891ed5df90d973b525ce6b61464f0e2563
  aws-lc LICENSE include crypto/internal.h crypto/mem.c crypto/fipsmodule/cpucap
  crypto/fipsmodule/ml_kem crypto/fipsmodule/service_indicator crypto/fipsmodule/sha)
