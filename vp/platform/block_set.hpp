#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/core/core.hpp"
#include "models/core/verification/hart_coverage.hpp"
#include "rtl-cosim/harness/options.hpp"
#include "rtl-cosim/lockstep/block_switch.hpp"
#include "vp/config/implementations.hpp"
#include "vp/files/run_files.hpp"
#include "vp/host/console.hpp"
#include "vp/platform/memories.hpp"
#include "vp/platform/regions.hpp"

namespace pqvp {

namespace hart {
class RtlCore;
}

struct BlockInstance {
  std::string name;
  const BlockType* type = nullptr;
  Implementation implementation = Implementation::Model;
  std::shared_ptr<Block> block;
  BlockSwitch* block_switch = nullptr;          // The same object as `block`, under --rtl-from.
  std::optional<std::vector<u32>> reset_state;  // Empty if a reset keeps its state.
};

// What one block, the core included, has counted.
struct BlockReport {
  std::string name;
  Implementation implementation = Implementation::Model;
  u64 compared = 0;
  const Coverage* coverage = nullptr;  // In lockstep.
  std::function<void(CounterList&)> list_counters;

  Counters counters() const { return counters_from(*this); }
};

// The platform's blocks and its core, each in the implementation that the options ask for, and
// switched between model and RTL as regions come and go.
class BlockSet {
 public:
  // Throws InputError.
  BlockSet(const PlatformConfig& config, const Options& options, core::Core& core, RunFiles& files);
  BlockSet(const BlockSet&) = delete;
  BlockSet& operator=(const BlockSet&) = delete;
  ~BlockSet();

  const std::vector<BlockInstance>& all() const { return blocks_; }
  // These three return null if the platform lacks the block.
  Block* find(std::string_view name) const;
  const BlockInstance* cache() const;
  Block* vector_unit() const;
  std::vector<BlockReport> reports() const;
  // What the user should know about a run that has ended.
  std::vector<std::string> remarks(const Regions& regions) const;

  bool has_rtl_core() const { return rtl_core_ != nullptr; }
  bool missed_rtl_region() const { return rtl_region_ && !rtl_region_->has_begun(); }

  // These four may throw Mismatch.
  void start();
  // Returns whether the blocks have switched between model and RTL.
  bool follow(const Regions& regions);
  void finish();
  // Resets the blocks, and takes the core out of RTL until start() is called again.
  void reset();

  // Leaves each wave file ready to be published, however the run has ended.
  void close_waves(Console& console);
  // Without RVFI, nothing counts the instructions of a core in RTL.
  bool counts_instructions() const;

 private:
  struct Waves {
    std::string block;
    OutputFile& output;
    WaveFile file;
    bool has_begun = false;
  };

  void add_block(const Section& section, const Settings& settings, Implementation implementation,
                 const std::filesystem::path& plugin, const CosimOptions& cosim);
  CosimOptions prepare_rtl(const Section& section, const std::filesystem::path& plugin,
                           const Choices& choices, RunFiles& files);
  void prepare_lockstep(const Section& section, CosimOptions& cosim);
  void use_rtl(bool wanted);
  void list_counters_of_core(CounterList& list) const;

  const Options& options_;
  core::Core& core_;
  std::vector<CountedMemory> counted_memories_;
  WaveWindow wave_window_;
  std::deque<Waves> waves_;
  std::map<std::string, Covergroup> covergroups_;
  std::optional<core::HartCoverage> core_coverage_;
  std::optional<RegionWatch> rtl_region_;
  std::optional<RegionWatch> wave_region_;
  std::vector<BlockInstance> blocks_;
  Implementation core_implementation_ = Implementation::Model;
  std::unique_ptr<hart::RtlCore> rtl_core_;
  bool has_rtl_ = false;
  bool core_is_in_rtl_ = false;
};

}  // namespace pqvp
