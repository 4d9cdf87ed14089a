// A block with its own time and DMA, among other people's modules.
#include <pqvp/encodings/mckeycutter.h>

#include <algorithm>
#include <random>

#include "models/tlm/bus.hpp"
#include "tests/tlm/partners.hpp"

namespace pqvp::test {
namespace {

constexpr u32 kSortedWords = 64;
constexpr u32 kBusError = MCKEYCUTTER_STATUS_ERROR | MCKEYCUTTER_CAUSE_BUS
                                                         << MCKEYCUTTER_STATUS_CAUSE_SHIFT;

struct Sorter {
  Sorter(Implementation implementation, const Manners& manners,
         const std::function<void(Sorter&)>& body, ExclusiveBus* bus = nullptr)
      : module(sc_core::sc_gen_unique_name("sorter"), make_block("mckeycutter", implementation),
               {.memory = {0, Memory::kBytes}}),
        memory(manners),
        cpu([this, body] { body(*this); }) {
    if (bus == nullptr) {
      cpu.socket.bind(module.socket);
      module.memory.bind(memory.socket);
    } else {
      cpu.socket.bind(bus->initiators);
      bus->targets.bind(module.socket);
      module.memory.bind(bus->initiators);
      bus->targets.bind(memory.socket);
    }
    module.interrupt.bind(interrupt);
    std::generate_n(memory.words.begin(), kSortedWords, std::mt19937());
  }

  // Polls all the while, and returns the status.
  u32 sort() {
    cpu.write(MCKEYCUTTER_REG_COUNT, kSortedWords);
    cpu.write(MCKEYCUTTER_REG_RUN_BITS, 6);
    started = cpu.now();
    cpu.write(MCKEYCUTTER_REG_COMMAND, MCKEYCUTTER_COMMAND_SORT);
    for (int i = 0; i < 8; ++i) cpu.read(MCKEYCUTTER_REG_STATUS);
    cpu.write(MCKEYCUTTER_REG_ENABLE, 1);  // In the midst of DMA.
    u32 status = MCKEYCUTTER_STATUS_BUSY;
    while (status == MCKEYCUTTER_STATUS_BUSY) status = cpu.read(MCKEYCUTTER_REG_STATUS);
    return status;
  }
  bool is_sorted() const {
    return std::ranges::is_sorted(std::span(memory.words).first(kSortedWords));
  }

  BlockModule module;
  Memory memory;
  Initiator cpu;
  sc_core::sc_signal<bool> interrupt;
  sc_core::sc_time started;
};

void run_sorters(const std::deque<Sorter>& systems) {
  sc_core::sc_start();
  for (const Sorter& system : systems) {
    REQUIRE(system.cpu.has_ended);
    system.module.block().finish();
  }
}

TEST_CASE("DMA pays a memory's latency, rounded up, however the memory states it") {
  const std::pair<Manners, u64> memories[] = {{{}, 0},
                                              {{.dmi = Dmi::Pages}, 0},
                                              {{9}, 1},
                                              {{10}, 1},
                                              {{20}, 2},
                                              {{20, Timing::Waits}, 2},
                                              {{11, Timing::Waits}, 2},
                                              {{20, Timing::FourPhases}, 2},
                                              {{.latency_ns = 20, .dmi = Dmi::Whole}, 2}};
  std::deque<Sorter> systems;
  for (const Implementation implementation : kImplementations) {
    for (const auto& [manners, wait] : memories) {
      systems.emplace_back(implementation, manners,
                           [](Sorter& it) { CHECK(it.sort() == MCKEYCUTTER_STATUS_DONE); });
    }
  }
  run_sorters(systems);
  for (std::size_t i = 0; i < systems.size(); ++i) {
    CAPTURE(i);
    const std::size_t kind = i % std::size(memories);
    const auto cycles = [](const Sorter& it) {
      return counter_of(it.module.block(), "busy_cycles");
    };
    CHECK(systems[i].is_sorted());
    CHECK(systems[i].interrupt.read());
    // Each word is read once and written once.
    CHECK(cycles(systems[i]) ==
          cycles(systems[i - kind]) + 2 * kSortedWords * memories[kind].second);
  }
}

TEST_CASE("A job whose DMA fails ends with an error, and the next one works") {
  std::deque<Sorter> systems;
  for (const Implementation implementation : kImplementations) {
    for (const u32 fails_from : {0U, 4 * (kSortedWords - 1)}) {
      systems.emplace_back(implementation, Manners{}, [fails_from](Sorter& it) {
        it.memory.fails_from = fails_from;
        CHECK(it.sort() == kBusError);
        CHECK(it.interrupt.read());
        it.memory.fails_from = Memory::kBytes;
        CHECK(it.sort() == MCKEYCUTTER_STATUS_DONE);
        CHECK(it.is_sorted());
      });
    }
  }
  run_sorters(systems);
}

TEST_CASE("Nothing happens before the request of an initiator that runs ahead") {
  std::deque<Sorter> systems;
  for (const Implementation implementation : kImplementations) {
    systems.emplace_back(implementation, Manners{}, [](Sorter& it) {
      it.cpu.is_decoupled = true;
      it.cpu.ahead = ns(500'003);
      CHECK(it.sort() == MCKEYCUTTER_STATUS_DONE);
      CHECK(it.memory.first_request > it.started);
      CHECK(it.memory.first_request < it.started + ns(100));
    });
  }
  run_sorters(systems);
}

TEST_CASE("Registers can be polled and written over the same exclusive bus that DMA uses") {
  std::deque<ExclusiveBus> buses;
  std::deque<Sorter> systems;
  for (const Implementation implementation : kImplementations) {
    systems.emplace_back(
        implementation, Manners{20, Timing::Waits},
        [](Sorter& it) { CHECK(it.sort() == MCKEYCUTTER_STATUS_DONE); }, &buses.emplace_back());
  }
  run_sorters(systems);
  for (const Sorter& system : systems) CHECK((system.is_sorted() && system.interrupt.read()));
}

TEST_CASE("DMA into a block's own registers is a bus error") {
  Bus bus("bus");
  BlockModule module("sorter", make_model("mckeycutter"), {.memory = {0, 0x1000}});
  Initiator cpu([&] {
    cpu.write(MCKEYCUTTER_REG_COUNT, 4);
    cpu.write(MCKEYCUTTER_REG_RUN_BITS, 2);
    cpu.write(MCKEYCUTTER_REG_COMMAND, MCKEYCUTTER_COMMAND_SORT);
    sc_core::wait(ns(10'000));
    CHECK(cpu.read(MCKEYCUTTER_REG_STATUS) == kBusError);
  });
  cpu.socket.bind(bus.initiators);
  module.memory.bind(bus.initiators);
  bus.map(0, 0x1000, module.socket);
  sc_core::sc_start();
  CHECK(cpu.has_ended);
}

TEST_CASE("A block, a setting or a module that makes no sense is refused by name") {
  CHECK_THROWS_WITH(make_model("tyrka"), contains("'tyrka'") && contains("tyrca, vector"));
  CHECK_THROWS_WITH(make_model("csram", {{"bytes", 1}}), contains("'bytes'; valid: size"));
  CHECK_THROWS_WITH(make_model("csram", {{"size", 3000}}), contains("not a power of two"));
  BlockModule module("sorter", make_model("mckeycutter"));
  CHECK_THROWS_WITH(module.addresses(), contains("start_of_simulation"));
  Memory memory({});
  module.memory.bind(memory.socket);
  Initiator cpu([] {});
  cpu.socket.bind(module.socket);
  CHECK_THROWS_WITH(sc_core::sc_start(), contains("sorter: ") && contains("ModuleConfig::memory"));
}

}  // namespace
}  // namespace pqvp::test
