#pragma once

#include <map>
#include <optional>
#include <string>

#include "vp/platform/platform.hpp"
#include "vp/tools/control/state_register.hpp"

namespace pqvp::control {

// The registers by gdb's numbers, as little-endian bytes.
class Registers {
 public:
  static constexpr u32 kPc = 32;  // The last of those that go in one packet.

  explicit Registers(Platform& platform);

  // The target description.
  std::string describe() const;
  // By gdb's name without its $, or as BLOCK.FIELD for a whole field of a block's state.
  std::optional<u32> find(std::string_view name) const;
  std::vector<std::string> names() const;
  std::optional<std::string> read(u32 number) const;
  // Returns why it has failed, or nothing.
  std::string write(u32 number, std::string_view bytes);

 private:
  const std::map<std::string, u32>& numbers() const;
  std::vector<std::string> record_names() const;
  std::string describe_records(bool slices) const;
  std::optional<u32> read_csr(u32 csr) const;
  void write_csr(u32 csr, u32 value);
  std::size_t vector_words() const;

  core::Hart& hart_;
  Block* vector_unit_;
  // The records that gdb sees, and then the single fields.
  std::vector<StateRegister> block_state_;
  std::size_t records_;
  mutable std::map<std::string, u32> numbers_;  // Filled on first use.
};

}  // namespace pqvp::control
