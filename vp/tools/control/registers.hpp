#pragma once

#include <optional>
#include <string>

#include "vp/platform/platform.hpp"

namespace pqvp::control {

// The registers by gdb's numbers, as little-endian bytes.
class Registers {
 public:
  static constexpr u32 kPc = 32;  // The last of those that go in one packet.

  explicit Registers(Platform& platform)
      : hart_(platform.core().hart()), vector_unit_(platform.blocks().vector_unit()) {}

  // The target description.
  std::string describe() const;
  std::optional<u32> find(std::string_view name) const;
  std::vector<std::string> names() const;
  std::optional<std::string> read(u32 number) const;
  bool write(u32 number, std::string_view bytes);

 private:
  std::optional<u32> read_csr(u32 csr) const;
  bool write_csr(u32 csr, u32 value);
  std::size_t vector_words() const;

  core::Hart& hart_;
  Block* vector_unit_;
};

}  // namespace pqvp::control
