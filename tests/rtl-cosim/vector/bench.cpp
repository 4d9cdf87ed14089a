#include "tests/rtl-cosim/vector/bench.hpp"

#include <algorithm>
#include <numeric>

namespace pqvp::test::vector {

u32 encode(std::string_view name, u32 vd, u32 vs2, u32 vs1, bool masked) {
  const Mnemonic* found = std::ranges::find(kCovered, name, &Mnemonic::name);
  if (found == std::end(kCovered)) throw std::logic_error("no mnemonic " + std::string(name));
  return found->with(vd, vs2, vs1, masked);
}

Bench::Bench(Implementation implementation, CosimOptions options, std::string_view plugin,
             Shape shape)
    : register_words(shape.vlen / 32), ram(kRamBytes) {
  std::iota(ram.begin(), ram.end(), u8{0});
  const BlockType& type = *find_block_type("vector");
  Settings settings = default_settings(type.settings);
  settings.at("vlen") = shape.vlen;
  settings.at("lanes") = shape.lanes;
  settings.at("port_width") = shape.port_width;
  for (const SettingSpec& spec : type.settings) {
    const u64 value = settings.at(spec.key);
    if (value == spec.initial) continue;
    options.parameters.push_back(spec.parameter + "=" + std::to_string(value));
  }
  block_ = make_block(type, settings, implementation, plugin_path(plugin), options);
  block_->connect_memory(*this, addresses());
}

OffloadResponse Bench::run(u32 instruction, u32 rs1, u32 rs2) {
  return block_->offload_target()->offload({instruction, {rs1, rs2, 0}});
}

void Bench::set(u32 first, const Words& words) {
  Words state = block_->save_state();
  std::ranges::copy(words, &state.at(std::size_t{first} * register_words));
  block_->load_state(state);
}

Words Bench::get(u32 first, std::size_t words) const {
  const Words state = block_->save_state();
  const auto part = std::span(state).subspan(std::size_t{first} * register_words, words);
  return {part.begin(), part.end()};
}

std::optional<u32> Bench::transfer(Access access, u32 address, std::span<u8> data, u64 /*at*/) {
  const auto size = static_cast<u32>(data.size());
  if (!addresses().contains(address, size) || address % 4 + size > 4) {
    throw Mismatch("bench: a transfer is not within a word of RAM");
  }
  if (hole.contains(address, size)) return std::nullopt;
  RamView{kRam, ram}.transfer(access, address, data);
  ++transfers;
  return ram_wait ? ram_wait() : 0;
}

}  // namespace pqvp::test::vector
