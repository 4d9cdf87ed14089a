pqvp_add_tests(test-tlm UNIT NO_FULL
  SOURCES cache_test.cpp core_test.cpp dma_test.cpp protocol_test.cpp
  LIBRARIES pqvp_cosim
  DEPENDS rtl-cache rtl-core rtl-csram rtl-mckeycutter rtl-tyrca rtl-vector)
