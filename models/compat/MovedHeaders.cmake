# Keeps the include paths of release 0.1.0 working: for each OLD=NEW below models/, it writes a
# header at the old path that includes the new one.
foreach(move IN ITEMS
    common/data_cache=compat/released_links
    common/mapped=compat/released_links
    common/mapped_port=compat/mapped_port
    common/payload=compat/payload
    common/ram_port=compat/released_links
    core/csr_file=core/hart/csr_file
    core/decoder=core/isa/decoder
    core/engine=core/core
    core/events=core/hart/events
    core/hart=core/core
    core/hart_state=core/core
    core/isa=core/isa/isa
    core/observer=core/hart/observer
    core/profile=core/profile/profile
    core/profiler=core/core
    core/semantics=core/isa/semantics
    core/timing=core/hart/timing
    core/trap=core/hart/trap
    core/trap_watch=core/hart/trap_watch
    core/window_port=compat/window_port
    devices/bus=tlm/bus
    devices/cache_front=compat/fronts
    devices/mapped_front=compat/fronts
    devices/worker_front=compat/fronts)
  string(REGEX MATCH "(.*)=(.*)" move "${move}")
  file(CONFIGURE OUTPUT "${PQVP_GENERATED_DIR}/models/${CMAKE_MATCH_1}.hpp"
    CONTENT "// This header has moved.\n#pragma once\n#include \"models/${CMAKE_MATCH_2}.hpp\"\n")
endforeach()
