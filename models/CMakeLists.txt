add_library(pqvp_models STATIC
  block_types.cpp
  cache/activity.cpp
  cache/cache.cpp
  cache/command.cpp
  cache/compute.cpp
  cache/config.cpp
  cache/schedule.cpp
  cache/tag_store.cpp
  common/keccak.cpp
  core/isa/compressed.cpp
  core/core.cpp
  core/hart/csr_file.cpp
  core/isa/csr_names.cpp
  core/isa/decoder.cpp
  core/isa/disassembler.cpp
  core/engine/engine.cpp
  core/hart/hart.cpp
  core/engine/interpreter.cpp
  core/profile/profile.cpp
  core/profile/profiler.cpp
  core/engine/superblock.cpp
  core/hart/timing.cpp
  core/hart/trail.cpp
  core/translator/access_groups.cpp
  core/translator/arithmetic.cpp
  core/translator/block_compiler.cpp
  core/translator/code_arena.cpp
  core/translator/memory_access.cpp
  core/translator/register_map.cpp
  core/translator/translator.cpp
  core/hart/trap_watch.cpp
  csram/activity.cpp
  csram/csram.cpp
  csram/instructions.cpp
  csram/schedule.cpp
  devices/bus.cpp
  devices/cache_front.cpp
  devices/clint.cpp
  devices/mapped_front.cpp
  devices/plic.cpp
  devices/ram.cpp
  devices/register_device.cpp
  devices/uart.cpp
  devices/worker_front.cpp
  mckeycutter/activity.cpp
  mckeycutter/attempt.cpp
  mckeycutter/field.cpp
  mckeycutter/job.cpp
  mckeycutter/key_job.cpp
  mckeycutter/mckeycutter.cpp
  mckeycutter/public_key.cpp
  mckeycutter/sort_job.cpp
  mckeycutter/timing.cpp
  tyrca/instructions.cpp
  tyrca/tyrca.cpp
  vector/disassembler.cpp
  vector/isa.cpp
  vector/memory_port.cpp
  vector/plan.cpp
  vector/vector.cpp)
pqvp_compile_by_folder(pqvp_models)
target_include_directories(pqvp_models PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>" "$<BUILD_INTERFACE:${PQVP_GENERATED_DIR}>")
target_compile_features(pqvp_models PUBLIC cxx_std_20)
target_compile_definitions(pqvp_models PUBLIC SC_INCLUDE_DYNAMIC_PROCESSES)
# The package finds SystemC under a name of its own, which a user's project cannot have taken.
target_link_libraries(pqvp_models PUBLIC $<BUILD_INTERFACE:PkgConfig::SystemC> fmt::fmt
  PRIVATE asmjit::asmjit $<BUILD_INTERFACE:pqvp_warnings>)
