#pragma once

#include <cstdint>

// The whole interface between pqvp and a plug-in. Only plain data and functions cross it, so the
// two may come from different compilers and Verilator versions.
namespace pqvp::plugin {

// Goes up with every change to this file that a built plug-in would notice.
inline constexpr std::uint32_t kAbiVersion = 2;

// A plug-in exports one C function of this name, of type EntryPoint.
inline constexpr char kEntryPoint[] = "pqvp_rtl_plugin";

// It may export a second one, of type PlusargsHook.
inline constexpr char kPlusargsHook[] = "pqvp_rtl_plusargs";

// And a third, of type ParametersHook.
inline constexpr char kParametersHook[] = "pqvp_rtl_parameters";

// And a fourth, of type PinsHook.
inline constexpr char kPinsHook[] = "pqvp_rtl_evaluate_pins";

// Waves count in ticks of 100 ps, so that a viewer's nanoseconds are cycles.
inline constexpr std::uint64_t kTicksPerCycle = 10;

enum class Direction : std::uint32_t { Input, Output };

struct Port {
  const char* name;
  Direction direction;
  std::uint32_t width;
  // The smallest unsigned integer of 8, 16, 32 or 64 bits that fits; beyond that, 32-bit words.
  void* value;
};

// A register of the architectural state, for access between clock edges.
struct StateRegister {
  void* value;
  std::uint32_t words;
};

struct Instance {
  const char* block;
  const Port* ports;
  std::uint32_t port_count;
  const StateRegister* state;
  std::uint32_t state_count;
};

struct Api {
  std::uint32_t abi_version;  // First in every version.
  // Returns null on failure, and sets `error`.
  Instance* (*create)(const char** error);
  void (*destroy)(Instance*);
  // Propagates changes of inputs and state. Returns null, or why the RTL stopped.
  const char* (*evaluate)(Instance*);
  void (*enable_assertions)(Instance*, bool);
  // One FST file for each instance, with rising times. These return null, or why they failed.
  const char* (*open_waves)(Instance*, const char* path);
  const char* (*record_waves)(Instance*, std::uint64_t time);
  const char* (*close_waves)(Instance*);
};

using EntryPoint = const Api*();
// Sets the words that $value$plusargs finds in the instances created from now on.
using PlusargsHook = void(const char* const* words, std::uint32_t count);
// Returns a line NAME=VALUE for each parameter that Verilator was given.
using ParametersHook = const char*();
// A faster Api::evaluate, for when that has been called since the state was last written.
using PinsHook = const char*(Instance*);

}  // namespace pqvp::plugin
