#include "rtl-cosim/harness/rtl_instance.hpp"
#include "tests/rtl-cosim/bench_support.hpp"
#include "tests/rtl-cosim/mckeycutter/shake_oracle.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test::mckeycutter {
namespace {

using Keys = std::vector<u32>;

class Sorter {
 public:
  struct Outcome {
    bool correct = true;  // Every key is in its place, with its satellite.
    bool equal = false;
    u32 cycles = 0;  // From the start to the first with done_o.
  };

  explicit Sorter(std::string_view plugin = "mckeycutter-units/sorter")
      : rtl_("mckeycutter_sorter", plugin_path(plugin)) {
    rtl_.release_reset();
  }

  Outcome sort(const Keys& keys, u32 run_bits, u32 most_cycles = 30'000) {
    pulse(rtl_.input<u8, 1>("clear_i"));
    u8& load = rtl_.input<u8, 1>("load_valid_i");
    u32& loaded_key = rtl_.input<u32>("load_key_i");
    for (const u32 key : keys) {
      loaded_key = key;
      pulse(load);
    }
    rtl_.input<u8, 4>("run_bits_i") = static_cast<u8>(run_bits);
    pulse(rtl_.input<u8, 1>("start_i"));

    Outcome outcome;
    const u8& done = rtl_.output<u8, 1>("done_o");
    for (outcome.cycles = 1; done == 0; ++outcome.cycles) {
      if (outcome.cycles == most_cycles) return {.correct = false};
      clock();
    }
    outcome.equal = rtl_.output<u8, 1>("equal_o") != 0;
    outcome.correct = shows(keys, run_bits);
    return outcome;
  }

 private:
  bool shows(const Keys& keys, u32 run_bits) {
    u16& index = rtl_.input<u16, 13>("index_i");
    const u32& key = rtl_.output<u32>("key_o");
    const u16& satellite = rtl_.output<u16, 13>("satellite_o");
    const bool padded = keys.size() % (1U << run_bits) != 0;
    std::vector<bool> seen(keys.size());
    index = 0;
    for (const u32 expected : sorted_runs(keys, run_bits)) {
      clock();
      if (key != expected) return false;
      ++index %= 8192;
      if (padded && key == ~0U) continue;
      if (satellite >= keys.size() || keys[satellite] != key || seen[satellite]) return false;
      seen[satellite] = true;
    }
    return true;
  }

  void clock() {
    rtl_.settle();
    rtl_.clock_edge();
  }

  void pulse(u8& pin) {
    pin = 1;
    clock();
    pin = 0;
  }

  RtlInstance rtl_;
};

template <typename Rule>
Keys keys_by(u32 count, Rule rule) {
  Keys keys(count);
  for (u32 i = 0; i < count; ++i) keys[i] = rule(i);
  return keys;
}

// An odd factor makes them distinct.
Keys distinct_keys(u32 count, Dice& dice) {
  return keys_by(count, [factor = dice.word() | 1](u32 i) { return (i + 1) * factor; });
}

// Whether it sorts every kind of data, all in the same time.
bool sorts_all_kinds(Sorter& sorter, u32 count, u32 run_bits) {
  Dice dice(count + run_bits);
  const std::vector<Keys> kinds{keys_by(count, [&](u32) { return dice.word(); }),
                                keys_by(count, [](u32 i) { return i; }),
                                keys_by(count, [](u32 i) { return ~i; }),
                                keys_by(count, [](u32) { return 7U; }),
                                keys_by(count, [&](u32) { return dice.below(3); }),
                                keys_by(count, [&](u32) { return dice.operand(); })};
  std::optional<u32> cycles;
  for (const Keys& keys : kinds) {
    const Sorter::Outcome outcome = sorter.sort(keys, run_bits);
    if (!outcome.correct || outcome.cycles != cycles.value_or(outcome.cycles)) return false;
    cycles = outcome.cycles;
  }
  return true;
}

// Checks that one equal pair sets the flag at any distance, and that distinct keys do not.
bool flags_equal_keys(Sorter& sorter) {
  constexpr u32 kRunBits = 7;
  constexpr u32 kCount = 1 << kRunBits;
  Dice dice(1);
  for (u32 distance = 0; distance < kCount; ++distance) {
    Keys keys = distinct_keys(kCount, dice);
    const u32 first = dice.below(kCount - distance);
    keys[first + distance] = keys[first];
    const Sorter::Outcome outcome = sorter.sort(keys, kRunBits);
    if (!outcome.correct || outcome.equal != (distance != 0)) return false;
  }
  return true;
}

}  // namespace

TEST_CASE("Mckeycutter's sorter orders any count in runs, in a time that ignores the data") {
  Sorter sorter;
  for (u32 run_bits = 2; run_bits <= 9; ++run_bits) {
    for (const u32 count : {1U, 5U, 64U, 127U, 128U, 129U, 190U, 515U}) {
      CAPTURE(run_bits, count);
      CHECK(sorts_all_kinds(sorter, count, run_bits));
    }
  }
  CHECK(sorts_all_kinds(sorter, 8192, 13));
  CHECK(sorts_all_kinds(sorter, 8191, 2));
}

TEST_CASE("Mckeycutter's sorter flags equal keys at any distance") {
  Sorter sorter;
  CHECK(flags_equal_keys(sorter));

  Dice dice(2);
  Keys keys = distinct_keys(8192, dice);
  keys[0] = 0;
  keys[1] = ~0U;
  CHECK(!sorter.sort(keys, 13).equal);
  keys.back() = keys[GENERATE(0, 1)];
  CHECK(sorter.sort(keys, 13).equal);
  CHECK(!sorter.sort(keys, 12).equal);
}

TEST_CASE("Mckeycutter's sorter starts afresh after it is cleared") {
  Sorter sorter;
  Dice dice(3);
  for (u32 cycles = 1; cycles < 45; ++cycles) {
    sorter.sort(Keys(128, 1), 2, cycles);
    const Sorter::Outcome outcome = sorter.sort(distinct_keys(128, dice), 7);
    CHECK(outcome.correct);
    CHECK(!outcome.equal);
  }
}

TEST_CASE("Mckeycutter's sorter takes the cycles of Table 5", "[paper]") {
  Dice dice(4);
  const u32 cycles = Sorter().sort(distinct_keys(8192, dice), 13).cycles;
  CHECK(cycles == Approx(24'598).epsilon(0.1));
  // Twelve passes without a gap, after the start, six cycles of filling and four of draining.
  CHECK(cycles == 12 * 2048 + 11);
}

TEST_CASE("the sorter's bench catches planted bugs") {
  Sorter hold("planted/mckeycutter_sorter-hold");
  CHECK(!sorts_all_kinds(hold, 128, 7));

  Sorter overtaking("planted/mckeycutter_sorter-overtaking");
  CHECK(sorts_all_kinds(overtaking, 128, 7));
  CHECK(!sorts_all_kinds(overtaking, 64, 6));

  Sorter equal("planted/mckeycutter_sorter-equal");
  CHECK(sorts_all_kinds(equal, 128, 7));
  CHECK(!flags_equal_keys(equal));
}

}  // namespace pqvp::test::mckeycutter
