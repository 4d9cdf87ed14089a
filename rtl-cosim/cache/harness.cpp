#include "rtl-cosim/cache/harness.hpp"

#include <bit>

namespace pqvp::cache {
namespace {

u8 address_bits(u32 count) { return static_cast<u8>(std::countr_zero(count)); }

obi::BurstRam line_port(RtlInstance& rtl, const std::string& name, u32 line_size, u32 cycles) {
  return {rtl, name, line_size / obi::kWordBytes, cycles - shortest_transfer(line_size)};
}

}  // namespace

Harness::Harness(RtlInstance& rtl, const Config& config)
    : core(rtl, "core"),
      refill(line_port(rtl, "refill", config.line_size, config.refill_cycles)),
      evict(line_port(rtl, "evict", config.line_size, config.write_back_cycles)),
      ram_base_(rtl.input<u32>("ram_base_i")),
      ram_size_(rtl.input<u32>("ram_size_i")),
      write_back_request_(rtl.input<u8, 1>("write_back_req_i")),
      write_back_done_(rtl.output<u8, 1>("write_back_done_o")),
      ready_(rtl.output<u8, 1>("ready_o")),
      slow_(rtl.output<u8, 1>("slow_o")) {
  rtl.input<u8, 3>("offset_bits_i") = address_bits(config.line_size);
  rtl.input<u8, 3>("lane_bits_i") = address_bits(config.row_lines());
  rtl.input<u8, 4>("row_bits_i") = address_bits(config.lines_per_partition);
  rtl.input<u8, 1>("overlap_i") = config.overlap_write_back;
  rtl.listen(*this);
}

void Harness::connect(MemoryTarget& ram, AddressRange addresses) {
  ram_base_ = addresses.base;
  ram_size_ = addresses.size;
  refill.connect(ram, addresses);
  evict.connect(ram, addresses);
}

void Harness::check_drained() const {
  core.check_drained();
  refill.check_drained();
  evict.check_drained();
}

void Harness::before_edge() {
  last_cycle_ = {core.check_cycle(), write_back_done_ != 0};
  refill.before_edge();
  evict.before_edge();
  if (slow_ != 0 && on_slow_instruction) on_slow_instruction();
}

void Harness::after_edge() {
  refill.after_edge();
  evict.after_edge();
}

}  // namespace pqvp::cache
