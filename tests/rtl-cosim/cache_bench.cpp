#include "tests/rtl-cosim/cache_bench.hpp"

namespace pqvp::test {

Settings small_cache(const Settings& changes) {
  Settings settings = default_settings(cache::setting_specs());
  settings.at("line_size") = 16;
  settings.at("partitions") = 4;
  settings.at("lines_per_partition") = 16;
  settings.at("refill_cycles") = 10;
  settings.at("write_back_cycles") = 7;
  for (const auto& [key, value] : changes) settings.at(key) = value;
  return settings;
}

CacheBench::CacheBench(Implementation implementation, const Settings& settings,
                       std::string_view plugin, const CosimOptions& options, AddressRange ram)
    : ram_(ram.size),
      memory_({ram.base, ram_}),
      block_(make_block(*find_block_type("cache"), settings, implementation, plugin_path(plugin),
                        options)) {
  block_->on_warning = [this](const std::string& message) { warnings_.push_back(message); };
  block_->connect_memory(memory_, ram);
}

u64 CacheBench::counter(std::string_view name) const {
  for (const Counter& each : block_->counters()) {
    if (each.name == name) return each.value;
  }
  throw std::logic_error("no counter " + std::string(name));
}

u32 CacheBench::load(u32 offset) {
  u8 byte = 0;
  return *link().transfer(Access::Read, kRamBase + offset, {&byte, 1}, 0);
}

u32 CacheBench::store(u32 offset, u8 byte) {
  return *link().transfer(Access::Write, kRamBase + offset, {&byte, 1}, 0);
}

u64 CacheBench::on_lines(u32 operation, u32 d, u32 a, u32 b, u32 lines) {
  return offload({encode_cache(CACHE_OPCODE_LINES, operation, lines),
                  {kRamBase + a, kRamBase + b, kRamBase + d}})
      .cycles;
}

u64 CacheBench::on_arrays(u32 operation, u32 d, u32 a, u32 b, u32 lines) {
  return offload({encode_cache(CACHE_OPCODE_ARRAYS, operation, lines),
                  {kRamBase + a, kRamBase + b, kRamBase + d}})
      .cycles;
}

u64 CacheBench::configure(u32 m, u32 polynomial) {
  return offload({encode_cache(CACHE_OPCODE_ARRAYS, CACHE_BA_CONFIG), {m, polynomial, 0}}).cycles;
}

OffloadResponse CacheBench::offload(const OffloadRequest& request) {
  return block_->offload_target()->offload(request);
}

}  // namespace pqvp::test
