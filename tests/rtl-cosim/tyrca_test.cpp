// Each implementation of TYRCA against docs/reference/blocks/tyrca.md, through the offload link.
#include <numeric>

#include "tests/rtl-cosim/tyrca_bench.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace pqvp::test {
namespace {

#define EVERY_IMPLEMENTATION \
  GENERATE(Implementation::Model, Implementation::Rtl, Implementation::Lockstep)

std::array<u32, 4> product_bit_by_bit(u64 a, u64 b) {
  std::array<u32, 4> product{};
  for (unsigned i = 0; i < 64; ++i) {
    for (unsigned j = 0; j < 64; ++j) {
      product[(i + j) / 32] ^= static_cast<u32>(a >> i & b >> j & 1) << (i + j) % 32;
    }
  }
  return product;
}

// Horner's rule, reducing at every step, so that it is independent of the unit's method.
u32 field_product(u32 a, u32 b, u32 polynomial) {
  u32 product = 0;
  for (int i = 7; i >= 0; --i) {
    product <<= 1;
    if (product & 0x100) product ^= polynomial;
    if (a >> i & 1) product ^= b;
  }
  return product;
}

u32 reduce(TyrcaBench& bench, u32 x, u32 polynomial) {
  for (const u32 step : {TYRCA_GF_REDUCE_HIGH, TYRCA_GF_REDUCE_MIDDLE, TYRCA_GF_REDUCE_LOW}) {
    x = bench.gf(step, x, polynomial);
  }
  return x;
}

// The first 32 bytes of a FIPS 202 sponge, in hexadecimal.
std::string sponge(TyrcaBench& bench, std::string message, std::size_t rate, char suffix) {
  message += suffix;
  message.resize((message.size() + rate - 1) / rate * rate);
  message.back() = static_cast<char>(message.back() | 0x80);

  for (u32 word = 0; word < kKeccakWords; ++word) bench.keccak(TYRCA_KECCAK_WRITE, word, 0);
  for (std::size_t i = 0; i < message.size(); ++i) {
    const auto word = static_cast<u32>(i % rate / 4);
    const u32 byte = u32{static_cast<u8>(message[i])} << 8 * (i % 4);
    bench.keccak(TYRCA_KECCAK_WRITE, word, bench.keccak(TYRCA_KECCAK_READ, word) ^ byte);
    if ((i + 1) % rate == 0) bench.keccak(TYRCA_KECCAK_PERMUTE);
  }
  std::string digest;
  for (u32 i = 0; i < 32; ++i) {
    digest += static_cast<char>(bench.keccak(TYRCA_KECCAK_READ, i / 4) >> 8 * (i % 4));
  }
  return to_hex(digest);
}

TEST_CASE("TYRCA's R-Unit gives the 128-bit carry-less product") {
  TyrcaBench bench(EVERY_IMPLEMENTATION);
  Dice random(1);
  std::vector<u64> values = {0, 1, ~u64{0}, u64{1} << 63, 0xffffffff, u64{1} << 32};
  while (values.size() < 24) {
    const u64 high = random.word();
    values.push_back(high << 32 | random.word());
  }
  for (const u64 a : values) {
    for (const u64 b : values) {
      CAPTURE(a, b);
      REQUIRE(bench.ring_product(a, b) == product_bit_by_bit(a, b));
    }
  }
}

TEST_CASE("TYRCA's RS-decoder multiplies every pair in GF(256)") {
  TyrcaBench bench(EVERY_IMPLEMENTATION);
  constexpr u32 kHqcPolynomial = 0x11d;
  for (u32 a = 0; a < 256; ++a) {
    std::vector<u32> actual;
    std::vector<u32> expected;
    for (u32 b = 0; b < 256; ++b) {
      u32 wide = b & 0x80 ? a << 7 : 0;
      for (u32 i = 0; i < 4; ++i) wide ^= bench.gf(TYRCA_GF_CLMUL0 + i, a, b) << 2 * i;
      actual.push_back(reduce(bench, wide, kHqcPolynomial));
      expected.push_back(field_product(a, b, kHqcPolynomial));
    }
    CAPTURE(a);
    REQUIRE(actual == expected);
  }
}

TEST_CASE("TYRCA's RS-decoder reduces by any polynomial and ignores the upper bits") {
  TyrcaBench bench(EVERY_IMPLEMENTATION);
  Dice random(2);
  for (int i = 0; i < 2000; ++i) {
    const u32 x = random.word();
    const u32 p = random.word();
    CAPTURE(x, p);
    // z^8 is p[7:0] modulo z^8 + p[7:0].
    const u32 tail = bits(p, 7, 0);
    const u32 expected = field_product(bits(x, 15, 8), tail, 0x100 | tail) ^ bits(x, 7, 0);
    REQUIRE(reduce(bench, x, p) == expected);
    REQUIRE(bench.gf(TYRCA_GF_REDUCE_HIGH, x, p) >> 13 == 0);
    REQUIRE(bits(bench.gf(TYRCA_GF_REDUCE_MIDDLE, x, p), 31, 10) == bits(x, 15, 13) << 3);
    REQUIRE(bits(bench.gf(TYRCA_GF_REDUCE_LOW, x, p), 31, 8) == bits(x, 15, 10) << 2);
  }
}

TEST_CASE("TYRCA's Keccak unit gives NIST's example digests") {
  TyrcaBench bench(EVERY_IMPLEMENTATION);
  constexpr char kSha3 = 0x06;
  constexpr char kShake = 0x1f;
  const std::string two_blocks(200, '\xa3');
  CHECK(sponge(bench, "", 136, kSha3) ==
        "a7ffc6f8bf1ed76651c14756a061d662f580ff4de43b49fa82d80a4b80f8434a");
  CHECK(sponge(bench, two_blocks, 136, kSha3) ==
        "79f38adec5c20307a98ef76e8324afbfd46cfd81b22e3973c65fa1bd9de31787");
  CHECK(sponge(bench, two_blocks, 168, kShake) ==
        "131ab8d2b594946b9c81333f9bb6e0ce75c3b93104fa3469d3917457385da037");
}

TEST_CASE("TYRCA accepts just the documented encodings, in the documented cycles") {
  TyrcaBench bench(EVERY_IMPLEMENTATION);
  constexpr std::array<u32, 8> kOperationsOfUnit = {4, 7, 3, 8};
  for (u32 unit = 0; unit < 8; ++unit) {
    for (u32 operation = 0; operation < 128; ++operation) {
      CAPTURE(unit, operation);
      const OffloadResponse response = bench.offload(unit, operation);
      if (operation >= kOperationsOfUnit[unit]) {
        REQUIRE(response == OffloadResponse{});
        continue;
      }
      const bool keccak = unit == TYRCA_UNIT_KECCAK;
      REQUIRE(response.accepted);
      const bool silent = keccak ? operation <= 1 : unit == 3 && operation >= 1 && operation <= 3;
      REQUIRE(response.writes_rd == !silent);
      REQUIRE(response.cycles == (keccak && operation == TYRCA_KECCAK_PERMUTE ? 25 : 1));
    }
  }
  for (u32 opcode = 0; opcode < 128; ++opcode) {
    REQUIRE(bench.offload({.instruction = opcode}).accepted == (opcode == TYRCA_OPCODE));
  }
  bench.block().finish();
}

TEST_CASE("TYRCA rejects a Keccak index above 49 and changes nothing") {
  TyrcaBench bench(EVERY_IMPLEMENTATION);
  for (const u32 index : {50U, 63U, 64U, 0x100U, 0x80000000U, ~0U}) {
    CAPTURE(index);
    CHECK(bench.offload(TYRCA_UNIT_KECCAK, TYRCA_KECCAK_WRITE, index, 1) == OffloadResponse{});
    CHECK(bench.offload(TYRCA_UNIT_KECCAK, TYRCA_KECCAK_READ, index) == OffloadResponse{});
  }
  CHECK(bench.block().save_state() == std::vector<u32>(4 + kKeccakWords));
}

TEST_CASE("TYRCA saves T, U, A, B and then the Keccak words") {
  TyrcaBench bench(EVERY_IMPLEMENTATION);
  bench.ring(TYRCA_RING_LOW, 0x80000001, 0x4);  // 0x2'00000004
  bench.ring(TYRCA_RING_HIGH, 0x10, 0x3);       // 0x0'00000030
  std::vector<u32> expected = {0x36, 0x32, 0x10, 0x3};
  for (u32 word = 0; word < kKeccakWords; ++word) {
    bench.keccak(TYRCA_KECCAK_WRITE, word, 1000 + word);
    expected.push_back(1000 + word);
  }
  CHECK(bench.block().save_state() == expected);
}

TEST_CASE("TYRCA reads and writes each hidden word, and leaves the others alone") {
  TyrcaBench bench(EVERY_IMPLEMENTATION);
  std::vector<u32> expected(4 + kKeccakWords);
  std::iota(expected.begin(), expected.end(), 0xc000'0001);
  bench.block().load_state(expected);
  for (u32 word = 0; word < 4; ++word) {
    CHECK(bench.state(TYRCA_STATE_READ_T + word, 1, 2) == expected[word]);
  }
  bench.state(TYRCA_STATE_WRITE_TU, expected[0] = 0x1111, expected[1] = 0x2222);
  CHECK(bench.block().save_state() == expected);
  bench.state(TYRCA_STATE_WRITE_AB, expected[2] = 0x3333, expected[3] = 0x4444);
  CHECK(bench.block().save_state() == expected);
}

TEST_CASE("TYRCA counts as used for any one bit of its state, until it is wiped") {
  TyrcaBench bench(EVERY_IMPLEMENTATION);
  const std::vector<u32> zeros(4 + kKeccakWords);
  CHECK(bench.state(TYRCA_STATE_USED) == 0);
  for (u32 bit = 0; bit < 32 * zeros.size(); ++bit) {
    CAPTURE(bit);
    std::vector<u32> state = zeros;
    state[bit / 32] = 1U << bit % 32;
    bench.block().load_state(state);
    REQUIRE(bench.state(TYRCA_STATE_USED) == 1);
    bench.state(TYRCA_STATE_WIPE, ~0U, ~0U);
    REQUIRE(bench.block().save_state() == zeros);
    REQUIRE(bench.state(TYRCA_STATE_USED) == 0);
  }
}

TEST_CASE("TYRCA's state moves between any two implementations in the middle of a product") {
  TyrcaBench from(EVERY_IMPLEMENTATION);
  TyrcaBench to(EVERY_IMPLEMENTATION);
  const Sequence episode = episode_of("tyrca", {}, 3);
  for (const Step& step : episode.steps) from.offload(std::get<OffloadRequest>(step));
  from.ring(TYRCA_RING_LOW, 0x89abcdef, 0x76543210);
  from.ring(TYRCA_RING_HIGH, 0x01234567, 0xfedcba98);

  to.block().load_state(from.block().save_state());

  const auto product = product_bit_by_bit(0x0123456789abcdef, 0xfedcba9876543210);
  for (TyrcaBench* bench : {&from, &to}) {
    CHECK(bench->ring(TYRCA_RING_MIDDLE, 0x89abcdef, 0x76543210) == product[1]);
    CHECK(bench->ring(TYRCA_RING_FINISH) == product[2]);
    bench->keccak(TYRCA_KECCAK_PERMUTE);
    bench->block().finish();
  }
  CHECK(to.block().save_state() == from.block().save_state());
}

}  // namespace
}  // namespace pqvp::test
