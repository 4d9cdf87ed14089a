#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/common/data_cache.hpp"
#include "models/common/mapped.hpp"
#include "models/common/offload.hpp"
#include "models/common/ram_port.hpp"
#include "models/common/settings.hpp"
#include "models/common/worker.hpp"

namespace pqvp {

struct Counter {
  std::string_view name;  // Lives as long as the program.
  u64 value = 0;
};
using Counters = std::vector<Counter>;

// What fills a slot: a model, its RTL, or both in lockstep. The platform cannot tell which.
class Block {
 public:
  virtual ~Block() = default;

  // The block's end of the offload link, if it has one.
  virtual OffloadTarget* offload_target() { return nullptr; }
  // Its end of the memory link, if it stands in front of RAM. Flushing is part of that link.
  virtual DataCache* data_cache() { return nullptr; }
  // Its end of the memory link, if it has addresses of its own.
  virtual MappedTarget* mapped_target() { return nullptr; }
  // Gives its own memory port, if it has one, the RAM. Called once, before anything runs.
  virtual void attach_ram(RamPort& /*ram*/) {}
  // Its own time, if it works while the core runs.
  virtual Worker* worker() { return nullptr; }

  // Sidebands. None of them takes simulated time.
  virtual bool interrupt() const { return false; }
  virtual bool busy() const { return false; }
  // The architectural state, in the order that the block's manual page gives. Only while not busy,
  // and after finish() if the run is to go on.
  virtual std::vector<u32> save_state() const = 0;
  virtual void load_state(std::span<const u32> state) = 0;
  // If instructions leave their results in the state, a name for each word. Lockstep then compares
  // the state after each of them.
  virtual std::vector<std::string> result_names() const { return {}; }

  // Totals since reset, with the same names in the same order at every call and for every filling.
  virtual Counters counters() const = 0;
  // How many transactions lockstep has compared.
  virtual u64 compared() const { return 0; }
  // The run ended normally: the last chance to throw a Mismatch.
  virtual void finish() {}

  // Why it rejected the last instruction or access that it did reject, if it can tell.
  virtual std::string rejection_reason() const { return ""; }
  void warn(const std::string& message) const {
    if (on_warning) on_warning(message);
  }
  std::function<void(const std::string&)> on_warning;
};

// A line of the memory map.
struct AddressWindow {
  AddressRange range;
  std::string what;
  bool is_memory = false;  // ELF segments may lie in it.
};

// What is known about a block without building it.
struct BlockType {
  std::string name;
  std::string summary;
  std::vector<SettingSpec> settings;
  // The assembly text of an instruction, if it is one of this block's. May be empty.
  std::function<std::optional<std::string>(u32 instruction)> disassemble;
  std::function<std::unique_ptr<Block>(const Settings&)> make_model;
  // All the addresses that go to its mapped target, and those among them that are of use.
  AddressRange addresses;
  std::function<std::vector<AddressWindow>(const Settings&)> windows;
  u32 interrupt_source = 0;  // At the PLIC, if it has a worker.
  // The operands that an instruction reads, if it is one of this block's. May be empty.
  std::function<std::optional<u8>(u32 instruction)> operands_read;
};

// Every block that a platform can have beside the core.
const std::vector<BlockType>& block_types();
const BlockType* find_block_type(std::string_view name);
// All three if no block knows the instruction, since someone's own RTL may.
u8 operands_read_by(u32 instruction);

}  // namespace pqvp
