pqvp_add_tests(test-gdb NO_FULL
  SOURCES control_test.cpp gdb_test.cpp protocol_test.cpp session.cpp
  LIBRARIES pqvp_vp
  DEPENDS image-hqc-128-tyrca-paper planted-tyrca-gf pqvp rtl-cache rtl-csram rtl-tyrca rtl-vector)
