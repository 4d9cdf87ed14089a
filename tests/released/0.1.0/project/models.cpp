// Uses each block and front in the way that the manual of release 0.1.0 describes. The example
// platform has the signals and sockets at work.
#include <pqvp/encodings/tyrca.h>

#include <iostream>

#include "models/common/block.hpp"
#include "models/core/hart.hpp"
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

class Port final : public pqvp::core::HartPort {
  std::optional<pqvp::u16> fetch(pqvp::u32 /*address*/) override { return std::nullopt; }
  std::optional<pqvp::u64> transfer(pqvp::Access /*access*/, pqvp::u32 /*address*/,
                                    pqvp::u32 /*size*/, pqvp::u32& /*value*/) override {
    return 0;
  }
  pqvp::OffloadResponse offload(const pqvp::OffloadRequest& /*request*/) override { return {}; }
  pqvp::u64 time() override { return 0; }
  pqvp::u32 possible_interrupts() override { return 0; }
};

// A platform ends a reservation when another initiator writes to its address.
bool reservation_is_the_harts_own() {
  constexpr pqvp::u32 kLoadReserved = 0x1005a52f;      // lr.w a0, (a1)
  constexpr pqvp::u32 kStoreConditional = 0x1805a52f;  // sc.w a0, zero, (a1)
  Port port;
  pqvp::core::Hart hart(port, pqvp::core::TimingModel::Cv32e40p, 0);
  const pqvp::u8 extensions = hart.extensions();
  std::optional<pqvp::u32>& reservation = hart.reservation();
  hart.state().x[11] = 0x1000;
  hart.execute(pqvp::core::decode(kLoadReserved, extensions));
  if (reservation != 0x1000) return false;
  reservation.reset();
  hart.execute(pqvp::core::decode(kStoreConditional, extensions));
  return hart.state().x[10] == 1;
}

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
  return reservation_is_the_harts_own() ? 0 : 1;
}
