target_sources(pqvp_vp PRIVATE
  cache_rules.cpp
  core_rules.cpp
  csram_rules.cpp
  findings.cpp
  leak_checker.cpp
  mckeycutter_rules.cpp
  scalar_rules.cpp
  shadow_memory.cpp
  tyrca_rules.cpp
  vector_flow.cpp
  vector_rules.cpp)
