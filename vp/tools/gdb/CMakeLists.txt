target_sources(pqvp_vp PRIVATE connection.cpp debugger.cpp monitor.cpp packets.cpp registers.cpp stop_points.cpp)
