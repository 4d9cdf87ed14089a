// Uses each block and front in the way that the manual of release 0.1.0 describes. The example
// platform has the signals and sockets at work.
#include <pqvp/encodings/tyrca.h>

#include <iostream>

#include "models/common/block.hpp"
#include "models/devices/cache_front.hpp"
#include "models/devices/mapped_front.hpp"
#include "models/devices/worker_front.hpp"

namespace {

std::unique_ptr<pqvp::Block> make(const char* name) {
  const pqvp::BlockType& type = *pqvp::find_block_type(name);
  return type.make_model(pqvp::default_settings(type.settings));
}

class Memory final : public pqvp::RamPort {
  pqvp::AddressRange addresses() const override { return {0x1000, 0x1000}; }
  pqvp::u32 transfer(pqvp::Access /*access*/, pqvp::u32 /*address*/,
                     std::span<pqvp::u8> /*data*/) override {
    return 0;
  }
};

}  // namespace

int sc_main(int /*argc*/, char* /*argv*/[]) {
  const sc_core::sc_time period(10, sc_core::SC_NS);
  const auto csram = make("csram");
  const auto cache = make("cache");
  const auto mckeycutter = make("mckeycutter");
  pqvp::MappedFront mapped("csram", *csram->mapped_target(),
                           pqvp::find_block_type("csram")->addresses, period);
  pqvp::CacheFront cached("cache", *cache->data_cache(), 0x1000, period);
  pqvp::WorkerFront worker("mckeycutter", *mckeycutter,
                           pqvp::find_block_type("mckeycutter")->addresses, {0x1000, 0x1000},
                           period);
  const tlm::tlm_target_socket<>* targets[] = {&mapped.socket, &cached.socket,
                                               &worker.registers.socket};
  const tlm::tlm_initiator_socket<>* initiators[] = {&cached.memory, &worker.memory};
  const sc_core::sc_signal_in_if<bool>& interrupt = worker.interrupt;

  Memory memory;
  const auto vector = make("vector");
  vector->attach_ram(memory);
  constexpr pqvp::u32 kReadVlenb = 0xc2202573;
  const pqvp::OffloadResponse product = make("tyrca")->offload_target()->offload(
      {.instruction = TYRCA_OPCODE, .operands = {3, 7, 0}});
  std::cout << std::size(targets) << std::size(initiators) << interrupt.read() << ' '
            << vector->offload_target()->offload({kReadVlenb}).result << ' ' << product.accepted
            << product.writes_rd << product.result << product.cycles << '\n';
  return 0;
}
