#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "models/common/types.hpp"
#include "rtl-cosim/plugin/abi.hpp"

namespace pqvp {

// The widths in bits that a port may have.
struct Widths {
  unsigned least = 1;
  unsigned most = least;
};

// A port's storage, or a stand-in for an optional port that the RTL lacks.
class Signal {
 public:
  Signal(void* place, unsigned width, bool exists = true);

  bool exists() const { return exists_; }
  unsigned width() const { return width_; }
  // The lowest byte comes first.
  std::span<u8> bytes() const { return {static_cast<u8*>(place_), (width_ + 7) / 8}; }
  // For a port whose widths all have the storage of a T.
  template <class T>
  T& as() const {
    return *static_cast<T*>(place_);
  }

  // These two are for up to 64 bits. Bits that the port lacks are dropped.
  u64 get() const {
    if (width_ <= 8) return as<u8>();
    if (width_ <= 16) return as<u16>();
    return width_ <= 32 ? as<u32>() : as<u64>();
  }
  void set(u64 value) const {
    value &= mask_;
    if (width_ <= 8) {
      as<u8>() = static_cast<u8>(value);
    } else if (width_ <= 16) {
      as<u16>() = static_cast<u16>(value);
    } else if (width_ <= 32) {
      as<u32>() = static_cast<u32>(value);
    } else {
      as<u64>() = value;
    }
  }
  // The value of a port of up to 32 bits. For a wider one, a hash that shows whether it changes.
  u32 digest() const { return width_ <= 32 ? static_cast<u32>(get()) : hash(); }

 private:
  u32 hash() const;

  void* place_;
  unsigned width_;
  u64 mask_;
  bool exists_;
};

// Finds the ports of a Verilated block by pqvp's names for them.
class Ports {
 public:
  using Renames = std::map<std::string, std::string>;  // From pqvp's name to the RTL's.

  // `refuse` must throw.
  Ports(std::span<const plugin::Port> all, const Renames& renames,
        std::function<void(std::string_view reason)> refuse);

  // By the exact name, or what it is renamed to. Null if there is none.
  const plugin::Port* find(std::string_view name);
  // For a signal of a bus, named as in "psel_i". The port may have either case, and may lack the
  // suffix. Null if there is none in that direction.
  const plugin::Port* find_signal(std::string_view prefix, std::string_view name);

  // Each refuses a port that is missing or does not fit.
  Signal require(std::string_view name, plugin::Direction direction, Widths widths);
  Signal require_signal(std::string_view prefix, std::string_view name, Widths widths);
  // A signal that is absent reads as `if_absent`, and has the least width.
  Signal optional_signal(std::string_view prefix, std::string_view name, Widths widths,
                         u64 if_absent);

  // Storage that no port has.
  Signal stand_in(unsigned width, u64 value);

  // Refuses a rename that nothing has asked for, which is likely a misspelling.
  void require_all_renames_used() const;

 private:
  const plugin::Port* find_renamed(std::string_view wanted);
  Signal fit(const plugin::Port& port, plugin::Direction direction, Widths widths) const;

  std::span<const plugin::Port> all_;
  std::map<std::string, const plugin::Port*> renames_;
  std::set<std::string> used_renames_;
  std::function<void(std::string_view)> refuse_;
  std::deque<std::array<u64, 16>> stand_ins_;
};

// What APB's pprot and AXI's awprot and arprot say of every access that pqvp makes.
inline constexpr u8 kPrivilegedData = 1;

// What messages call the port with that prefix.
inline std::string port_name(std::string_view prefix, std::string_view if_empty) {
  if (prefix.ends_with('_')) prefix.remove_suffix(1);
  return std::string(prefix.empty() ? if_empty : prefix);
}

// The signals of one bus, which share a prefix.
struct PortGroup {
  bool has(std::string_view name) const { return ports.find_signal(prefix, name) != nullptr; }
  Signal require(std::string_view name, Widths widths = {}) const {
    return ports.require_signal(prefix, name, widths);
  }
  Signal optional(std::string_view name, Widths widths = {}, u64 if_absent = 0) const {
    return ports.optional_signal(prefix, name, widths, if_absent);
  }
  u8& wire(std::string_view name) const { return require(name).as<u8>(); }
  u8& optional_wire(std::string_view name, bool if_absent = false) const {
    return optional(name, {}, if_absent ? 1 : 0).as<u8>();
  }
  // For the data of a DMA port: 32 bits, or a larger power of two.
  Signal require_data(std::string_view name) const;

  Ports& ports;
  std::string prefix;
};

}  // namespace pqvp
