#include "rtl-cosim/harness/rtl_instance.hpp"
#include "tests/rtl-cosim/bench_support.hpp"
#include "tests/rtl-cosim/mckeycutter/shake_oracle.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test::mckeycutter {
namespace {

class Expander {
 public:
  struct Output {
    std::vector<u32> keys;
    std::vector<u16> beta;
    std::size_t keys_when_done = 0;
    u32 cycles = 0;
  };

  Expander(u32 set, std::string_view plugin) : rtl_("mckeycutter_expander", plugin_path(plugin)) {
    rtl_.input<u8, 3>("set_i") = static_cast<u8>(set);
    rtl_.release_reset();
  }

  void load(const std::string& seed) {
    for (const u32 word : numbers_in<u32>(seed)) {
      rtl_.input<u32>("seed_word_i") = word;
      pulse("seed_valid_i");
    }
  }

  Output run(u32 most_cycles = 100'000) {
    const u8& busy = rtl_.output<u8, 1>("busy_o");
    const u8& key_valid = rtl_.output<u8, 1>("key_valid_o");
    const u32& key = rtl_.output<u32>("key_o");
    const u8& keys_done = rtl_.output<u8, 1>("keys_done_o");
    const u8& beta_valid = rtl_.output<u8, 1>("beta_valid_o");
    const u16& beta = rtl_.output<u16, 13>("beta_o");
    Output output;
    for (pulse("start_i"); busy != 0 && output.cycles < most_cycles; ++output.cycles) {
      rtl_.settle();
      if (keys_done != 0) output.keys_when_done += output.keys.size();
      if (key_valid != 0) output.keys.push_back(key);
      if (beta_valid != 0) output.beta.push_back(beta);
      rtl_.clock_edge();
    }
    return output;
  }

  void pulse(std::string_view pin) {
    rtl_.input<u8, 1>(pin) = 1;
    rtl_.settle();
    rtl_.clock_edge();
    rtl_.input<u8, 1>(pin) = 0;
  }

 private:
  RtlInstance rtl_;
};

constexpr std::string_view kPlugin = "mckeycutter-units/expander";

}  // namespace

TEST_CASE("Mckeycutter's expander cuts SHAKE256 for each set, and chains the seeds") {
  const u32 index = GENERATE(range(0U, 5U));
  const Set& set = kSets[index];
  Expander expander(index, kPlugin);
  std::string seed = shake256("expander", 32);
  expander.load(seed);
  for (u32 attempt = 0; attempt < 2; ++attempt) {
    const Expansion expected(set, seed);
    const Expander::Output output = expander.run();
    CHECK((output.keys == expected.keys));
    CHECK(output.beta == expected.beta);
    CHECK(output.keys_when_done == expected.keys.size());
    const u32 q = 1U << set.m;
    const u32 blocks = (set.n / 8 + 4 * q + 2 * set.t + 32 + 135) / 136;
    CHECK(output.cycles == 24 * blocks + (set.n + 31) / 32 + q + set.t + 8);
    seed = expected.next_seed;
  }
}

TEST_CASE("Mckeycutter's expander starts afresh after it is cleared") {
  Expander expander(0, kPlugin);
  const std::string seed = shake256("cleared", 32);
  expander.load(shake256("dropped", 32));
  expander.run(GENERATE(10U, 30U, 1000U));
  expander.pulse("clear_i");
  expander.load(seed);
  CHECK((expander.run().keys == Expansion(kSets[0], seed).keys));
}

TEST_CASE("the expander's bench catches a planted misalignment") {
  const std::string seed = shake256("planted", 32);
  for (const u32 set : {0U, 3U}) {
    Expander expander(set, "planted/mckeycutter_expander-alignment");
    expander.load(seed);
    CHECK((expander.run().keys == Expansion(kSets[set], seed).keys) == (set == 0));
  }
}

}  // namespace pqvp::test::mckeycutter
