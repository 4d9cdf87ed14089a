pqvp_add_tests(test-models UNIT
  SOURCES bus_test.cpp cache_test.cpp code_cache_test.cpp core_test.cpp decoder_test.cpp devices_test.cpp engine_test.cpp
    mckeycutter_test.cpp operands_test.cpp vector_disassembler_test.cpp
  LIBRARIES pqvp_models)
