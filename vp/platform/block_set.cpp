#include "vp/platform/block_set.hpp"

#include <fmt/format.h>

#include "models/common/errors.hpp"
#include "rtl-cosim/hart/rtl_core.hpp"
#include "vp/config/memory_map.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

// A model that refuses its settings knows them only by the name of its type.
std::unique_ptr<Block> make_model_of(const Section& section, const Settings& settings) {
  try {
    return make_block(*section.block, settings, Implementation::Model, {});
  } catch (const InputError& error) {
    throw InputError(replaced(error.what(), section.block->name + ".", section.name + "."));
  }
}

}  // namespace

BlockSet::BlockSet(const PlatformConfig& config, const Options& options, core::Core& core,
                   RunFiles& files)
    : options_(options),
      core_(core),
      counted_memories_(counted_memories(config)),
      wave_window_{&core.hart().state().totals.cycles, options.wave_cycles.first,
                   options.wave_cycles.second, !options.wave_region} {
  if (options.rtl_from) rtl_region_.emplace(*options.rtl_from);
  if (options.wave_region) wave_region_.emplace(*options.wave_region);

  const Choices choices = choose_implementations(config, options);
  for (const auto& [name, choice] : choices) {
    const Section& section = config.section(name);
    const bool is_rtl = choice.implementation != Implementation::Model;
    const std::filesystem::path plugin = is_rtl ? plugin_for(section, choice, options.quiet) : "";
    const CosimOptions cosim =
        is_rtl ? prepare_rtl(section, plugin, choices, files) : CosimOptions();
    for (const std::string& file : choice.rtl) files.add_input("the RTL", file);
    for (const std::string& file : section.words("model")) files.add_input("the model", file);
    has_rtl_ |= is_rtl;
    if (name == "core") {
      core_implementation_ = choice.implementation;
      if (!is_rtl) continue;
      rtl_core_ = std::make_unique<hart::RtlCore>(core.hart(), plugin,
                                                  choice.implementation == Implementation::Lockstep,
                                                  cosim, addresses_of_all(config, "uart"));
      if (rtl_region_) rtl_core_->require_switching();
      if (wave_region_) rtl_core_->require_rvfi("--waves-region");
      rtl_core_->on_left = [this] {
        core_is_in_rtl_ = false;
        core_.substitute(nullptr);
      };
      continue;
    }
    add_block(section, settings_with_wait_states(config, section), choice.implementation, plugin,
              cosim);
  }
}

void BlockSet::add_block(const Section& section, const Settings& settings,
                         Implementation implementation, const std::filesystem::path& plugin,
                         const CosimOptions& cosim) {
  BlockInstance instance{section.name, section.block, implementation};
  // A block without a model runs as RTL throughout, even under --rtl-from.
  std::unique_ptr<Block> block =
      section.block->make_model ? make_model_of(section, settings) : nullptr;
  if (implementation != Implementation::Model) {
    std::unique_ptr<Block> model =
        std::exchange(block, make_block(*section.block, settings, implementation, plugin, cosim));
    if (rtl_region_ && model) {
      block = std::make_unique<BlockSwitch>(section.name, std::move(model), std::move(block));
      instance.block_switch = static_cast<BlockSwitch*>(block.get());
    }
  }
  if (!block->shape.state.is_memory) instance.reset_state = block->save_state();
  instance.block = std::move(block);
  blocks_.push_back(std::move(instance));
}

BlockSet::~BlockSet() = default;

CosimOptions BlockSet::prepare_rtl(const Section& section, const std::filesystem::path& plugin,
                                   const Choices& choices, RunFiles& files) {
  const std::string& block = section.name;
  files.add_input("the plug-in", plugin);
  CosimOptions cosim = rtl_options_for(section, choices.at(block));
  cosim.stall_seed = options_.stall_seed;
  cosim.compares_cycles &= !options_.stall_seed && !options_.ignore_cycles;
  cosim.plusargs = options_.plusargs;
  if (choices.at(block).implementation == Implementation::Lockstep)
    prepare_lockstep(section, cosim);
  if (!options_.waves) return cosim;

  // With several blocks in RTL, each has a file of its own: FILE.BLOCK.fst. A path that is not a
  // regular file is left as it is, so that the error names what the user typed.
  std::filesystem::path path = *options_.waves;
  const auto in_rtl = std::ranges::count_if(choices, [](const auto& entry) {
    return entry.second.implementation != Implementation::Model;
  });
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (in_rtl > 1 && (!exists(status) || is_regular_file(status)))
    path.replace_extension(block + path.extension().string());

  Waves& waves = waves_.emplace_back(
      Waves{block, files.add_output("--waves", path, OutputFile::Writer::Seeks)});
  waves.file.path = [&waves] {
    waves.has_begun = true;
    return waves.output.draft();
  };
  cosim.wave_window = &wave_window_;
  cosim.wave_file = &waves.file;
  return cosim;
}

void BlockSet::prepare_lockstep(const Section& section, CosimOptions& cosim) {
  const core::Hart& hart = core_.hart();
  if (section.block == nullptr) {
    cosim.core_coverage =
        &core_coverage_.emplace(hart.extensions(), hart.csrs().protection(), cosim.core.has_csrs);
    return;
  }
  cosim.coverage = &(covergroups_[section.name] =
                         covergroup_of(*section.block, section.values, Probing::Forbidden));
  cosim.locate = [&state = hart.state()] {
    return Mismatch::Origin{state.pc, state.totals.cycles};
  };
}

void BlockSet::close_waves(Console& console) {
  for (Waves& waves : waves_) {
    if (const std::optional<std::string> failure = waves.file.close()) waves.output.fail(*failure);
    if (waves.has_begun) continue;
    waves.output.withdraw();
    console.warn(fmt::format("{} had no clock while waves were wanted, so {} is not written",
                             waves.block, printable(waves.output.path().string())));
  }
}

bool BlockSet::counts_instructions() const { return !rtl_core_ || rtl_core_->sees_instructions(); }

void BlockSet::start() {
  if (has_rtl_ && !rtl_region_) use_rtl(true);
}

bool BlockSet::follow(const Regions& regions) {
  if (wave_region_ && wave_region_->update(regions))
    wave_window_.in_region = wave_region_->inside();
  if (!rtl_region_ || !rtl_region_->update(regions)) return false;
  use_rtl(rtl_region_->inside());
  return true;
}

void BlockSet::use_rtl(bool wanted) {
  core_.keep_history(wanted);
  for (const BlockInstance& instance : blocks_) {
    if (instance.block_switch != nullptr) instance.block_switch->use_rtl(wanted);
  }
  if (!rtl_core_) return;
  // The core switches back a few instructions after a region ends, so it may still be in RTL.
  if (core_is_in_rtl_) return rtl_core_->set_leaving(!wanted);
  if (!wanted) return;
  rtl_core_->take_over();
  core_.substitute(rtl_core_.get());
  core_is_in_rtl_ = true;
}

void BlockSet::finish() {
  for (const BlockInstance& instance : blocks_) {
    Block& block = *instance.block;
    // RTL that nothing watches may lag behind.
    if (block.runs_freely()) block.worker()->advance(core_.hart().state().totals.cycles);
    block.finish();
  }
  if (core_is_in_rtl_) rtl_core_->finish();
}

void BlockSet::reset() {
  for (const BlockInstance& instance : blocks_) {
    Block& block = *instance.block;
    if (!block.busy()) block.finish();
    block.reset();
    if (instance.reset_state) block.load_state(*instance.reset_state);
  }
  if (!core_is_in_rtl_) return;
  rtl_core_->finish();
  if (rtl_region_) rtl_core_->set_leaving(false);
  rtl_core_->on_left();
}

Block* BlockSet::find(std::string_view name) const {
  const auto instance = std::ranges::find(blocks_, name, &BlockInstance::name);
  return instance == blocks_.end() ? nullptr : instance->block.get();
}

const BlockInstance* BlockSet::cache() const {
  const auto found = std::ranges::find_if(
      blocks_, [](const BlockInstance& instance) { return instance.block->shape.is_cache; });
  return found == blocks_.end() ? nullptr : &*found;
}

Block* BlockSet::vector_unit() const {
  for (const BlockInstance& instance : blocks_) {
    const OffloadTarget* const target = instance.block->offload_target();
    if (target != nullptr && target->is_vector_unit()) return instance.block.get();
  }
  return nullptr;
}

void BlockSet::list_counters_of_core(CounterList& list) const {
  if (!rtl_core_) return core_.list_counters(list);
  for (const auto& [name, value] : core_.counters()) {
    if (rtl_core_->measures(name)) list.add(name, value);
  }
}

std::vector<BlockReport> BlockSet::reports() const {
  std::vector<BlockReport> reports = {{"core", core_implementation_,
                                       rtl_core_ ? rtl_core_->compared() : 0,
                                       core_coverage_ ? &*core_coverage_ : nullptr,
                                       [this](CounterList& list) { list_counters_of_core(list); }}};
  for (const BlockInstance& instance : blocks_) {
    const Block* const block = instance.block.get();
    const auto group = covergroups_.find(instance.name);
    reports.push_back({instance.name, instance.implementation, block->compared(),
                       group != covergroups_.end() ? &group->second : nullptr,
                       [block](CounterList& list) { block->list_counters(list); }});
  }
  for (const CountedMemory& memory : counted_memories_) {
    const auto list_counters = [this, index = memory.index](CounterList& list) {
      const core::MemorySystem& memories = core_.memories();
      index ? memories.list_counters(list, *index) : memories.list_cache_counters(list);
    };
    reports.push_back({.name = memory.name, .list_counters = list_counters});
  }
  return reports;
}

std::vector<std::string> BlockSet::remarks(const Regions& regions) const {
  std::vector<std::string> remarks;
  const auto check = [&](const std::optional<RegionWatch>& watch, std::string_view consequence) {
    if (watch && !watch->has_begun())
      remarks.push_back(watch->explain_absence(regions, consequence));
  };
  check(rtl_region_, "no RTL ran");
  check(wave_region_, "there are no waves");
  for (const BlockReport& block : reports()) {
    if (block.coverage == nullptr || block.compared != 0 || missed_rtl_region()) continue;
    remarks.push_back(block.name +
                      " was in lockstep but compared nothing, so the run says nothing about it");
  }
  if (!counts_instructions() && (!options_.quiet || options_.stats || options_.timeline)) {
    remarks.emplace_back("the core has no RVFI, so instructions and regions are left out");
  }
  return remarks;
}

}  // namespace pqvp
