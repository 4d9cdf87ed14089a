#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/common/settings.hpp"

namespace pqvp {

class Block;
class Covergroup;
struct Sequence;
namespace leaks {
class BlockRules;
struct Context;
}  // namespace leaks

// A line of the memory map.
struct AddressWindow {
  AddressRange range;
  std::string what;
  bool is_memory = false;  // ELF segments may lie in it.
};

// How far the model's cycles may be from the RTL's: a share of the RTL's, plus a constant.
struct CycleTolerance {
  u64 percent = 0;
  u64 cycles = 0;

  bool allows(u64 rtl, u64 model) const {
    return (rtl > model ? rtl - model : model - rtl) <= rtl * percent / 100 + cycles;
  }
};

// The instructions whose bits under `mask` are `match`.
struct Opcode {
  bool covers(u32 instruction) const { return (instruction & mask) == match; }
  bool overlaps(const Opcode& other) const {
    return ((match ^ other.match) & mask & other.mask) == 0;
  }

  u32 match = 0;
  u32 mask = 0x7f;
};

// What is known about a block without building it. Any function but `make_model` may be empty.
struct BlockType {
  std::string name;
  std::string summary;
  std::vector<SettingSpec> settings;
  // The assembly text of an instruction, if it is one of this block's.
  std::function<std::optional<std::string>(u32 instruction)> disassemble;
  std::function<std::unique_ptr<Block>(const Settings&)> make_model;
  // All the addresses that go to its memory target, and those among them that are of use.
  AddressRange addresses;
  std::function<std::vector<AddressWindow>(const Settings&)> windows;
  u32 interrupt_source = 0;  // At the PLIC, if it has an interrupt.
  // The operands that an instruction reads, if it is one of this block's.
  std::function<std::optional<u8>(u32 instruction)> operands_read;
  // How secrets pass through it. Without rules, a result is secret if any operand is.
  std::function<std::unique_ptr<leaks::BlockRules>(const leaks::Context&)> make_leak_rules;
  // For a job in its own time. The cycles of an instruction or an access must be equal.
  CycleTolerance job_tolerance;
  // Whether the instructions that `disassemble` knows never load or store, so that they cannot get
  // round the PMP.
  bool leaves_memory_alone = false;
  std::vector<Opcode> opcodes;  // No two blocks of a platform may share one.
  // The bits of a register that depend on timing, which lockstep takes from a user's RTL.
  std::function<u32(u32 offset)> unchecked_bits;
  // Whether a platform file declares it. Then it may lack `make_model`.
  bool is_users = false;
  // Writes one episode for `pqvp verify`, and how many steps a run has by default.
  std::function<void(Sequence&)> stimulus;
  u64 stimulus_steps = 100'000;
  // Declares what lockstep and `pqvp verify` should exercise.
  std::function<void(Covergroup&, const Settings&)> coverage;
  // What an access to one of its offsets means, for a report. It may be empty.
  std::function<std::string(bool is_store, u32 offset, u32 value)> describe_access;
  // For a store that starts a job which RTL may lack, a value that the model refuses. In lockstep,
  // the model gets that instead if the RTL starts no job.
  std::function<std::optional<u32>(u32 offset, u32 value)> refused_like;

  bool has_opcode_of(u32 instruction) const;

  // The default settings, with these changes. Throws InputError for one that it does not take.
  Settings settings_with(const Settings& changes) const;
};

// Every block that a platform can have beside the core.
const std::vector<BlockType>& block_types();
const BlockType* find_block_type(std::string_view name);
// These two throw InputError for an unknown name.
const BlockType& block_type_named(std::string_view name);
std::unique_ptr<Block> make_model(std::string_view name, const Settings& changes = {});

// Makes a user's coprocessor known to the two functions below, for the rest of the process.
void register_coprocessor(std::shared_ptr<const BlockType> type);
// The type that an instruction belongs to, on this platform or not. Null if there is none.
const BlockType* owner_of(u32 instruction);
// All three if no block says, since someone's own RTL may read them.
u8 operands_read_by(u32 instruction);

}  // namespace pqvp
