target_sources(pqvp_vp PRIVATE timeline.cpp trace_formats.cpp tracer.cpp)
