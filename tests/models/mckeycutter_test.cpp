#include "models/mckeycutter/mckeycutter.hpp"

#include <fmt/format.h>

#include "models/verification/dice.hpp"
#include "tests/support/catch.hpp"

// The averages of Zhu et al.'s Tables 6 and 7, which take too many seeds for the RTL.
namespace pqvp::mckeycutter {
namespace {

// The model, and a RAM that is all random seeds.
class Meter final : PlainMemory {
 public:
  explicit Meter(u32 set, u32 array_size = 160, u32 stages = 80)
      : model_({{"array_size", array_size}, {"stages", stages}}) {
    model_.connect_memory(*this, {0, 1 << 24});
    write(MCKEYCUTTER_REG_SET, set);
  }

  void write(u32 offset, u32 value) {
    model_.memory_target()->transfer(Access::Write, MCKEYCUTTER_BASE + offset,
                                     {reinterpret_cast<u8*>(&value), sizeof value}, now_++);
  }

  void measure(u32 command) {
    write(MCKEYCUTTER_REG_COMMAND, command | MCKEYCUTTER_COMMAND_MEASURE);
    while (model_.busy()) {
      now_ = std::max(now_, model_.worker()->next_event());
      model_.worker()->advance(now_);
    }
  }

  // Prints the figures for the manual, and returns ours.
  double cycles_per_key(std::string_view what, double published) const {
    const double cycles = count("busy_cycles") / count("keys");
    fmt::print("{}: {:.0f} keys, {:.2f} attempts and {:.1f} k cycles each; published {:.1f} k\n",
               what, count("keys"), count("attempts") / count("keys"), cycles / 1e3,
               published / 1e3);
    return cycles;
  }

 private:
  double count(std::string_view name) const {
    const Counters counters = model_.counters();
    return static_cast<double>(std::ranges::find(counters, name, &Counter::name)->value);
  }

  std::optional<u32> transfer(Access /*access*/, u32 /*address*/, std::span<u8> data,
                              u64 /*cycle*/) override {
    for (u8& byte : data) byte = static_cast<u8>(dice_.word());
    return 0;
  }

  Model model_;
  Dice dice_{1};
  u64 now_ = 0;
};

double batch_average(u32 set, u32 keys, double published) {
  Meter meter(set);
  meter.write(MCKEYCUTTER_REG_COUNT, keys);
  meter.write(MCKEYCUTTER_REG_SEEDS, MCKEYCUTTER_MAX_SEEDS);
  meter.measure(MCKEYCUTTER_COMMAND_BATCH);
  return meter.cycles_per_key(fmt::format("Batch of n = {}", kSets[set].n), published);
}

}  // namespace

TEST_CASE("a batch of Mckeycutter's smallest keys averages the cycles of Table 6",
          "[full][paper]") {
  CHECK(batch_average(MCKEYCUTTER_SET_348864, 1024, 173.4e3) == Approx(173.4e3).epsilon(0.1));
}

TEST_CASE("batches of Mckeycutter's larger keys average the cycles of Table 6", "[full][paper]") {
  for (const auto& [set, published] : {std::pair{MCKEYCUTTER_SET_460896, 425.4e3},
                                       {MCKEYCUTTER_SET_6688128, 1077.1e3},
                                       {MCKEYCUTTER_SET_8192128, 1236.0e3}}) {
    CHECK(batch_average(set, 512, published) == Approx(published).epsilon(0.1));
  }
  // This row's average would take 4.5 attempts a key, so we check against the paper's other
  // figures: its elimination, and its part A for each of the 2.49 failures that theory gives.
  CHECK(batch_average(MCKEYCUTTER_SET_6960119, 512, 958.5e3) ==
        Approx(615.9e3 + 2.49 * (714.9e3 - 615.9e3)).epsilon(0.1));
}

TEST_CASE("Mckeycutter's single keys average the cycles of Table 7", "[full][paper]") {
  for (const auto& [size, stages, published] : {std::tuple{160, 80, 183e3}, {128, 128, 255e3}}) {
    Meter meter(MCKEYCUTTER_SET_348864, size, stages);
    for (int key = 0; key < 1024; ++key) meter.measure(MCKEYCUTTER_COMMAND_KEY);
    CHECK(meter.cycles_per_key(fmt::format("Single, s = {}", size), published) ==
          Approx(published).epsilon(0.1));
  }
}

}  // namespace pqvp::mckeycutter
