// The Goppa polynomial's units, on their pins. Each run's time is compared with a formula that has
// no data in it.
#include <bit>

#include "models/verification/dice.hpp"
#include "tests/rtl-cosim/mckeycutter/goppa_bench.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test::mckeycutter {
namespace {

// Each counts from the cycle after the unit's last input.
u32 powers_cycles(const Set& set) {
  const u32 halves = (set.t + 63) / 64;
  return (set.t - 1) * (9 * halves * halves + 1 + (set.t + 15) / 16) + set.t * set.t;
}

u32 elimination_cycles(const Set& set) {
  u32 cycles = 2;
  for (u32 pivot = 0; pivot < set.t; ++pivot) {
    cycles += set.t + set.m + (set.t / 32 - pivot / 32 + 1) * (set.t + 2);
  }
  return cycles;
}

u32 fft_cycles(const Set& set) {
  const u32 levels = std::bit_width(set.t);
  return 3 + levels * ((1U << levels) / 32 + 2 + (1U << set.m) / 64) + levels * (levels - 1) / 2;
}

u32 goppa_cycles(const Set& set) {
  return powers_cycles(set) + elimination_cycles(set) + fft_cycles(set);
}

Polynomial random_element(const Set& set, u32 seed) {
  Dice dice(seed);
  Polynomial result(set.t);
  for (u32& coefficient : result) coefficient = dice.below(1U << set.m);
  return result;
}

void check_values(GoppaUnit& bench, const Set& set, const Polynomial& g) {
  const std::vector<u32> values = bench.values();
  u32 point = 0;
  while (point < values.size() && values[point] == evaluate(set, g, point)) ++point;
  CHECK(point == 1U << set.m);
}

void check_powers(PowersBench& bench, u32 number, const Polynomial& beta, u32 gap = 0) {
  const Set& set = kSets[number];
  bench.clear(number);
  bench.start(beta, gap);
  REQUIRE(bench.run_to_last_element() == powers_cycles(set));
  Polynomial power = monomial(set, 0);
  for (const Polynomial& column : bench.columns) {
    REQUIRE(column == power);
    power = product(set, power, beta);
  }
}

void check_fft(FftBench& bench, u32 number, const Polynomial& g) {
  bench.clear(number);
  bench.start(g);
  REQUIRE(bench.finish() == fft_cycles(kSets[number]));
  check_values(bench, kSets[number], g);
}

bool is_singular(GoppaBench& bench, u32 number, const Polynomial& beta) {
  bench.clear(number);
  bench.start(beta);
  REQUIRE(bench.finish() == goppa_cycles(kSets[number]));
  return bench.singular();
}

void check_goppa(GoppaBench& bench, u32 number, const Polynomial& beta) {
  const Set& set = kSets[number];
  REQUIRE_FALSE(is_singular(bench, number, beta));
  const Polynomial g = bench.coefficients();
  CHECK(evaluate(set, g, beta) == Polynomial(set.t));
  check_values(bench, set, g);
}

// One bench goes through them all, so that larger sets leave their data behind for smaller ones.
constexpr std::array<u32, 5> kSetNumbers{2, 3, 1, 0, 4};

TEST_CASE("Mckeycutter's powers of beta equal schoolbook products") {
  PowersBench bench;
  for (const u32 number : kSetNumbers) {
    CAPTURE(number);
    check_powers(bench, number, random_element(kSets[number], number), number % 3);
  }
  check_powers(bench, 0, Polynomial(64, 0xfff));
  check_powers(bench, 0, Polynomial(64));
}

TEST_CASE("Mckeycutter's powers start afresh after a clear in any cycle of a product") {
  PowersBench bench;
  for (u32 cycles = 126; cycles < 176; ++cycles) {
    CAPTURE(cycles);
    bench.clear(2);
    bench.start(random_element(kSets[2], cycles));
    bench.run(cycles);
    check_powers(bench, 0, monomial(kSets[0], 63, cycles));
  }
}

TEST_CASE("Mckeycutter's FFT equals Horner's rule at every point") {
  FftBench bench;
  for (const u32 number : kSetNumbers) {
    CAPTURE(number);
    const Set& set = kSets[number];
    check_fft(bench, number, random_element(set, number));
    check_fft(bench, number, Polynomial(set.t));
    check_fft(bench, number, Polynomial(set.t, (1U << set.m) - 1));
  }
}

TEST_CASE("Mckeycutter's FFT starts afresh after a clear in any step") {
  FftBench bench;
  const u32 end = fft_cycles(kSets[2]);
  for (const u32 cycles : {0U, 1U, 5U, 9U, 10U, 13U, 40U, 109U, 500U, end - 2, end - 1}) {
    CAPTURE(cycles);
    bench.clear(2);
    bench.start(random_element(kSets[2], cycles));
    bench.run(cycles);
    check_fft(bench, 0, random_element(kSets[0], cycles));
  }
}

TEST_CASE("Mckeycutter's Goppa polynomial has beta as a root") {
  GoppaBench bench;
  for (const u32 number : kSetNumbers) {
    CAPTURE(number);
    check_goppa(bench, number, random_element(kSets[number], number));
  }
}

TEST_CASE("Mckeycutter's Goppa unit answers on both ports at once, even for unchanged indices") {
  GoppaBench bench;
  const Set& set = kSets[0];
  for (const u32 seed : {1U, 2U}) {
    bench.look_up(5, 1234);
    REQUIRE_FALSE(is_singular(bench, 0, random_element(set, seed)));
    const auto first = bench.look_up(5, 1234);
    const Polynomial g = bench.coefficients();
    CHECK(first == std::pair{g[5], evaluate(set, g, 1234)});
    Dice dice(seed);
    for (u32 i = 0; i < 200; ++i) {
      const u8 index = dice.pick<u8>({0, 5, 63});
      const u16 point = dice.pick<u16>({0, 1234, 4095});
      REQUIRE(bench.look_up(index, point) == std::pair{g[index], evaluate(set, g, point)});
    }
  }
}

TEST_CASE("Mckeycutter's elimination passes over zero pivot candidates") {
  GoppaBench bench;
  for (const u32 number : kSetNumbers) {
    CAPTURE(number);
    // Column 1 then has its pivot in the last row.
    const Set& set = kSets[number];
    check_goppa(bench, number, monomial(set, set.t - 1, 5));
  }
}

TEST_CASE("Mckeycutter flags a beta in the base field or a subfield") {
  GoppaBench bench;
  for (const u32 number : kSetNumbers) {
    CAPTURE(number);
    const Set& set = kSets[number];
    const Polynomial in_subfield =
        trace(set, random_element(set, number), set.t == 119 ? 17 : set.t / 2);
    REQUIRE(in_subfield != monomial(set, 0, in_subfield[0]));
    CHECK(is_singular(bench, number, in_subfield));
    CHECK(is_singular(bench, number, monomial(set, 0, 77 * number)));
  }
  check_goppa(bench, 0, random_element(kSets[0], 1));
}

TEST_CASE("Mckeycutter's Goppa unit starts afresh after a clear in any step") {
  GoppaBench bench;
  const Set& set = kSets[0];
  const Polynomial beta = random_element(set, 7);
  bench.clear(0);
  bench.start(Polynomial(10, 3));
  check_goppa(bench, 0, beta);

  // Around the start of the elimination, its first pivot's steps, and the start of the FFT.
  const u32 start = powers_cycles(set);
  const u32 end = start + elimination_cycles(set);
  for (const u32 cycles : {start - 1, start + 1, start + 64, start + 70, start + 76, start + 77,
                           start + 100, end - 2, end - 1, end + 200}) {
    CAPTURE(cycles);
    bench.clear(0);
    bench.start(monomial(set, 0, 9));
    bench.run(cycles);
    check_goppa(bench, 0, beta);
  }
}

}  // namespace
}  // namespace pqvp::test::mckeycutter
