#include "models/core/engine/engine.hpp"
#include "models/core/verification/assembler.hpp"
#include "tests/support/catch.hpp"

// The work that an engine does beside running the code. It is counted, and never timed.
namespace pqvp::core {
namespace {

constexpr u32 kStart = 0x8000'0000;
constexpr u32 kBytes = 0x20000;
constexpr u32 kData = kStart + kBytes - 0x100;
constexpr u32 kFlash = 0x2000'0000;
constexpr u32 kDevice = 0x1000'0000;
constexpr u32 kRa = 1;
constexpr u32 kT0 = 5;
constexpr u32 kS0 = 8;
constexpr u32 kS1 = 9;
constexpr u32 kA0 = 10;
constexpr u32 kA1 = 11;
constexpr u32 kFenceI = 0x0000100f;

struct Program : Assembler {
  void count(u32 instructions) {
    for (u32 i = 0; i < instructions; ++i) i_type(row_of("addi"), kA0, kA0, 1);
  }
  void call(u32 offset) { emit(jump_by(offset - size()) | kRa << 7); }
  void jump_to(u32 offset) { jump(offset - size()); }
};

// Runs a program from the start of its RAM, and counts what takes the slow path.
class Board final : HartPort, Observer {
 public:
  explicit Board(const Program& program, EngineOptions options = {}, bool is_timed = false) {
    std::ranges::copy(program.bytes, ram_.begin());
    hart.windows().ram() = Window(memory_, {kStart, kBytes});
    hart.windows().add(Window(flash_, {kFlash, 0x100}));
    hart.windows().add(QuietDevice{{kDevice, 4}, [](auto&&...) { return true; }});
    hart.attach(*this);
    if (is_timed) hart.attach(memories_);
    hart.state().x[kS0] = kData;
    engine.emplace(hart, options);
  }

  void run(u64 cycles) {
    const u64 end = hart.state().totals.cycles + cycles;
    while (hart.runs_on(end)) engine->run(end);
    REQUIRE_FALSE(hart.halted());
  }
  u64 retired() const { return hart.state().totals.events[kRetired]; }
  u64 built() const { return engine->counts().built_steps; }

  Hart hart{*this, TimingModel::Cv32e40p, kStart};
  std::optional<Engine> engine;
  u64 slow_instructions = 0;

 private:
  bool before(const Instruction& /*in*/) override {
    ++slow_instructions;
    return false;
  }
  std::optional<u16> fetch(u32 address) override {
    u16 half = 0;
    const bool is_there =
        memory_.debug_transfer(Access::Read, address, {reinterpret_cast<u8*>(&half), 2});
    return is_there ? std::optional(half) : std::nullopt;
  }
  std::optional<u64> transfer(Access /*access*/, u32 /*address*/, u32 /*size*/,
                              u32& /*value*/) override {
    return 0;
  }
  OffloadResponse offload(const OffloadRequest& /*request*/) override { return {}; }
  u64 time() override { return 0; }
  u32 possible_interrupts() override { return ~0U; }

  std::vector<u8> ram_ = std::vector<u8>(kBytes);
  std::vector<u8> constants_ = std::vector<u8>(0x100);
  PlainMemory memory_{{kStart, ram_}};
  PlainMemory flash_{{kFlash, constants_}, false};
  MemorySystem memories_{{{{kStart, kBytes}, 1, true}, {{kFlash, 0x100}, 3}}, {.size = 1024}};
};

Program straight_loop(u32 instructions) {
  Program program;
  program.count(instructions);
  program.jump_to(0);
  return program;
}

}  // namespace

TEST_CASE("a loop stays in the engines through what firmware does all the time") {
  const auto [name, body] = GENERATE(table<std::string, std::vector<u32>>({
      {"an AMO", {0x00b4252f}},
      {"lr.w and sc.w", {0x1004252f, 0x18b425af}},
      {"a fence", {0x0ff0000f}},
      {"misaligned accesses", {0x00142503, 0x00a421a3}},
      {"a division by zero", {0x02054533}},
      {"a critical section", {0x30047573, 0x30046073}},
      {"the counters", {0xc0002573, 0xc0102573, 0xc0202573}},
      {"a constant in flash", {0x200005b7, 0x0005a503}},
      {"a device's short cut", {0x100005b7, 0x0005a503}},
      // jal ra, 8; an illegal word; addi ra, ra, 12; ret
      {"a return past its call", {0x008000ef, 0, 0x00c08093, 0x00008067}},
  }));
  const bool translates = GENERATE(false, true);
  const bool is_timed = GENERATE(false, true);
  CAPTURE(name, translates, is_timed);
  Program program;
  for (const u32 word : body) {
    program.emit(word);
    if (word == 0) program.emit(word);
  }
  program.jump_to(0);
  Board board(program, {.translate = translates}, is_timed);
  board.run(100'000);
  CHECK(board.retired() > 2000);
  CHECK(board.slow_instructions == 0);
}

TEST_CASE("straight code that keeps leaving for the slow path is not built over and over") {
  constexpr u32 kStores = 2000;
  Program program;
  program.set(kS1, kDevice + 4);
  for (u32 i = 0; i < kStores; ++i) {
    program.store_word(kA0, kS1, 0);
    program.count(1);
  }
  program.jump_to(0);
  Board board(program);
  board.run(50'000);
  CHECK(board.slow_instructions > 10 * kStores);
  CHECK(board.built() < 2 * kStores * 25);
}

TEST_CASE("frequent deadlines do not make the engine build a loop over and over") {
  constexpr u32 kInstructions = 1000;
  Board board(straight_loop(kInstructions));
  for (u32 round = 0; round < 5000; ++round) {
    board.hart.set_deadline(board.hart.state().totals.cycles + 997);
    board.run(997);
  }
  CHECK(board.built() < kInstructions * 50);
  CHECK(board.slow_instructions < board.retired() / 50);
}

TEST_CASE("fence.i drops only the code that was rewritten") {
  constexpr u32 kPatched = 0x100;
  constexpr u32 kUnchanged = 0x1000;
  constexpr u32 kUnchangedLength = 5000;
  constexpr u32 kCalls = 60;
  // Each round adds one to the immediate of `addi a1, a1, 0`, and then runs that many times.
  Program program;
  program.set(kS1, kStart + kPatched);
  const u32 round = program.size();
  program.load_word(kT0, kS1, 0);
  program.set(kA0, 1 << 20);
  program.emit(0x00a282b3);  // add t0, t0, a0
  program.store_word(kT0, kS1, 0);
  program.emit(kFenceI);
  program.set(kT0, kCalls);
  program.call(kPatched);
  program.i_type(row_of("addi"), kT0, kT0, -1);
  program.emit(0xfe029ce3);  // bnez t0, to the call
  program.call(kUnchanged);
  program.jump_to(round);
  program.bytes.resize(kPatched);
  program.i_type(row_of("addi"), kA1, kA1, 0);
  program.i_type(row_of("jalr"), 0, kRa, 0);
  program.bytes.resize(kUnchanged);
  program.count(kUnchangedLength);
  program.i_type(row_of("jalr"), 0, kRa, 0);

  Board board(program, {.hot_after = 2}, GENERATE(false, true));
  constexpr u32 kRounds = 100;
  while (board.hart.state().x[kA1] < kCalls * kRounds * (kRounds + 1) / 2) {
    board.run(1000);
    REQUIRE(board.retired() < u64{kRounds + 1} * (kUnchangedLength + 6 * kCalls));
  }
  CHECK(board.retired() > u64{kRounds - 1} * kUnchangedLength);
  CHECK(board.built() < 3 * kUnchangedLength);
}

TEST_CASE("switching between two wirings keeps the code of both") {
  Board board(straight_loop(3000));
  const auto run_in_both = [&board] {
    for (const bool keeps_history : {false, true}) {
      board.hart.state().history.covers_translated_code = keeps_history;
      board.engine->rewire();
      board.run(200'000);
    }
  };
  run_in_both();
  run_in_both();
  const EngineCounts before = board.engine->counts();
  for (int round = 0; round < 10; ++round) run_in_both();
  CHECK(board.built() < before.built_steps * 3 / 2);
  CHECK(board.engine->counts().translated_steps < before.translated_steps * 3 / 2 + 1);
}

TEST_CASE("a full code cache keeps what it has, and starts afresh only now and then") {
  constexpr u32 kInstructions = 11'000;
  Board board(straight_loop(kInstructions), {.max_steps = 10'000});
  board.run(u64{50} * kInstructions);
  CHECK(board.built() < kInstructions);
  CHECK(board.slow_instructions < board.retired() / 4);
  board.run(u64{500} * kInstructions);
  CHECK(board.built() > kInstructions);
  CHECK(board.built() < 10 * kInstructions);
}

TEST_CASE("a translator that has run out of room gets more") {
  constexpr u32 kLoads = 15'000;
  Program program;
  for (u32 i = 0; i < kLoads; ++i) {
    program.store_word(kS0, kS0, 0);
    program.load_word(kS0, kS0, 0);
  }
  program.jump_to(0);
  Board board(program, {.hot_after = 0, .code_bytes = 4 << 20});
  board.run(u64{20} * kLoads);
  const u64 translated = board.engine->counts().translated_steps;
  board.run(u64{100} * kLoads);
  CHECK((board.built() > 2 * kLoads + 100) == can_translate());
  CHECK(board.engine->counts().translated_steps < translated + kLoads);
  CHECK((translated >= 2 * kLoads) == can_translate());
}

TEST_CASE("a debugger may move the hart a few bytes on a timed platform") {
  const u32 distance = GENERATE(range(-12, 13, 4));
  for (u32 steps = 4; steps < 12; ++steps) {
    Board board(straight_loop(100), {}, true);
    for (u32 step = 0; step < steps; ++step) board.hart.step();
    board.hart.state().pc += distance;
    for (u32 step = 0; step < 4; ++step) board.hart.step();
    CHECK(board.hart.state().totals.cycles < 200);
  }
}

}  // namespace pqvp::core
