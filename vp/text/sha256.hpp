#pragma once

#include <fmt/ranges.h>
#include <nettle/sha2.h>
#include <nettle/version.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace pqvp {

inline std::string sha256_in_hex(std::string_view bytes) {
  sha256_ctx context{};
  std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
  sha256_init(&context);
  sha256_update(&context, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
#if NETTLE_VERSION_MAJOR >= 4
  sha256_digest(&context, digest.data());
#else
  sha256_digest(&context, digest.size(), digest.data());
#endif
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace pqvp
