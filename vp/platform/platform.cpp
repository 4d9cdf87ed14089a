#include "vp/platform/platform.hpp"

#include <fmt/format.h>

#include "models/common/errors.hpp"
#include "vp/config/memory_map.hpp"
#include "vp/host/command_line.hpp"
#include "vp/loader/source_lines.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

constexpr u64 kMaxUartInputBytes = 16 << 20;
constexpr std::string_view kVectorUnit = "vector";

sc_core::sc_time clock_period(const PlatformConfig& config) {
  return {1 / static_cast<double>(config.value("core", "clock")), sc_core::SC_SEC};
}

core::CoreConfig core_config(const PlatformConfig& config, const Options& options, u32 entry) {
  return {.timing = static_cast<core::TimingModel>(config.value("core", "timing")),
          .clock_period = clock_period(config),
          .reset_pc = entry,
          .extensions = static_cast<u8>(config.value("core", "isa")),
          .engine = {options.translate,
                     static_cast<u32>(config.value("simulation", "translate_after"))},
          .quantum = config.value("simulation", "quantum"),
          .max_cycles = options.max_cycles.value_or(kNever)};
}

std::string advise_on(u32 address, const PlatformConfig& config) {
  if (const BlockType* block = block_at(address)) {
    return config.section(block->name).enabled()
               ? fmt::format("it does not fit in the memory of {}", block->name)
               : config.explain_absence(block->name);
  }
  return address < kRamBase ? "link it at 0x80000000" : "link it lower, or raise ram.size";
}

void require_fit(const ElfImage& image, const PlatformConfig& config) {
  const auto refusal = [&](const std::string& what, const std::string& advice) {
    return InputError(fmt::format("{}: {} is outside RAM; {}. The memory map is\n{}", image.name(),
                                  what, advice, describe_memory_map(config)));
  };
  for (const Segment& segment : image.segments()) {
    const auto holds_it = [&segment](const AddressWindow& window) {
      // A NOLOAD section gives names to a device's registers, and has nothing to load there.
      if (!window.is_memory && segment.bytes.empty())
        return window.range.contains(segment.address, 1);
      return window.is_memory &&
             window.range.contains(segment.address, static_cast<u32>(segment.size));
    };
    if (std::ranges::any_of(memory_map(config), holds_it)) continue;
    throw refusal(fmt::format("segment {} ({:#010x}-{:#010x})", segment.index, segment.address,
                              segment.address + segment.size - 1),
                  advise_on(segment.address, config));
  }
  if (!ram_of(config).contains(image.entry(), 2)) {
    throw refusal(fmt::format("the entry point {:#010x}", image.entry()),
                  block_at(image.entry()) != nullptr ? "code runs only from RAM"
                                                     : advise_on(image.entry(), config));
  }
  if (image.entry() % 2 != 0)
    throw InputError(image.name() + ": the entry point is an odd address");
}

}  // namespace

Platform::Platform(const sc_core::sc_module_name& name, const PlatformConfig& config,
                   const Options& options, const ElfImage& image, Console& console, RunFiles& files)
    : sc_module(name),
      image_(image),
      console_(console),
      uart_input_(options.uart_input
                      ? read_input_file(*options.uart_input, "UART input", kMaxUartInputBytes)
                      : ""),
      core_("core", core_config(config, options, image.entry())),
      window_port_(core_.hart().state(), ram_of(config)),
      slots_(config, options, core_, files),
      ram_("ram", config.value("ram", "size")),
      uart_("uart", [this](char letter) { console_.write_output({&letter, 1}); }),
      finisher_("finisher", [this](u32 code) { exit(code); }),
      host_files_(memory_, console, files, HostFolder(options.host_dir)),
      semihosting_(
          {image, memory_, console, host_files_, join_command_line(options.arguments),
           [this] {
             return core_.local_time().value() / sc_core::sc_time(1, sc_core::SC_US).value();
           },
           [this](u32 code) { exit(code); }, [this](const std::string& why) { give_up(why); }}) {
  require_fit(image, config);
  if (image.allows_floating_point()) {
    console.warn(image.name() +
                 " was built for a core with an FPU; here its floating-point instructions "
                 "are illegal or belong to the cache, so use -march=rv32imac");
  }
  core_.socket.bind(bus_.initiators);
  memory_.socket.bind(bus_.initiators);
  connect_ram(config);
  bus_.map(kUartBase, Uart::kSize, uart_.socket);
  bus_.map(kClintBase, Clint::kSize, clint_.socket);
  bus_.map(kPlicBase, Plic::kSize, plic_.socket);
  bus_.map(kFinisherBase, Finisher::kSize, finisher_.socket);
  bus_.map(CORE_MAILBOX_BASE, Mailbox::kSize, mailbox_.socket);

  plic_.connect(kUartInterrupt, uart_.interrupt);
  core_.software_interrupt.bind(clint_.software_interrupt);
  core_.timer_interrupt.bind(clint_.timer_interrupt);
  core_.external_interrupt.bind(plic_.interrupt);
  core_.read_time = [this](const sc_core::sc_time& ahead) { return clint_.mtime(ahead); };
  core_.timed_interrupts = [this] {
    const bool is_working = std::ranges::any_of(slots_.blocks(), &Block::busy, &Slot::block);
    return core::interrupt_bit(core::Cause::TimerInterrupt) |
           (is_working ? core::interrupt_bit(core::Cause::ExternalInterrupt) : 0);
  };
  core_.on_halt = sc_core::sc_pause;
  core_.attach(static_cast<HostServices&>(*this));
  for (const Slot& slot : slots_.blocks()) {
    if (OffloadTarget* target = slot.block->offload_target()) {
      slot.block->attach_ram(window_port_);
      if (slot.name != kVectorUnit) core_.attach(*target);
    }
    if (slot.block->mapped_target() != nullptr) connect_mapped_block(slot, config);
    slot.block->on_warning = [this](const std::string& message) {
      console_.warn(message + "\n  in " + describe_location(image_, hart().state().pc));
    };
  }

  std::optional<u32> tohost = image.symbol_address("tohost");
  std::optional<u32> fromhost = image.symbol_address("fromhost");
  // A stripped program still has the section, which by custom holds just these two, in this order.
  if (const auto section = image.section(".tohost"); section && !tohost) {
    tohost = section->address;
    if (section->size >= 16) fromhost = section->address + (section->size > 64 ? 64 : 8);
  }
  if (tohost) {
    htif_.emplace("htif", Htif::Context{*tohost, fromhost, core_, memory_, console, host_files_,
                                        options.arguments, [this](u32 code) { exit(code); }});
  }
}

void Platform::connect_ram(const PlatformConfig& config) {
  const u64 size = config.value("ram", "size");
  for (const Slot& slot : slots_.blocks()) {
    DataCache* const cache = slot.block->data_cache();
    if (cache == nullptr) continue;
    if (size % cache->line_bytes() != 0) {
      throw InputError(fmt::format("ram.size must be a multiple of the cache's {}-byte lines",
                                   cache->line_bytes()));
    }
    cache_front_.emplace("cache", *cache, kRamBase, clock_period(config));
    cache_front_->memory.bind(ram_.socket);
    return bus_.map(kRamBase, size, cache_front_->socket);
  }
  bus_.map(kRamBase, size, ram_.socket);
}

void Platform::connect_mapped_block(const Slot& slot, const PlatformConfig& config) {
  const AddressRange addresses = slot.type->addresses;
  if (slot.block->worker() == nullptr) {
    MappedFront& front = mapped_fronts_.emplace_back(
        slot.name.c_str(), *slot.block->mapped_target(), addresses, clock_period(config));
    return bus_.map(addresses.base, addresses.size, front.socket);
  }
  WorkerFront& front = worker_fronts_.emplace_back(slot.name.c_str(), *slot.block, addresses,
                                                   ram_of(config), clock_period(config));
  bus_.map(addresses.base, addresses.size, front.registers.socket);
  front.memory.bind(bus_.initiators);
  plic_.connect(slot.type->interrupt_source, front.interrupt);
  front.on_access = [this](Access access, u32 address, u32 size) {
    if (meter_) meter_->accessed(address);
    for (const AccessListener& listener : on_dma) listener(access, address, size);
  };
  front.on_mismatch = [this](const Mismatch& mismatch) {
    core_.hart().halt({.reason = core::Halt::Reason::Mismatch, .detail = mismatch.what()});
  };
}

// Again after a handover, since each filling offers the core its own short cuts, or none.
void Platform::attach_short_cuts() {
  if (cache_front_) core_.attach(cache_front_->cache(), cache_front_->ram(), &*meter_);
  for (const Slot& slot : slots_.blocks()) {
    if (slot.name == kVectorUnit) core_.attach_vector(*slot.block->offload_target());
    MappedTarget* const target = slot.block->mapped_target();
    if (target != nullptr && slot.block->worker() == nullptr) {
      core_.attach(*target, slot.type->addresses);
    }
  }
}

void Platform::start_of_simulation() {
  if (cache_front_) {
    regions_.measure_with(meter_.emplace(cache_front_->cache(), cache_front_->ram(), image_));
  }
  attach_short_cuts();
  for (const Segment& segment : image_.segments()) memory_.write(segment.address, segment.bytes);
  uart_.receive(uart_input_);
  uart_.end_input();
  slots_.start();
  for (const auto& call : on_start) call();
}

void Platform::exit(u32 code) {
  if (hart().halted()) return;
  exit_code_ = code;
  core_.request_halt();
}

void Platform::give_up(const std::string& why) {
  if (!hart().halted()) host_fault_ = why;
  core_.request_halt();
}

Snapshot Platform::snapshot() const {
  const core::Totals& totals = hart().state().totals;
  Snapshot now{totals.cycles, totals.events[core::kRetired]};
  for (const BlockReport& report : slots_.reports()) {
    for (const Counter& counter : report.counters) now.counters.push_back(counter.value);
  }
  return now;
}

std::optional<u32> Platform::host_call(u32 operation, u32 argument) {
  core_.notice_events();  // The user may have interrupted a wait for input.
  return semihosting_.call(operation, argument);
}

void Platform::begin_region(u32 name_address) {
  std::optional<std::string> name = memory_.read_string(name_address, Regions::kMaxNameBytes + 1);
  if (!name || name->empty()) {
    name = "unnamed";
    console_.warn(
        fmt::format("there is no region name at {:#010x}; it is called 'unnamed'", name_address));
  } else if (name->size() > Regions::kMaxNameBytes) {
    name->resize(Regions::kMaxNameBytes);
    console_.warn(fmt::format("region names are cut to {} bytes", Regions::kMaxNameBytes));
  }
  if (!regions_.begin(printable(*name), snapshot())) {
    console_.warn(fmt::format("regions past {} levels or {} paths count towards their parents only",
                              Regions::kMaxDepth, with_commas(Regions::kMaxRegions)));
  }
  follow_regions();
}

void Platform::follow_regions() {
  if (slots_.follow(regions_)) attach_short_cuts();
  for (const auto& call : on_regions) call();
}

void Platform::end_region() {
  if (regions_.end(snapshot())) return follow_regions();
  console_.warn(fmt::format("a region ends at {:#010x}, but none is open", hart().state().pc));
}

void Platform::watched_store(u32 address, u32 size) { htif_->stored(address, size); }

void Platform::stuck() {
  if (htif_) htif_->serve();
}

}  // namespace pqvp
