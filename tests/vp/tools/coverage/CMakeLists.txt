pqvp_add_tests(test-coverage NO_FULL
  SOURCES coverage_test.cpp tracefile.cpp
  DEPENDS pqvp image-hqc-128-tyrca-paper)
