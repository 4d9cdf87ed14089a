#include "models/core/engine/engine.hpp"

#include <vector>

#include "models/cache/cache.hpp"
#include "models/common/vector_encoding.hpp"
#include "models/core/profile/execution_counts.hpp"
#include "models/core/profile/profiler.hpp"
#include "models/csram/csram.hpp"
#include "models/verification/dice.hpp"
#include "tests/support/catch.hpp"

// Random machine code, run three ways: one instruction at a time, interpreted and translated.
namespace pqvp::core {
namespace {

constexpr u32 kRam = 0x80000000;
constexpr u32 kRamBytes = 0x2000;
constexpr u32 kSecondMemory = 0x6000'0000;
constexpr u32 kQuietDevice = 0x5000'0000;
constexpr u32 kCodeHalves = 1024;
constexpr u32 kHandler = 0x7000'0000;
// csrr t6, mepc; addi t6, t6, 4; csrw mepc, t6; mret
constexpr u32 kHandlerCode[] = {0x34102ff3, 0x004f8f93, 0x341f9073, 0x30200073};
constexpr u32 kPointers[] = {2, 8, 9, 12, 20};
constexpr u32 kMstatus = 0x300;
constexpr u32 kMie = 0x304;
constexpr u32 kMtvec = 0x305;

u32 random_instruction(Dice& dice) {
  const Row* row = nullptr;
  const auto is_common = [](Kind kind) { return kind <= Kind::Branch; };
  do {
    row = &dice.pick(kRows);
    if (row->extensions != 0) row = &dice.pick(kRows);  // They are many, and alike to the engines.
  } while (row->kind == Kind::Wfi || (row->kind == Kind::FenceI && !dice.one_in(8)) ||
           (!is_common(row->kind) && !dice.one_in(8) && row->kind != Kind::Jal &&
            row->kind != Kind::Jalr));
  u32 word = dice.word();
  const auto set = [&word](unsigned high, unsigned low, u32 value) {
    word ^= (bits(word, high, low) ^ bits(value, high - low, 0)) << low;
  };
  if (dice.one_in(2)) {  // Few registers make many hazards.
    for (const unsigned low : {7, 15, 20}) set(low + 4, low, dice.pick({0, 1, 5, 10, 11, 28}));
  }
  const bool backward = dice.one_in(3);
  switch (row->format) {
    case Format::Load:
    case Format::Store:
    case Format::Atomic:
    case Format::Reserve:
      if (!dice.one_in(16)) set(19, 15, dice.pick(kPointers));
      if (!dice.one_in(8)) set(31, 26, backward ? ~0U : 0);
      if (!dice.one_in(8)) row->format == Format::Store ? set(8, 7, 0) : set(21, 20, 0);
      if (row->kind == Kind::Jalr) word = dice.pick({0x8000U, 0x8000U, 0x00408080U, 0x00028000U});
      break;
    case Format::B:
      set(31, 26, backward ? ~0U : 0);
      set(9, 7, backward ? 5 : 4);
      break;
    case Format::J:
      set(31, 12, backward ? 0xf81ff : 0);
      set(26, 21, 1 + dice.below(62));
      set(11, 7, dice.below(2));
      break;
    case Format::Csr:
    case Format::CsrImm:
      set(31, 20, dice.pick({0x300, 0x304, 0x340, 0xb00, 0xb02, 0xb03, 0x323, 0xc01}));
      break;
    default: break;
  }
  if (row->name == "addi" && dice.one_in(2)) {  // Pointers walk, and are copied.
    word = dice.pick(kPointers) << 7 | dice.pick(kPointers) << 15 | dice.between(-8, 8) * 4U << 20;
  }
  return (word & ~row->mask) | row->match;
}

// A loop that walks a pointer until it leaves its memory. It may also index a table, divide, and
// hold a reservation.
std::vector<u32> random_loop(Dice& dice) {
  const u32 pointer = dice.pick(kPointers);
  const u32 table = dice.pick(kPointers);
  const std::vector<std::vector<u32>> parts = {
      {0x00002503 | pointer << 15},                                    // lw a0, 0(pointer)
      {0x00a02223 | pointer << 15},                                    // sw a0, 4(pointer)
      {0x00402583 | pointer << 15},                                    // lw a1, 4(pointer)
      {0xffe01583 | pointer << 15},                                    // lh a1, -2(pointer)
      {0x00b02423 | table << 15},                                      // sw a1, 8(table)
      {0x01f57e13, 0x002e1e13, 0x000e0e33 | table << 20, 0x000e2583},  // a1 = table[a0 % 32]
      {0x02b545b3 | dice.below(4) << 12},                              // Divides a0 by a1.
      {0x1000252f | table << 15, 0x18b025af | table << 15},            // lr.w and sc.w
      {0x00b0252f | pointer << 15 | dice.below(8) << 29},              // An AMO
  };
  std::vector<u32> words;
  const u32 stride = dice.pick({0, 1, 2, 4, 4, 8, 64, -4, -4, -2, -64});
  for (u32 count = dice.between(1, 4); count != 0; --count) {
    std::ranges::copy(dice.pick(parts), std::back_inserter(words));
  }
  const u32 advance = 0x13 | pointer << 7 | pointer << 15 | stride << 20;
  words.insert(dice.one_in(2) ? words.begin() : words.end(), advance);
  const auto back = static_cast<u32>(-4 * words.size());  // bnez pointer
  words.push_back(0x80001063 | pointer << 15 | bits(back, 10, 5) << 25 | bits(back, 4, 1) << 8 |
                  0x80);
  return words;
}

std::vector<u16> random_code(Dice& dice) {
  const bool compresses = dice.one_in(2);
  std::vector<u16> code;
  while (code.size() < kCodeHalves) {
    if (dice.one_in(48)) {  // A burst of word accesses, which keeps a C-SRAM busy.
      for (u32 count = dice.below(8); count != 0; --count) {
        const u32 access = dice.one_in(3) ? 0x2003 | dice.pick({10, 11}) << 7
                                          : 0x2023 | dice.pick({10, 11, 29, 30}) << 20;
        const u32 word = access | dice.pick(kPointers) << 15;
        code.insert(code.end(), {static_cast<u16>(word), static_cast<u16>(word >> 16)});
      }
    }
    if (dice.one_in(40)) {
      for (const u32 word : random_loop(dice)) {
        code.insert(code.end(), {static_cast<u16>(word), static_cast<u16>(word >> 16)});
      }
    }
    if (dice.one_in(24)) {  // An instruction for a coprocessor, with rs3 in either of its places.
      const u32 word = dice.pick({0x0bU, 0x43U}) | dice.pick({0U, 5U, 10U, 11U}) << 7 |
                       dice.below(2) << 12 | dice.pick({0U, 10U, 11U}) << 15 |
                       dice.pick({1U, 10U}) << 20 | dice.pick({5U, 11U, 28U}) << 27;
      code.insert(code.end(), {static_cast<u16>(word), static_cast<u16>(word >> 16)});
    }
    if (compresses && dice.one_in(3)) {
      code.push_back(static_cast<u16>(dice.word() << 2 | dice.below(3)));
      continue;
    }
    const u32 word = random_instruction(dice);
    code.insert(code.end(), {static_cast<u16>(word), static_cast<u16>(word >> 16)});
  }
  return code;
}

// It has state, and now and then rejects an instruction or belies its own forecast of rd.
class Coprocessor final : public OffloadTarget {
 public:
  explicit Coprocessor(u64& calls) : calls_(calls) {}

  bool decodes(u32 instruction) const override {
    return bits(instruction, 31, 31) == 0 && !is_vector_instruction(instruction);
  }
  bool writes_rd(u32 instruction) const override { return bits(instruction, 12, 12) == 0; }
  OffloadResponse offload(const OffloadRequest& request) override {
    ++calls_;
    for (const u32 operand : request.operands) sum_ = (sum_ ^ operand) * 0x9e3779b1 + 1;
    const u32 dice = sum_ >> 16;
    const bool writes = writes_rd(request.instruction) != (dice % 7 == 0);
    return {dice % 11 != 0, writes, writes ? sum_ : 0, dice % 5};
  }

 private:
  u64& calls_;
  u32 sum_ = 0;
};

// The code repeats all through the address space. All that leaves the hart goes into a digest,
// together with the cycle at which it did.
class Machine final : HartPort, HostServices {
 public:
  Machine(u32 seed, TimingModel timing, std::optional<EngineOptions> options)
      : dice_(seed), code_(random_code(dice_)), hart_(*this, timing, 0, kAllExtensions) {
    for (u8& byte : ram) byte = static_cast<u8>(dice_.word());
    hart_.windows().ram() = Window(memory_, {kRam, kRamBytes});
    Guards& guards = hart_.context().guards;
    if (dice_.one_in(2)) guards.watched = guards.stores = {kRam + 0x40, 8};
    if (dice_.one_in(4)) guards.loads = {kRam + 0x80, 12};
    if (dice_.one_in(2)) add_cache();
    if (dice_.one_in(2)) add_csram();
    if (!csram_) hart_.windows().add(Window(second_memory_, {kSecondMemory, kRamBytes}));
    if (timing == TimingModel::Cv32e40p && dice_.one_in(2)) add_slow_memories();
    hart_.windows().add(QuietDevice{{kQuietDevice, 0x100}, std::bind_front(&Machine::serve, this)});
    state().history.covers_translated_code = seed % 2 == 0;
    hart_.attach(*this);
    hart_.csrs().write(kMtvec, kHandler);
    hart_.csrs().write(kMie, ~0U);
    if (seed % 5 == 0) {
      const auto starts_function = [](u32 address) { return address % 16 == 0; };
      hart_.context().profiler = &profiler_.emplace(hart_.context(), Profile(0, starts_function));
    }
    if (seed % 13 < 4) {
      hart_.context().executions = &executions_;
      hart_.attach(executions_);
    }
    if (seed % 7 == 0) hart_.stops() = {0x40, 0x42, 0x100, 0x304};
    if (options) engine_.emplace(hart_, *options);
  }

  // Starts somewhere new, since random code soon finds a loop that it never leaves.
  void run_a_while(u64 pause) {
    state().pc = 4 * dice_.below(kCodeHalves / 2);
    for (u32 reg = 1; reg < 32; ++reg) state().x[reg] = dice_.operand();
    for (const u32 reg : kPointers) {
      state().x[reg] = kRam + dice_.pick({0U, 0x80U, 0x1000U, 0x1001U, kRamBytes - 32});
    }
    for (const u32 reg : kPointers) {
      if (dice_.one_in(6)) state().x[reg] = kSecondMemory + dice_.pick({0x100U, 0x100U, 0x102U});
    }
    if (dice_.one_in(8)) state().x[kPointers[1]] = kQuietDevice + 0x80;
    if (csram_ && !dice_.one_in(4)) aim_at_csram();
    hart_.csrs().write(kMstatus, ~0U);
    hart_.csrs().set_interrupt_lines(dice_.one_in(16) ? interrupt_bit(Cause::TimerInterrupt) : 0);
    hart_.set_deadline(state().totals.cycles + 1 + dice_.below(memories_ ? 3000 : 600));
    while (!hart_.halted() && state().totals.cycles < hart_.deadline()) {
      if (engine_) {
        engine_->run(state().totals.cycles + pause);
      } else if (!hart_.attend()) {
        ran_from_ram |= hart_.windows().ram().addresses.contains(state().pc, 2);
        hart_.step();
      }
    }
    // The engines keep track of a split access only where a jump could gain from it.
    if (!memories_ && !is_jump(*hart_.fetch(state().pc))) state().pipeline.overrun = 0;
  }

  HartState& state() { return hart_.state(); }
  std::vector<u32> tags() const { return cache_ ? cache_->save_state() : std::vector<u32>(); }
  std::vector<u64> csram_state() const {
    if (!csram_) return {};
    const std::vector<u32> words = csram_->save_state();
    std::vector<u64> state(words.begin(), words.end());
    for (const Counter& counter : csram_->counters()) state.push_back(counter.value);
    return state;
  }
  std::vector<u64> memory_counts() { return memories_ ? memories_->counts() : std::vector<u64>(); }
  const Profile* take_profile() {
    if (engine_) engine_->drop_code();
    return profiler_ ? &profiler_->finish() : nullptr;
  }
  const auto& take_executions() {
    if (engine_) engine_->drop_code();
    return executions_.by_address();
  }
  bool halted() const { return hart_.halted().has_value(); }
  std::vector<u32> registers() { return {state().x.begin(), state().x.begin() + 32}; }

  std::vector<u8> ram = std::vector<u8>(kRamBytes);
  std::vector<u8> second_ram = std::vector<u8>(kRamBytes);
  u64 direct_offloads = 0;
  u64 digest = 0;
  // Code there may be rewritten without fence.i, and then the engines need not agree.
  bool ran_from_ram = false;

 private:
  void add_cache() {
    Settings settings = default_settings(cache::setting_specs());
    settings["line_size"] = dice_.pick({16, 64, 256});
    settings["partitions"] = 1;
    settings["lines_per_partition"] = 16;
    settings["associativity"] = dice_.pick({1, 1, 2, 16});
    settings["replacement"] = dice_.below(3);
    settings["refill_cycles"] = 3;
    settings["write_back_cycles"] = 2;
    cache_.emplace(settings).connect_memory(memory_, {kRam, kRamBytes});
    hart_.windows().ram() = Window(*cache_, {kRam, kRamBytes});
  }

  void add_slow_memories() {
    const auto memory = [this](AddressRange addresses, bool is_behind_cache) {
      return MemoryTiming{addresses, dice_.pick({0U, 1U, 3U}), dice_.one_in(2), is_behind_cache};
    };
    // In some, the code shares its port with the second memory.
    const std::vector memories = {memory({kRam, kRamBytes}, cache_.has_value()),
                                  memory({0, dice_.pick({kQuietDevice, kHandler})}, false),
                                  memory({kSecondMemory, kRamBytes}, false)};
    const InstructionCacheConfig cache{dice_.pick({0U, 32U, 256U, 4096U}),
                                       dice_.pick({4U, 16U, 32U})};
    hart_.attach(memories_.emplace(memories, cache));
  }

  void add_csram() {
    csram_.emplace(Settings{{"size", 1024}});
    // The C-SRAM is not always the first of the other windows.
    if (dice_.one_in(2)) hart_.windows().add(Window(second_memory_, {kSecondMemory, kRamBytes}));
    hart_.windows().add(Window(*csram_->memory_target(), csram_->shape.addresses));
  }

  // Makes many of the registers into operands, and of the pointers into lines and instructions.
  void aim_at_csram() {
    for (u32 reg = 1; reg < 32; ++reg) {
      if (std::ranges::count(kPointers, reg) == 0) {
        if (!dice_.one_in(4)) state().x[reg] = dice_.between(14, 18) << 16 | dice_.between(14, 18);
      } else if (dice_.one_in(2)) {
        state().x[reg] = CSRAM_MEMORY_BASE + dice_.pick({0U, 0x100U, 0x100U, 0x101U, 0x3f0U});
      } else {
        const u32 opcode = dice_.pick({CSRAM_BROADCAST, CSRAM_NOT, CSRAM_ADD, CSRAM_MULTIPLY_ADD});
        state().x[reg] = CSRAM_INSTRUCTION_BASE | opcode << CSRAM_OPCODE_SHIFT | 0x40;
      }
    }
  }

  u32 note(u32 value) {
    digest = (digest ^ value ^ state().totals.cycles << 32) * 0x100000001b3;
    return static_cast<u32>(digest >> 24);
  }

  bool serve(Access access, u32 offset, u32 size, u32& value, u64 cycle) {
    if (offset % 3 == 0) return false;
    if (access == Access::Write) offset ^= bits(value, 8 * size - 1, 0);
    digest = (digest ^ offset ^ cycle << 32) * 0x100000001b3;
    value = bits(static_cast<u32>(digest >> 24), 8 * size - 1, 0);
    return true;
  }

  std::optional<u16> fetch(u32 address) override {
    if (address - kHandler >= sizeof kHandlerCode) return code_[address / 2 % kCodeHalves];
    return static_cast<u16>(kHandlerCode[(address - kHandler) / 4] >> (address % 4 * 8));
  }
  std::optional<u64> transfer(Access access, u32 address, u32 size, u32& value) override {
    value = bits(note(access == Access::Write ? address ^ value : address), 8 * size - 1, 0);
    return address % 3 == 0 ? std::nullopt : std::optional<u64>(address % 5);
  }
  OffloadTarget* direct_coprocessor(u32 instruction) override {
    return coprocessor_.decodes(instruction) ? &coprocessor_ : nullptr;
  }
  OffloadResponse offload(const OffloadRequest& request) override {
    if (coprocessor_.decodes(request.instruction)) {
      --direct_offloads;
      return coprocessor_.offload(request);
    }
    const u32 result = note(request.operands[0] ^ request.operands[1] ^ request.operands[2]);
    return {result % 2 == 0, true, result, result % 7};
  }
  u64 time() override { return state().totals.cycles / 10; }
  u32 possible_interrupts() override { return ~0U; }
  void begin_region(u32 name) override { note(name); }
  void watched_store(u32 address, u32 /*size*/) override { note(address); }

  Dice dice_;
  std::vector<u16> code_;
  PlainMemory memory_{{kRam, ram}};
  PlainMemory second_memory_{{kSecondMemory, second_ram}, dice_.one_in(2)};
  Coprocessor coprocessor_{direct_offloads};
  std::optional<cache::Model> cache_;
  std::optional<csram::Model> csram_;
  std::optional<MemorySystem> memories_;
  Hart hart_;
  std::optional<Profiler> profiler_;
  ExecutionCounts executions_{hart_.state()};
  std::optional<Engine> engine_;
};

void check_profiles(const Profile& exact, const Totals& totals, std::array<Machine*, 2> others) {
  Cost sum;
  for (const auto& [pc, cost] : exact.by_address()) sum += cost;
  REQUIRE(sum.cycles == totals.cycles);
  REQUIRE(sum.instructions == totals.events[kRetired]);
  REQUIRE(sum == exact.paths().front().calls.cost);
  for (Machine* machine : others) {
    const Profile& profile = *machine->take_profile();
    REQUIRE((profile.by_address() == exact.by_address()));
    REQUIRE((profile.arcs() == exact.arcs()));
    REQUIRE((profile.paths() == exact.paths()));
  }
}

}  // namespace

TEST_CASE("both engines equal single steps on random machine code, at every deadline") {
  u64 retired = 0;
  u64 csram_waits = 0;
  u64 direct_offloads = 0;
  for (u32 seed = 0; seed < 600; ++seed) {
    const TimingModel timing = seed % 4 == 0 ? TimingModel::SingleCycle : TimingModel::Cv32e40p;
    Machine stepped(seed, timing, std::nullopt);
    Machine interpreted(seed, timing, EngineOptions{.translate = false});
    Machine translated(
        seed, timing,
        EngineOptions{.hot_after = seed % 3, .max_steps = seed % 11 == 0 ? 300U : ~0U});
    Dice pauses(seed);
    for (int round = 0; round < 60 && !stepped.halted(); ++round) {
      stepped.run_a_while(1);
      if (stepped.ran_from_ram) break;
      for (Machine* machine : {&interpreted, &translated}) {
        machine->run_a_while(1 + pauses.below(1000));
        CAPTURE(seed, round, machine == &translated);
        REQUIRE(machine->state().pc == stepped.state().pc);
        REQUIRE(machine->registers() == stepped.registers());
        REQUIRE(machine->state().totals.cycles == stepped.state().totals.cycles);
        REQUIRE(machine->state().totals.events == stepped.state().totals.events);
        REQUIRE(machine->state().pipeline == stepped.state().pipeline);
        REQUIRE(machine->state().totals.wait_cycles == stepped.state().totals.wait_cycles);
        REQUIRE(machine->memory_counts() == stepped.memory_counts());
        REQUIRE(machine->state().reservation == stepped.state().reservation);
        REQUIRE(machine->tags() == stepped.tags());
        REQUIRE((machine->csram_state() == stepped.csram_state()));
        if (seed % 2 == 0)
          REQUIRE(machine->state().history.last(40) == stepped.state().history.last(40));
        REQUIRE(machine->digest == stepped.digest);
        REQUIRE((machine->ram == stepped.ram));
        REQUIRE((machine->second_ram == stepped.second_ram));
      }
    }
    if (const Profile* exact = stepped.take_profile(); exact != nullptr && !stepped.ran_from_ram) {
      CAPTURE(seed);
      check_profiles(*exact, stepped.state().totals, {&interpreted, &translated});
    }
    for (Machine* machine : {&interpreted, &translated}) {
      CAPTURE(seed);
      REQUIRE((stepped.ran_from_ram || machine->take_executions() == stepped.take_executions()));
    }
    direct_offloads += std::min(interpreted.direct_offloads, translated.direct_offloads);
    retired += stepped.state().totals.events[kRetired];
    if (const auto csram = stepped.csram_state(); !csram.empty()) csram_waits += csram.back();
  }
  CHECK(retired > 1'000'000);
  CHECK(csram_waits > 1000);
  CHECK(direct_offloads > 1000);
}

}  // namespace pqvp::core
