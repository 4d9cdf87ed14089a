pqvp_add_tests(test-traces NO_FULL
  SOURCES profile_test.cpp trace_test.cpp
  DEPENDS pqvp rtl-cache rtl-tyrca image-hqc-128-tyrca-paper)
pqvp_add_tests(test-signature NO_FULL SOURCES signature_test.cpp DEPENDS pqvp rtl-cache rtl-core)
add_subdirectory(coverage)
add_subdirectory(gdb)
add_subdirectory(leaks)
add_subdirectory(state)
add_subdirectory(tasks)
