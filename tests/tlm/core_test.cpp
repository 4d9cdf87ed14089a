// The core among other people's modules. Its cycles are worked out by hand from its manual page.
#include <pqvp/encodings/csram.h>
#include <pqvp/encodings/tyrca.h>

#include "models/tlm/bus.hpp"
#include "models/tlm/offload_extension.hpp"
#include "tests/tlm/partners.hpp"

namespace pqvp::test {
namespace {

using core::Halt;

constexpr u32 kCodeAddress = 0x1000;
constexpr u32 kDataWord = 0x2000 / 4;
constexpr u32 kWfi = 0x10500073;
constexpr u32 kRounds = 100;

// lui a0, 0x2; li t0, 100; 1: BODY; addi t0, t0, -1; bnez t0, 1b; wfi
std::vector<u32> loop_around(std::vector<u32> body) {
  const u32 back = -4 * static_cast<u32>(body.size() + 1);
  const u32 branch = 0x80029063 | bits(back, 10, 5) << 25 | bits(back, 4, 1) << 8 | 1 << 7;
  body.insert(body.begin(), {0x00002537, 0x00000293 | kRounds << 20});
  body.insert(body.end(), {0xfff28293, branch, kWfi});
  return body;
}
// The cycles of such a loop, with a body of that many. The last branch is not taken, and wfi has 6.
constexpr u64 cycles_around(u64 body) { return 2 + kRounds * (body + 1 + 3) - 2 + 6; }

struct Board {
  Board(const Manners& manners, const std::vector<u32>& program, core::CoreConfig config = {},
        Implementation implementation = Implementation::Model)
      : core(sc_core::sc_gen_unique_name("core"), (config.reset_pc = kCodeAddress, config)),
        rtl(sc_core::sc_gen_unique_name("rtl"), core, implementation, bundled_plugin("core")),
        bus(sc_core::sc_gen_unique_name("bus")),
        memory(manners) {
    core.socket.bind(bus.initiators);
    bus.map(0, Memory::kBytes, memory.socket);
    std::ranges::copy(program, &memory.words[kCodeAddress / 4]);
    core.on_halt = [] {};
  }

  BlockModule& add(std::string_view block, Implementation implementation,
                   const ModuleConfig& config = {}) {
    BlockModule& module = modules.emplace_back(sc_core::sc_gen_unique_name("block"),
                                               make_block(block, implementation), config);
    core.offload_socket.bind(module.offload);
    if (config.memory.size != 0) module.memory.bind(bus.initiators);
    return module;
  }

  // Of a program that has reached its wfi.
  u64 cycles() {
    REQUIRE(core.hart().halted());
    CAPTURE(core.hart().halted()->detail);
    REQUIRE(core.hart().halted()->reason == Halt::Reason::EndlessWait);
    rtl.finish();
    for (const BlockModule& module : modules) module.block().finish();
    const core::Totals& totals = core.hart().state().totals;
    return totals.cycles - totals.sleep_cycles;
  }

  core::Core core;
  CoreRtl rtl;
  Bus bus;
  Memory memory;
  std::deque<BlockModule> modules;
};

// lw a1, 0(a0); addi a1, a1, 3; sw a1, 0(a0). That is 4 cycles with the load's hazard.
const std::vector<u32> kAddThree = loop_around({0x00052583, 0x00358593, 0x00b52023});

TEST_CASE("The core runs code from any memory, and pays for slow fetches") {
  constexpr u64 kFetches = 3 + 5 * kRounds;
  constexpr u64 kAccesses = 2 * kRounds;
  struct Case {
    Manners manners;
    bool times_all_fetches;
    u64 waits;
  };
  const Case cases[] = {{{.dmi = Dmi::Whole}, false, 0},
                        {{.dmi = Dmi::Pages}, false, 0},
                        {{}, false, 0},
                        {{9}, false, kFetches + kAccesses},
                        {{20, Timing::Waits}, false, 2 * (kFetches + kAccesses)},
                        {{20, Timing::FourPhases}, false, 2 * (kFetches + kAccesses)},
                        {{.latency_ns = 11, .dmi = Dmi::Whole}, false, 2 * (kFetches + kAccesses)},
                        {{.latency_ns = 10, .has_debug = true}, false, kAccesses},
                        {{.latency_ns = 10, .has_debug = true}, true, kFetches + kAccesses}};
  std::deque<Board> boards;
  for (const Implementation implementation : kImplementations) {
    for (const Case& each : cases) {
      boards.emplace_back(each.manners, kAddThree,
                          core::CoreConfig{.times_all_fetches = each.times_all_fetches},
                          implementation);
    }
  }
  sc_core::sc_start();
  for (std::size_t i = 0; i < boards.size(); ++i) {
    CAPTURE(i);
    const u64 cycles = boards[i].cycles();
    CHECK(boards[i].memory.words[kDataWord] == 3 * kRounds);
    // The RTL's prefetcher hides some of the wait.
    if (i < std::size(cases)) CHECK(cycles == cycles_around(4) + cases[i].waits);
    if (cases[i % std::size(cases)].waits != 0) CHECK(cycles > cycles_around(4) + kAccesses / 2);
  }
}

TEST_CASE("A fetch that the memory refuses is an access fault") {
  Board board({}, {0x0000706f});  // j . + 0x7000
  sc_core::sc_start();
  REQUIRE(board.core.hart().halted());
  // The handler is at address 0, and is all zeros.
  CHECK(board.core.hart().halted()->trap == core::Trap{core::Cause::FetchFault, 0x8000, 0x8000});
}

TEST_CASE("The core forgets the code of a ROM that revokes its grant") {
  // 1: addi a1, a1, 1; j 1b. A round takes 3 cycles.
  Board board({.dmi = Dmi::Whole, .is_read_only = true}, {0x00158593, 0xffdff06f},
              {.max_cycles = 6000});
  sc_core::sc_spawn([&] {
    sc_core::wait(ns(30'000));
    board.memory.words[kCodeAddress / 4] = 0x00258593;  // addi a1, a1, 2
    board.memory.socket->invalidate_direct_mem_ptr(0, ~0U);
  });
  sc_core::sc_start();
  CHECK(board.core.hart().state().x[11] == 1000 + 2 * 1000);
}

TEST_CASE("With the global quantum, someone else's clock no longer stops the core") {
  const sc_core::sc_clock clock("clock", ns(10));
  tlm::tlm_global_quantum::instance().set(ns(1000));
  std::deque<Board> boards;
  std::array<u64, 2> stops{};
  for (const bool is_global : {false, true}) {
    Board& board = boards.emplace_back(Manners{.dmi = Dmi::Whole}, kAddThree,
                                       core::CoreConfig{.uses_global_quantum = is_global});
    board.core.on_quantum = [&stops, is_global] { ++stops[is_global ? 1 : 0]; };
  }
  sc_core::sc_start(ns(20'000));
  for (Board& board : boards) CHECK(board.cycles() == cycles_around(4));
  CHECK(stops[0] >= 5 * kRounds);
  CHECK(stops[1] == cycles_around(4) / 100 + 1);
}

TEST_CASE("With the global quantum, an interrupt wakes the core at the quantum's end") {
  tlm::tlm_global_quantum::instance().set(ns(1000));
  // li a1, 0x80; csrw mie, a1; wfi; csrw mie, zero; wfi
  Board board({.dmi = Dmi::Whole}, {0x08000593, 0x30459073, kWfi, 0x30401073, kWfi},
              {.uses_global_quantum = true});
  sc_core::sc_signal<bool> timer;
  board.core.timer_interrupt.bind(timer);
  sc_core::sc_spawn([&] {
    for (int tick = 0; tick < 25; ++tick) sc_core::wait(ns(100));
    timer.write(true);
  });
  sc_core::sc_start();
  CHECK(board.core.hart().state().totals.sleep_cycles + 10 > 300);
  CHECK(board.core.hart().state().totals.sleep_cycles < 300);
  CHECK(board.core.hart().state().pc == kCodeAddress + 20);
}

// It knows the extension, and nothing else of pqvp. Its one instruction adds 5 in 30 ns.
struct Adder : sc_core::sc_module {
  explicit Adder(const sc_core::sc_module_name& name) : sc_module(name) {
    socket.register_b_transport(this, &Adder::transport);
  }
  void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    OffloadExtension& offload = *payload.get_extension<OffloadExtension>();
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
    if (bits(offload.request.instruction, 6, 0) != 0x2b) return;
    offload.response = {
        .accepted = true, .writes_rd = true, .result = offload.request.operands[0] + 5};
    wait(ns(10));
    delay += ns(20);
  }
  tlm_utils::simple_target_socket<Adder> socket{"socket"};
};

TEST_CASE("Coprocessors on the offload socket take the same cycles by any route") {
  // custom-1 a1, a1; tyrca.ring.low a2, a1, a1; tyrca.keccak.permute; sw a2, 0(a0)
  const std::vector<u32> program = loop_around(
      {0x000585ab, 0x00b58600 | TYRCA_OPCODE,
       TYRCA_KECCAK_PERMUTE << 25 | TYRCA_UNIT_KECCAK << 12 | TYRCA_OPCODE, 0x00c52023});
  std::deque<Board> boards;
  std::deque<Adder> adders;
  std::vector<u64> expected;
  for (const Implementation implementation : kImplementations) {
    for (const u64 slowness : {1, 2}) {  // A block on another clock is never called directly.
      Board& board = boards.emplace_back(Manners{.dmi = Dmi::Whole}, program);
      board.core.offload_socket.bind(
          adders.emplace_back(sc_core::sc_gen_unique_name("adder")).socket);
      board.add("tyrca", implementation,
                {.clock_period = ns(10.0 * static_cast<double>(slowness))});
      // At half the clock, the first round also waits a cycle for TYRCA's edge.
      expected.push_back(cycles_around(3 + slowness * (1 + 25) + 1) + slowness - 1);
    }
  }
  sc_core::sc_start();
  for (std::size_t i = 0; i < boards.size(); ++i) {
    CAPTURE(i);
    CHECK(boards[i].cycles() == expected[i]);
    CHECK(boards[i].memory.words[kDataWord] == 0x15510);  // 500, or 0b111110100, squared.
  }
}

TEST_CASE("The vector unit works through its sockets, with any memory") {
  const std::vector<u32> program = {0x00002537,  // lui a0, 0x2
                                    0x20000593,  // li a1, 0x200
                                    0x3005a073,  // csrs mstatus, a1
                                    0xcd027057,  // vsetivli zero, 4, e32, m1, ta, ma
                                    0x02056087,  // vle32.v v1, (a0)
                                    0x021080d7,  // vadd.vv v1, v1, v1
                                    0x020560a7,  // vse32.v v1, (a0)
                                    kWfi};
  std::deque<Board> boards;
  for (const Implementation implementation : kImplementations) {
    for (const Manners& manners :
         {Manners{.dmi = Dmi::Whole}, {20, Timing::Waits, Dmi::None, true}}) {
      Board& board = boards.emplace_back(manners, program);
      board.add("vector", implementation, {.memory = {0, Memory::kBytes}});
      std::ranges::copy(std::array{1, 2, 3, 4, 5}, &board.memory.words[kDataWord]);
    }
  }
  Board& failing = boards.emplace_back(Manners{}, program);
  failing.add("vector", Implementation::Model, {.memory = {0, Memory::kBytes}});
  failing.memory.fails_from = 0x2008;
  sc_core::sc_start();
  for (std::size_t i = 0; i + 1 < boards.size(); ++i) {
    CAPTURE(i);
    CHECK(boards[i].cycles() == boards[0].cycles() + i % 2 * 8 * 2);
    CHECK(std::ranges::equal(std::span(boards[i].memory.words).subspan(kDataWord, 5),
                             std::array{2U, 4U, 6U, 8U, 5U}));
  }
  CHECK(failing.core.hart().halted()->reason == Halt::Reason::HandlerTraps);
  CHECK(failing.core.hart().halted()->trap->cause == core::Cause::LoadFault);
  CHECK(failing.core.hart().halted()->trap->value == 0x2008);
}

TEST_CASE("A second mapped block leaves the first one's timing alone") {
  // lui a1, INSTRUCTION; lui a2, MEMORY; sw zero, 0(a1); lw a3, 0(a2)
  const u32 broadcast = CSRAM_INSTRUCTION_BASE | CSRAM_BROADCAST << CSRAM_OPCODE_SHIFT;
  const std::vector<u32> program =
      loop_around({broadcast | 0x5b7, CSRAM_MEMORY_BASE | 0x637, 0x0005a023, 0x00062683});
  std::array<u8, 64> bytes{};
  PlainMemory other({0x7000'0000, bytes});
  std::deque<Board> boards;
  std::vector<std::unique_ptr<Block>> blocks;
  for (int order = 0; order < 3; ++order) {
    core::Core& core = boards.emplace_back(Manners{.dmi = Dmi::Whole}, program).core;
    Block& csram = *blocks.emplace_back(make_model("csram"));
    if (order == 1) core.attach(other, {0x7000'0000, 64});
    core.attach(*csram.memory_target(), csram.shape.addresses);
    if (order == 2) core.attach(other, {0x7000'0000, 64});
    CHECK_THROWS_AS(core.attach(other, {CSRAM_MEMORY_BASE + 64, 64}), std::invalid_argument);
  }
  sc_core::sc_start();
  for (std::size_t i = 0; i < boards.size(); ++i) {
    const u64 waited = counter_of(*blocks[i], "access_wait_cycles");
    CHECK(waited == counter_of(*blocks[0], "access_wait_cycles"));
    CHECK(waited >= kRounds);
    CHECK(boards[i].cycles() == cycles_around(4) + waited);
  }
}

}  // namespace
}  // namespace pqvp::test
