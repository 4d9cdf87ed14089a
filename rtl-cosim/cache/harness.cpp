#include "rtl-cosim/cache/harness.hpp"

#include <bit>

namespace pqvp::cache {
namespace {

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
  rtl.strap("offset_bits_i", std::countr_zero(config.line_size));
  rtl.strap("lane_bits_i", std::countr_zero(config.row_lines()));
  rtl.strap("row_bits_i", std::countr_zero(config.lines_per_partition));
  rtl.strap("overlap_i", config.overlap_write_back ? 1 : 0);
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
