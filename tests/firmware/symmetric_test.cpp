#include <numeric>
#include <string>

#include "tests/firmware/host_kem.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

extern "C" {
#include "firmware/crypto/symmetric/aes128.h"
#include "firmware/crypto/symmetric/ctr_drbg.h"
#include "firmware/crypto/symmetric/sha3.h"
}

namespace pqvp::test {
namespace {

std::string counting_bytes(std::size_t size) {
  std::string bytes(size, '\0');
  std::iota(raw(bytes), raw(bytes) + size, std::uint8_t{0});
  return bytes;
}

std::string hash(void (*start)(sponge*), const std::string& message, std::size_t size,
                 std::size_t piece = 1000) {
  sponge state{};
  start(&state);
  for (std::size_t i = 0; i < message.size(); i += piece) {
    sponge_absorb(&state, raw(message) + i, std::min(piece, message.size() - i));
  }
  sponge_finish(&state);
  std::string digest(size, '\0');
  for (std::size_t i = 0; i < size; i += piece) {
    sponge_squeeze(&state, raw(digest) + i, std::min(piece, size - i));
  }
  return digest;
}

// SHA-256 of the digests of 00, 00 01 and so on, for every length from 0 to 299.
std::string hash_every_length(void (*start)(sponge*), std::size_t size, std::size_t piece) {
  std::string digests;
  for (std::size_t length = 0; length < 300; ++length) {
    digests += hash(start, counting_bytes(length), size, piece);
  }
  return sha256(digests);
}

}  // namespace

// The expected values are from Python's hashlib.
TEST_CASE("SHAKE and SHA-3 are right at every length, in pieces of any size") {
  CHECK(to_hex(hash(shake256_start, "", 16)) == "46b9dd2b0ba88d13233b3feb743eeb24");
  const std::size_t piece = GENERATE(1, 7, 72, 136, 168, 1000);
  CHECK(hash_every_length(shake128_start, 300, piece) ==
        "d6be9caa4bb61fbb86d647043ef7edacb01ee3fbb7447af17b7050e0c2583289");
  CHECK(hash_every_length(shake256_start, 300, piece) ==
        "1d04a684af28816691830a269449fa4ed032a1138a1754ee566348e3c66cbafb");
  CHECK(hash_every_length(sha3_256_start, 32, piece) ==
        "1efe713a570f9b8c9c444bb6d3e5be64ae10ba8e1db761eff60612b5c08350e8");
  CHECK(hash_every_length(sha3_512_start, 64, piece) ==
        "a2bf2e4ab874546d2ebcd781fdd64babcfd1a21cd15b78f8b15231fc85c239dd");
}

TEST_CASE("AES-128 gives the example of FIPS 197") {
  aes128 cipher{};
  aes128_set_key(&cipher, raw(counting_bytes(16)));
  std::uint32_t block[] = {0x33221100, 0x77665544, 0xbbaa9988, 0xffeeddcc};
  aes128_encrypt(&cipher, block);
  CHECK(to_hex(std::string(reinterpret_cast<const char*>(block), sizeof block)) ==
        "69c4e0d86a7b0430d8cdb78070b4c55a");
}

TEST_CASE("AES-256 gives the example of FIPS 197") {
  aes256 cipher{};
  aes256_set_key(&cipher, raw(counting_bytes(32)));
  std::string block = from_hex("00112233445566778899aabbccddeeff");
  aes256_encrypt(&cipher, raw(block));
  CHECK(to_hex(block) == "8ea2b7ca516745bfeafc49904b496089");
}

TEST_CASE("CTR_DRBG gives the seeds of NIST's known-answer tests") {
  ctr_drbg generator{};
  const auto read = [&](std::size_t size) {
    std::string bytes(size, '\0');
    ctr_drbg_read(&generator, raw(bytes), size);
    return bytes;
  };
  ctr_drbg_seed(&generator, raw(counting_bytes(48)));
  const std::string first = read(48);
  CHECK(to_hex(first) ==
        "061550234d158c5ec95595fe04ef7a25767f2e24cc2bc479"
        "d09d86dc9abcfde7056a8c266f9ef97ed08541dbd2e1ffa1");
  CHECK(to_hex(read(48)) ==
        "d81c4d8d734fcbfbeade3d3f8a039faa2a2c9957e835ad55"
        "b22e75bf57bb556ac81adde6aeeb4a5a875c3bfcadfa958f");

  ctr_drbg_seed(&generator, raw(first));
  CHECK(to_hex(read(19)) == "7c9935a0b07694aa0c6d10e4db6b1add2fd81a");
}

}  // namespace pqvp::test
