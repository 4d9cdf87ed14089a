target_sources(pqvp_vp PRIVATE
  core_rules.cpp
  findings.cpp
  leak_checker.cpp
  scalar_rules.cpp
  shadow_memory.cpp)
