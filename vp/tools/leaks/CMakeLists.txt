target_sources(pqvp_vp PRIVATE leak_checker.cpp)
