target_sources(pqvp_vp PRIVATE debugger.cpp)
