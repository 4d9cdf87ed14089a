// A core with bundled blocks, and one with blocks of the user's own, on the links of release 0.1.0.
#include <pqvp/encodings/tyrca.h>

#include <cstring>
#include <iostream>

#include "models/common/payload.hpp"
#include "models/core/core.hpp"
#include "models/core/window_port.hpp"
#include "models/devices/bus.hpp"
#include "models/devices/cache_front.hpp"
#include "models/devices/mapped_front.hpp"
#include "models/devices/ram.hpp"
#include "models/devices/worker_front.hpp"

namespace {

using namespace pqvp;

constexpr u32 kRam = 0x80000000;
constexpr AddressRange kMapped{0x40000000, 0x1000};
constexpr AddressRange kWorker{0x50000000, 0x1000};
constexpr u32 kProgram[] = {0x80001537,                 // lui a0, 0x80001
                            0x400005b7,                 // lui a1, 0x40000
                            0x50000637,                 // lui a2, 0x50000
                            0x20000693,                 // li a3, 0x200
                            0x3006a073,                 // csrs mstatus, a3
                            0xcd027057,                 // vsetivli zero, 4, e32, m1, ta, ma
                            0x06400293,                 // li t0, 100
                            0x00528680 | TYRCA_OPCODE,  // 1: tyrca.ring.low a3, t0, t0
                            0x00d5a023,                 // sw a3, 0(a1)
                            0x0005a703,                 // lw a4, 0(a1)
                            0x00e52023,                 // sw a4, 0(a0)
                            0x02056087,                 // vle32.v v1, (a0)
                            0x04050513,                 // addi a0, a0, 64
                            0xfff28293,                 // addi t0, t0, -1
                            0xfe0292e3,                 // bnez t0, 1b
                            0x00a62023,                 // sw a0, 0(a2)
                            0x10500073};                // wfi

// One line, which takes 5 cycles to change.
class OwnCache final : public DataCache {
  void attach(RamView ram) override { ram_ = ram; }
  u32 line_bytes() const override { return 64; }
  const u64& refills() const override { return refills_; }
  u32 transfer(Access access, u32 address, std::span<u8> data) override {
    ram_.transfer(access, address, data);
    if (std::exchange(line_, address / 64) == address / 64) return 0;
    ++refills_;
    return 5;
  }
  void debug_transfer(Access access, u32 address, std::span<u8> data) override {
    ram_.transfer(access, address, data);
  }
  void publish() override {}
  u64 write_back() override { return 0; }

  RamView ram_;
  u64 refills_ = 0;
  u32 line_ = 0;
};

// One word, with a wait state.
class OwnMapped : public MappedTarget {
 public:
  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override {
    last_cycle = cycle;
    return debug_transfer(access, address, data) ? std::optional(1U) : std::nullopt;
  }
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
    RamView{address & ~3U, {reinterpret_cast<u8*>(&word), 4}}.transfer(access, address, data);
    return true;
  }

  u32 word = 0;
  u64 last_cycle = 0;
};

// 20 cycles after it is given an address, it writes a 7 there and interrupts.
class OwnWorker final : public Block, private OwnMapped, private Worker {
 public:
  MappedTarget* mapped_target() override { return this; }
  Worker* worker() override { return this; }
  void attach_ram(RamPort& ram) override { ram_ = &ram; }
  bool interrupt() const override { return is_done_; }
  std::vector<u32> save_state() const override { return {}; }
  void load_state(std::span<const u32> /*state*/) override {}
  Counters counters() const override { return {}; }

 private:
  u64 next_event() const override { return word == 0 || is_done_ ? kNever : last_cycle + 20; }
  void advance(u64 cycle) override {
    if (cycle < next_event()) return;
    u8 seven = 7;
    is_done_ = ram_->addresses().contains(word, 1);
    ram_->transfer(Access::Write, word, {&seven, 1});
  }

  RamPort* ram_ = nullptr;
  bool is_done_ = false;
};

std::unique_ptr<Block> make(const char* name) {
  const BlockType& type = *find_block_type(name);
  return type.make_model(default_settings(type.settings));
}

struct System final : sc_core::sc_module {
  System(const sc_core::sc_module_name& name, DataCache& cache, MappedTarget& mapped)
      : sc_module(name),
        cache_front("cache", cache, kRam, period),
        mapped_front("mapped", mapped, kMapped, period) {
    core.socket.bind(bus.initiators);
    worker_front.memory.bind(bus.initiators);
    cache_front.memory.bind(ram.socket);
    bus.map(kRam, 0x4000, cache_front.socket);
    bus.map(kMapped.base, kMapped.size, mapped_front.socket);
    bus.map(kWorker.base, kWorker.size, worker_front.registers.socket);
    core.software_interrupt.bind(low);
    core.timer_interrupt.bind(low);
    core.external_interrupt.bind(worker_front.interrupt);
    core.on_halt = [] {};
    core.attach(mapped, kMapped);
    core.attach(*tyrca->offload_target());
    core.attach_vector(*vector->offload_target());
    vector->attach_ram(port);
  }

  void start_of_simulation() override {
    core.attach(cache_front.cache(), cache_front.ram());
    std::memcpy(cache_front.ram().at(kRam), kProgram, sizeof kProgram);
  }

  void report() const {
    const core::HartState& state = core.hart().state();
    std::cout << state.totals.cycles << ' ' << state.totals.events[core::kRetired] << ' '
              << cache_front.cache().refills() << ' ' << state.x[14] << ' '
              << int{*cache_front.ram().at(state.x[10])} << worker_front.interrupt.read() << ' '
              << vector->result_names().at(5) << '\n';
  }

  sc_core::sc_time period{10, sc_core::SC_NS};
  std::unique_ptr<Block> tyrca = make("tyrca");
  std::unique_ptr<Block> vector = make("vector");
  OwnWorker worker;
  core::Core core{"core", {}};
  core::WindowPort port{core.hart().state(), {kRam, 0x4000}};
  Bus bus{"bus"};
  Ram ram{"ram", 0x4000};
  CacheFront cache_front;
  MappedFront mapped_front;
  WorkerFront worker_front{"worker", worker, kWorker, {kRam, 0x4000}, period};
  sc_core::sc_signal<bool> low;
};

}  // namespace

int sc_main(int /*argc*/, char* /*argv*/[]) {
  const auto cache = make("cache");
  const auto csram = make("csram");
  OwnCache own_cache;
  OwnMapped own_mapped;
  System bundled("bundled", *cache->data_cache(), *csram->mapped_target());
  System own("own", own_cache, own_mapped);
  sc_core::sc_start();
  bundled.report();
  own.report();
  return 0;
}
