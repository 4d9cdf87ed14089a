// The cache in front of other people's memories.
#include <pqvp/encodings/cache.h>

#include "models/tlm/offload_extension.hpp"
#include "models/verification/dice.hpp"
#include "tests/tlm/partners.hpp"

namespace pqvp::test {
namespace {

constexpr u32 kCachedBase = 0x4000'0000;
constexpr u32 kLine = 64;

struct Cached {
  Cached(Implementation implementation, const Manners& manners,
         const std::function<void(Cached&)>& body)
      : module(
            sc_core::sc_gen_unique_name("cache"),
            make_block("cache", implementation, {{"partitions", 2}, {"lines_per_partition", 16}}),
            {.memory = {kCachedBase, Memory::kBytes}}),
        memory(manners),
        cpu([this, body] { body(*this); }) {
    cpu.socket.bind(module.socket);
    instructions.socket.bind(module.offload);
    module.memory.bind(memory.socket);
  }

  void exclusive_or(u32 d, u32 a, u32 b) {
    tlm::tlm_generic_payload payload;
    OffloadExtension extension;
    extension.request = {CACHE_OPCODE_LINES | CACHE_CXOR << 12,
                         {kCachedBase + a, kCachedBase + b, kCachedBase + d}};
    const Lending lending(payload, extension);
    instructions.send(payload);
    CHECK(payload.is_response_ok());
    CHECK(extension.response.accepted);
  }

  BlockModule module;
  Memory memory;
  Initiator cpu;
  Initiator instructions{[] {}};
};

void run_caches(const std::deque<Cached>& systems) {
  sc_core::sc_start();
  for (const Cached& system : systems) REQUIRE(system.cpu.has_ended);
}

// Loads, stores with any byte enables and instructions, beside a flat copy of the memory.
void run_mix(Cached& it) {
  Dice dice(7);
  for (u32& word : it.memory.words) word = dice.word();
  std::vector<u32> flat = it.memory.words;
  const std::span flat_bytes(reinterpret_cast<u8*>(flat.data()), Memory::kBytes);
  for (int step = 0; step < 150; ++step) {
    const auto line = [&] { return dice.below(Memory::kBytes / kLine) * kLine; };
    const u32 address = dice.below(Memory::kBytes - 8);
    std::array<u8, 8> data{};
    std::array<u8, 8> enables{};
    for (u8& byte : data) byte = static_cast<u8>(dice.word());
    for (u8& enable : enables) enable = dice.one_in(3) ? 0 : 0xff;
    REQUIRE(it.cpu.access(tlm::TLM_WRITE_COMMAND, address, data, enables) == tlm::TLM_OK_RESPONSE);
    for (u32 i = 0; i < data.size(); ++i) {
      if (enables[i] != 0) flat_bytes[address + i] = data[i];
    }

    const u32 d = line();
    const u32 a = address / kLine * kLine;
    const u32 b = line();
    it.exclusive_or(d, a, b);
    for (u32 i = 0; i < kLine; ++i) flat_bytes[d + i] = flat_bytes[a + i] ^ flat_bytes[b + i];
    for (const u32 read : {d + 4, line()}) REQUIRE(it.cpu.read(read) == flat[read / 4]);
  }
  it.module.block().memory_target()->write_back();
  CHECK((it.memory.words == flat));
}

TEST_CASE("The cache works in front of a memory with any DMI, or none") {
  std::deque<Cached> systems;
  for (const Implementation implementation : kImplementations) {
    for (const Manners& manners : {Manners{.dmi = Dmi::Whole},
                                   {.dmi = Dmi::Pages},
                                   {.latency_ns = 15, .dmi = Dmi::Whole},
                                   {.has_debug = true},
                                   {20, Timing::Waits, Dmi::None, true},
                                   {20, Timing::FourPhases, Dmi::None, true}}) {
      systems.emplace_back(implementation, manners, run_mix);
    }
    if (implementation != Implementation::Lockstep) {
      systems.emplace_back(implementation, Manners{}, run_mix);
    }
  }
  run_caches(systems);
}

TEST_CASE("A miss pays a slow memory for each word of its line, and a hit pays nothing") {
  std::deque<Cached> systems;
  for (const Implementation implementation : kImplementations) {
    for (const Manners& manners :
         {Manners{.latency_ns = 25, .dmi = Dmi::Whole}, {25, Timing::Waits, Dmi::None, true}}) {
      systems.emplace_back(implementation, manners, [](Cached& it) {
        it.cpu.read(0);
        CHECK(it.cpu.now() == ns(10 * (1 + 32 + 3 * 16)));
        const sc_core::sc_time start = it.cpu.now();
        it.cpu.read(4);
        CHECK(it.cpu.now() - start == ns(10));
      });
    }
  }
  run_caches(systems);
}

TEST_CASE("The cache takes turns between its socket and its link while the memory waits") {
  std::deque<Cached> systems;
  int rivals_ended = 0;
  for (const Implementation implementation : kImplementations) {
    Cached& system = systems.emplace_back(
        implementation, Manners{20, Timing::Waits, Dmi::None, true}, [](Cached& it) {
          for (u32 i = 0; i < 40; ++i) it.cpu.write(i * 0x100, i);
          for (u32 i = 0; i < 40; ++i) CHECK(it.cpu.read(i * 0x100) == i);
        });
    sc_core::sc_spawn([&] {
      MemoryTarget& link = system.module.link();
      for (u32 i = 0; i < 40; ++i) {
        const u32 address = kCachedBase + 0x4000 + i * 0x100;
        u32 word = ~i;
        link.transfer(Access::Write, address, bytes_of(word), 0);
        sc_core::wait(ns(30));
        link.debug_transfer(Access::Read, address, bytes_of(word));
        link.transfer(Access::Read, address, bytes_of(word), 0);
        CHECK(word == ~i);
      }
      ++rivals_ended;
    });
  }
  run_caches(systems);
  CHECK(rivals_ended == 3);
}

TEST_CASE("Grants of a page each become one window behind the cache") {
  std::deque<Cached> systems;
  systems.emplace_back(Implementation::Model, Manners{.dmi = Dmi::Pages}, [](Cached& it) {
    CHECK(it.module.link().window()->memory.range() == it.module.addresses());
  });
  run_caches(systems);
}

TEST_CASE("The cache lets go of a revoked DMI pointer") {
  std::deque<Cached> systems;
  for (const Implementation implementation : kImplementations) {
    for (const Dmi afterwards : {Dmi::None, Dmi::Whole}) {
      systems.emplace_back(implementation, Manners{.dmi = Dmi::Whole, .has_debug = true},
                           [afterwards](Cached& it) {
                             it.cpu.write(0x100, 1);
                             std::vector<u32> revoked = it.memory.words;
                             std::swap(revoked, it.memory.words);
                             it.memory.manners.dmi = afterwards;
                             it.memory.socket->invalidate_direct_mem_ptr(0x100, 0x100);
                             it.cpu.write(0x100, 2);
                             it.cpu.read(0x840);  // A miss, which asks for DMI again.
                             it.module.block().memory_target()->write_back();
                             CHECK(it.memory.words[0x40] == 2);
                             CHECK(revoked[0x40] != 2);
                             CHECK((it.memory.transports == 0) == (afterwards == Dmi::Whole));
                           });
    }
  }
  run_caches(systems);
}

TEST_CASE("The cache's model passes on a memory's error") {
  std::deque<Cached> systems;
  systems.emplace_back(Implementation::Model, Manners{}, [](Cached& it) {
    it.memory.fails_from = 0x1000;
    u32 word = 0;
    CHECK(it.cpu.access(tlm::TLM_READ_COMMAND, 0x1000, bytes_of(word)) ==
          tlm::TLM_GENERIC_ERROR_RESPONSE);
    CHECK(counter_of(it.module.block(), "refills") == 0);
    CHECK_THROWS_AS(it.exclusive_or(0, 0, 0x1000), BusFault);
  });
  run_caches(systems);
}

}  // namespace
}  // namespace pqvp::test
