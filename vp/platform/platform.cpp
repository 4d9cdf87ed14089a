#include "vp/platform/platform.hpp"

#include <fmt/format.h>

#include "vp/config/isa_string.hpp"
#include "vp/config/memory_map.hpp"
#include "vp/loader/fit.hpp"
#include "vp/platform/isa_fit.hpp"
#include "vp/tasks/switch_watch.hpp"
#include "vp/tasks/tasks.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

sc_core::sc_time clock_period(const PlatformConfig& config) {
  return {1 / static_cast<double>(config.value("core", "clock")), sc_core::SC_SEC};
}

core::CoreConfig core_config(const PlatformConfig& config, const Options& options, u32 entry) {
  return {.timing = static_cast<core::TimingModel>(config.value("core", "timing")),
          .clock_period = clock_period(config),
          .reset_pc = entry,
          .extensions = static_cast<core::Extensions>(
              Isa::from_setting(config.value("core", "isa")).extensions |
              (config.value("core", "rs3_field") != 0 ? core::kRs3AsInR4 : 0)),
          .engine = {options.translate,
                     static_cast<u32>(config.value("simulation", "translate_after"))},
          .quantum = config.value("simulation", "quantum"),
          .max_cycles = options.max_cycles.value_or(kNever),
          .protection = {static_cast<u8>(config.value("core", "pmp_regions")),
                         config.value("core", "user_mode") != 0},
          .memories = memory_timing(config),
          .instruction_cache = instruction_cache_of(config)};
}

bool leaves_memory_alone(u32 instruction) {
  const BlockType* const owner = owner_of(instruction);
  return owner != nullptr && owner->leaves_memory_alone;
}

}  // namespace

Platform::Platform(const sc_core::sc_module_name& name, const PlatformConfig& config,
                   const Options& options, const Firmware& image, Console& console, RunFiles& files)
    : sc_module(name),
      image_(image),
      console_(console),
      ram_addresses_(ram_of(config)),
      core_("core", core_config(config, options, reset_address(config, image.entry()))),
      blocks_(config, options, core_, files),
      memories_(config, bus_, core_),
      host_(core_, bus_, options, image, console, files),
      ram_meter_(image, config, host_.memory(), core_.hart().state().stack),
      devices_(config, bus_, core_, console, host_) {
  require_fit(image, config);
  for (const ElfImage* elf : image.elf_images()) {
    for (const std::string& text : isa_warnings(config, *elf, blocks_.vector_unit()))
      console.warn(text);
  }
  core_.hart().offload_leaves_memory_alone = leaves_memory_alone;
  core_.socket.bind(bus_.initiators);
  core_.timed_interrupts = [this] {
    const bool is_working = std::ranges::any_of(blocks_.all(), &Block::busy, &BlockInstance::block);
    return core::interrupt_bit(core::Cause::TimerInterrupt) |
           (is_working ? core::interrupt_bit(core::Cause::ExternalInterrupt) : 0);
  };
  core_.on_halt = sc_core::sc_pause;
  core_.on_reset = std::bind_front(&Platform::reset, this);
  host_.on_begin_region = std::bind_front(&Platform::begin_region, this);
  host_.on_end_region = std::bind_front(&Platform::end_region, this);
  for (const BlockInstance& instance : blocks_.all()) add_module(instance, clock_period(config));
  for (const BlockReport& report : reports()) regions_.count(report.list_counters);
  set_up_tasks(options, config);
}

Platform::~Platform() = default;

void Platform::set_up_tasks(const Options& options, const PlatformConfig& config) {
  if (options.tasks == kNoTasks) return;
  const std::optional<TaskPointer> pointer = find_task_pointer(options.tasks, image_);
  if (blocks_.has_rtl_core()) {
    if (!pointer) return;
    warning_for_regions_ =
        "tasks are followed only on the core's model, so the regions of different tasks get mixed "
        "up; name the other blocks alone";
  } else if (!pointer) {
    switch_watch_ = std::make_unique<SwitchWatch>(core_, console_, lines_);
  } else {
    require_memory_for(*pointer, config);
    regions_.follow_tasks();
    tasks_ = std::make_unique<Tasks>(
        Tasks::Context{*pointer, image_, lines_, core_.hart(), host_, console_});
    tasks_->on_switch = std::bind_front(&Platform::switch_task, this);
    tasks_->on_end.emplace_back(std::bind_front(&Platform::end_task, this));
  }
}

// Wires whichever links the block has.
void Platform::add_module(const BlockInstance& instance, const sc_core::sc_time& clock_period) {
  Block& block = *instance.block;
  BlockModule& module = modules_.emplace_back(
      instance.name.c_str(), instance.block,
      ModuleConfig{.clock_period = clock_period,
                   .memory = block.shape.is_cache ? ram_addresses_ : memories_.span(),
                   .memory_never_waits = true,
                   .follows_core = instance.type->is_users &&
                                   instance.implementation != Implementation::Model});
  if (module.config().follows_core) core_.attach(module);
  if (block.offload_target() != nullptr) core_.offload_socket.bind(module.offload);
  if (block.memory_target() != nullptr) {
    const auto [base, size] = block.shape.is_cache ? ram_addresses_ : block.shape.addresses;
    bus_.map(base, size, module.socket);
  }
  if (instance.type->interrupt_source != 0) {
    sc_core::sc_signal<bool>& line = interrupts_.emplace_back((instance.name + "-irq").c_str());
    module.interrupt.bind(line);
    devices_.connect_interrupt(instance.name, line);
  }

  if (block.shape.is_cache) {
    module.memory.bind(memories_.main().socket);
  } else if (block.worker() == nullptr) {
    module.config().direct_memory = &coprocessor_port_;
  } else {
    module.memory.bind(bus_.initiators);
    module.config().direct_memory = &memories_.dma_port(module.memory_link());
    module.memory_link().on_access = [this, &block](Access access, u32 address, u32 size) {
      if (meter_ && ram_addresses_.contains(address, size)) meter_->accessed(address);
      for (const auto& listener : on_dma) listener(block, access, address, size);
    };
  }

  module.on_mismatch = [this](const Mismatch& mismatch) { core_.halt_for(mismatch); };
  module.on_bus_fault = [this](const BusFault& fault) { core_.halt_for(fault); };
  block.on_warning = [this](const std::string& message) {
    console_.warn(message + "\n  in " + lines_.describe(hart().state().pc));
  };
}

// Called again after each switch to or from RTL, since a model and its RTL have different links.
void Platform::attach_fast_paths() {
  for (BlockModule& module : modules_) {
    Block& block = module.block();
    module.revoke_direct_calls();
    if (block.memory_target() == nullptr || block.worker() != nullptr) continue;
    core_.attach(*block.memory_target(),
                 block.shape.is_cache ? ram_addresses_ : block.shape.addresses);
  }
  if (blocks_.cache() == nullptr) return;
  Window& cache = core_.hart().windows().ram();
  if (!meter_) regions_.measure_with(meter_.emplace(cache, image_, hart().state().stack));
  cache.observer = &*meter_;
}

void Platform::start_of_simulation() {
  attach_fast_paths();
  memories_.attach_to_core();
  load_firmware();
  blocks_.start();
  for (const auto& call : on_start) call();
  if (tasks_) tasks_->start();
}

void Platform::load_firmware() {
  for (const Segment& segment : image_.segments()) memory().write(segment.address, segment.bytes);
}

// The core has reset itself by now.
void Platform::reset() {
  blocks_.reset();
  for (BlockModule& module : modules_) module.schedule();
  devices_.reset();
  if (tasks_) tasks_->end_all();
  if (switch_watch_) switch_watch_->forget();
  while (regions_.end(progress())) follow_regions();
  for (const auto& call : on_reset) call();
  ram_meter_.note_break();
  for (const AddressRange range : image_.zeroed_ranges()) memory().clear(range);
  load_firmware();
  blocks_.start();
  if (tasks_) tasks_->start();
}

std::vector<BlockReport> Platform::reports() const {
  std::vector<BlockReport> reports = blocks_.reports();
  for (const Trng* trng : devices_.trngs()) {
    reports.push_back({.name = trng->basename(),
                       .list_counters = [trng](CounterList& list) { trng->list_counters(list); }});
  }
  return reports;
}

std::vector<TaskView> Platform::task_views() const {
  return tasks_ ? tasks_->views() : std::vector<TaskView>();
}

RamUse Platform::measure_ram() const {
  RamUse use = ram_meter_.measure(tasks_ ? tasks_->stacks().main_mark() : hart().state().stack,
                                  memory_meter(), blocks_.counts_instructions());
  if (tasks_ && !use.warning) use.warning = tasks_->remark();
  return use;
}

void Platform::as_if_ended(const std::function<void()>& look) {
  Regions regions = regions_;
  auto spans = meter_ ? meter_->spans() : MemoryMeter::Spans();
  close_regions();
  look();
  regions_ = std::move(regions);
  if (meter_) meter_->spans() = std::move(spans);
}

Progress Platform::progress() const {
  const core::Totals& totals = hart().state().totals;
  return {totals.cycles, totals.events[core::kRetired]};
}

void Platform::begin_region(std::string_view name) {
  if (!regions_.begin(name, progress())) {
    console_.warn(fmt::format("regions past {} levels or {} paths count towards their parents only",
                              Regions::kMaxDepth, with_commas(Regions::kMaxRegions)));
  }
  if (tasks_ && regions_.has_left_out_regions_of_tasks()) {
    console_.warn(
        fmt::format("past {} regions of tasks, new ones are only in the sum over all tasks",
                    with_commas(Regions::kMaxRegionsOfTasks)));
  }
  if (!warning_for_regions_.empty()) console_.warn(std::exchange(warning_for_regions_, ""));
  follow_regions();
}

void Platform::follow_blocks() {
  if (!blocks_.follow(regions_)) return;
  attach_fast_paths();
  for (BlockModule& module : modules_) module.schedule();
  core_.notice_events();
}

void Platform::switch_task(std::size_t task) {
  regions_.switch_task(task, progress());
  follow_blocks();
  for (const auto& call : on_task_switch) call();
}

void Platform::end_task(std::size_t task) {
  if (task != regions_.task()) return regions_.end_task(task, progress());
  while (regions_.end(progress())) follow_regions();
}

void Platform::follow_regions() {
  follow_blocks();
  for (const auto& call : on_regions) call();
}

void Platform::end_region() {
  if (regions_.end(progress())) return follow_regions();
  // A scheduler may have a region around its choice. Each task ends it when it next runs, but a new
  // task has not begun it.
  if (tasks_ && tasks_->is_starting_task()) return;
  console_.warn(fmt::format("a region ends at {:#010x}, but none is open", hart().state().pc));
}

}  // namespace pqvp
