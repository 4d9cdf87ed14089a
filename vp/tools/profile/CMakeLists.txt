target_sources(pqvp_vp PRIVATE callgrind.cpp flame_graph.cpp profiler.cpp top_table.cpp)
