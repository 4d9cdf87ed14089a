pqvp_add_tests(test-gdb-blocks
  SOURCES device_writes_test.cpp footprint_test.cpp named_state_test.cpp printed.cpp
    ../gdb/session.cpp
  DEPENDS pqvp rtl-cache rtl-csram rtl-mckeycutter rtl-tyrca rtl-vector)
