// Seeded programs, on which model and RTL must agree in every result, register and cycle.
#include <algorithm>
#include <map>

#include "tests/rtl-cosim/vector/bench.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test::vector {
namespace {

class Program {
 public:
  Program(Bench& bench, u32 seed) : bench_(bench), dice_(seed) {
    for (u8& byte : bench.ram) byte = static_cast<u8>(dice_.word());
    bench.ram_wait = [waits = Dice(~seed)]() mutable {
      return waits.one_in(6) ? waits.below(5) : 0;
    };
  }

  void run(int instructions) {
    for (int i = 0; i < instructions; ++i) {
      if (i % 24 == 0) scramble();
      if (i % 6 == 0) configure();
      const Mnemonic& mnemonic = dice_.pick(kCovered);
      u32 word =
          mnemonic.with(pick_register(), pick_register(),
                        dice_.one_in(5) ? dice_.below(32) : pick_register(), dice_.one_in(3));
      if (bits(word, 6, 0) != kVectorOpcode && dice_.one_in(4)) word |= dice_.below(8) << 29;
      if (dice_.one_in(6)) {
        bench_.run(csr_access(kCsrrw, kVstart, 1), dice_.below(dice_.pick({3U, 16U, vlen()})));
      }
      if (dice_.one_in(3)) bench_.run(csr_access(kCsrrwi, kVcsr, 2 * dice_.below(4)));
      CAPTURE(word);
      ++(run_word(word) ? accepted[mnemonic.name] : rejected);
    }
  }

  // New registers, which often hold equal elements and extreme ones.
  void scramble() {
    const u32 common = dice_.word();
    Words words(vlen());
    for (u32& word : words) {
      word = dice_.pick({dice_.word(), dice_.word(), dice_.operand(), common,
                         common ^ 1U << dice_.below(32), dice_.word() & 0x8180'8180,
                         dice_.word() | 0x7f7f'7f7f});
    }
    // Some registers are sparse masks, or small indices.
    for (u32 first = 0; first < 32; first += 4) {
      const u32 mask = dice_.pick({~0U, ~0U, ~0U, ~0U, ~0U, 0x0f0f'0f0fU, 0x003f'003fU, 0x1fU});
      for (u32 i = 0; i < vlen() / 8; ++i) words[first * vlen() / 32 + i] &= mask;
    }
    if (dice_.one_in(4)) {
      std::fill_n(&words[pick_register() * vlen() / 32], 1 + dice_.below(vlen() / 32), 0);
    }
    bench_.set(0, words);
  }

  void configure() {
    const u32 csr = dice_.pick({kVstart, kVxsat, kVxrm, kVcsr, kVl, kVtype, kVlenb});
    const u32 source = dice_.one_in(3) ? 0 : dice_.below(32);
    bench_.run(csr_access(dice_.below(8), csr, source), source == 0 ? 0 : dice_.operand());

    u32 vtype = dice_.pick({kE8 | kMf4, kE8 | kMf2, kE16 | kMf2});
    if (dice_.chance(80)) vtype = dice_.below(3) << 3 | dice_.below(4);
    vtype |= dice_.below(4) << 6;
    if (dice_.chance(4)) vtype ^= 1U << dice_.below(dice_.one_in(2) ? 6 : 32);
    group_ = bits(vtype, 2, 2) == 0 ? 1U << bits(vtype, 1, 0) : 1;

    const u32 vlmax = std::max(1U, vlen() / 8 * group_ >> bits(vtype, 4, 3));
    const u32 avl = dice_.one_in(3) ? dice_.operand() : dice_.below(vlmax + 1);
    const u32 rd = dice_.below(2);
    const u32 rs1 = dice_.one_in(8) ? 0 : 1 + dice_.below(31);
    bench_.run(dice_.pick({vsetvl(rd, rs1), vsetvli(rd, rs1, vtype & 0x7ff),
                           vsetivli(avl & 31, vtype & 0x3ff)}),
               rs1 == 0 ? 0 : avl, vtype);
  }

  // With operands that keep most accesses inside RAM.
  bool run_word(u32 word) {
    u32 rs1 = dice_.one_in(2) ? dice_.operand() : dice_.below(dice_.pick({4U, 20U, vlen() + 12}));
    if (bits(word, 6, 0) != kVectorOpcode)
      rs1 = Bench::kRam + Bench::kRamBytes / 2 + dice_.below(256);
    bench_.hole = {};
    if (dice_.one_in(4)) bench_.hole = {(rs1 & ~3U) + 4 * dice_.below(12), 4U << dice_.below(4)};
    if (vector_class(word) == VectorClass::Csr && (word & kVs1) == 0) rs1 = 0;
    const int stride = dice_.one_in(2) ? dice_.between(-4, 4) : dice_.between(-60, 60);
    return bench_.run(word, rs1, static_cast<u32>(stride)).accepted;
  }

  std::map<std::string_view, int> accepted;
  int rejected = 0;

 private:
  u32 vlen() const { return 32 * bench_.register_words; }

  u32 pick_register() {
    const u32 alignment = dice_.one_in(16) ? 1 : group_ << dice_.below(2);
    return dice_.below(dice_.one_in(4) ? 8 : 32) / alignment * alignment;
  }

  Bench& bench_;
  Dice dice_;
  u32 group_ = 1;
};

void check_programs(const CosimOptions& options, u32 seed, int instructions, int least) {
  Bench bench(Implementation::Lockstep, options);
  Program program(bench, seed);
  program.run(instructions);
  bench.block().finish();
  for (const Mnemonic& mnemonic : kCovered) {
    CAPTURE(mnemonic.name);
    CHECK(program.accepted[mnemonic.name] >= least);
  }
  CHECK(program.rejected > instructions / 10);
  CHECK(program.rejected < instructions * 5 / 10);
}

const CosimOptions kStalled{.stall_seed = 7, .compares_cycles = false};

TEST_CASE("Vector: random programs agree in lockstep") { check_programs({}, 1, 100'000, 50); }

TEST_CASE("Vector: random programs agree under stalls") { check_programs(kStalled, 2, 40'000, 15); }

TEST_CASE("Vector: random programs agree in another shape") {
  Bench bench(Implementation::Lockstep, GENERATE(CosimOptions{}, kStalled),
              "variants/vector-one-lane", {64, 1, 128});
  CHECK_NOTHROW(Program(bench, 10).run(5000));
}

TEST_CASE("Vector: long random programs agree", "[full]") {
  check_programs({}, 3, 3'000'000, 1500);
  check_programs(kStalled, 4, 1'000'000, 500);
}

TEST_CASE("Vector: random words are accepted and rejected alike") {
  Bench bench(Implementation::Lockstep, GENERATE(CosimOptions{}, kStalled));
  Program program(bench, 5);
  Dice dice(6);
  int accepted = 0;
  for (int i = 0; i < 60'000; ++i) {
    if (i % 64 == 0) program.scramble();
    if (i % 8 == 0) program.configure();
    u32 word = dice.word();
    if (dice.one_in(2)) {
      word = (dice.pick(kCovered).word | (word & (kVm | 0x0184'0c00))) ^ 1U << dice.below(32);
    } else if (!dice.one_in(8)) {
      word = (word & ~0x7fU) | dice.pick({kVectorOpcode, kVectorOpcode, kVectorOpcode,
                                          kVectorLoadOpcode, kVectorStoreOpcode, 0x73U});
    }
    CAPTURE(word);
    accepted += program.run_word(word) ? 1 : 0;
    if (vector_class(word) == VectorClass::Csr) program.configure();
  }
  CHECK(accepted > 10'000);
  bench.block().finish();
}

TEST_CASE("Vector: a program goes on alike after its state moves to the other implementation") {
  const bool to_rtl = GENERATE(false, true);
  Bench from(to_rtl ? Implementation::Model : Implementation::Rtl);
  Bench to(to_rtl ? Implementation::Rtl : Implementation::Model);
  Program(from, 8).run(300);
  from.configure(kE16 | kM2, 13);
  from.run(csr_access(kCsrrwi, kVcsr, 5));
  from.block().finish();
  to.block().load_state(from.block().save_state());
  CHECK(to.csr(kVcsr) == 5);
  CHECK(to.run(encode("vmacc.vv", 2, 4, 6, true)) == from.run(encode("vmacc.vv", 2, 4, 6, true)));
  CHECK(to.block().save_state() == from.block().save_state());

  for (Bench* bench : {&from, &to}) Program(*bench, 9).run(2000);
  CHECK(to.block().save_state() == from.block().save_state());
  CHECK(to.ram == from.ram);
}

TEST_CASE("Vector: random programs catch the planted bugs") {
  const auto [bug, message] = GENERATE(table<std::string, std::string>({
      {"sign", "differs: RTL 0x"},
      {"overlap", "vector: acceptance differs: RTL accepts, model rejects"},
      {"timing", "vector: cycle count differs"},
  }));
  CAPTURE(bug);
  Bench bench(Implementation::Lockstep, {}, "planted/vector-" + bug);
  CHECK_THAT(mismatch_from([&] { Program(bench, 1).run(20'000); }), contains(message));
}

TEST_CASE("Vector: only stalls catch a last step that does not wait for the core") {
  Bench calm(Implementation::Lockstep, {}, "planted/vector-repeat");
  CHECK_NOTHROW(Program(calm, 1).run(1000));
  Bench stalled(Implementation::Lockstep, kStalled, "planted/vector-repeat");
  CHECK_THROWS_AS(Program(stalled, 1).run(1000), Mismatch);
}

}  // namespace
}  // namespace pqvp::test::vector
