pqvp_add_tests(test-traces NO_FULL
  SOURCES profile_test.cpp trace_test.cpp
  DEPENDS pqvp rtl-cache rtl-tyrca image-hqc-128-tyrca-paper)
add_subdirectory(gdb)
add_subdirectory(leaks)
