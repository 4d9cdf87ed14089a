pqvp_add_tests(test-gdb NO_FULL
  SOURCES gdb_test.cpp protocol_test.cpp session.cpp
  LIBRARIES pqvp_vp
  DEPENDS image-hqc-128-tyrca-paper pqvp rtl-cache rtl-csram rtl-tyrca rtl-vector)
