#include "rtl-cosim/harness/rtl_instance.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "models/common/errors.hpp"

namespace pqvp {
namespace {

using plugin::Direction;

// Enough for a reset that passes through a chain of synchronisers.
constexpr int kPowerOnResetCycles = 8;

static_assert(std::endian::native == std::endian::little, "state is copied as 32-bit words");

std::span<const plugin::Port> ports_of(const plugin::Instance& instance) {
  return {instance.ports, instance.port_count};
}

std::size_t storage_bytes(unsigned width) {
  return width <= 64 ? std::bit_ceil((width + 7) / 8) : (width + 31) / 32 * 4;
}

}  // namespace

RtlInstance::RtlInstance(std::string block, std::filesystem::path plugin,
                         const CosimOptions& options)
    : type_(std::move(block)),
      block_(options.instance.empty() ? type_ : options.instance),
      plugin_(std::move(plugin)),
      api_(open(options)),
      instance_(create(), api_->destroy),
      ports_(ports_of(*instance_), options.ports, [this](std::string_view why) { refuse(why); }),
      stall_seed_(options.stall_seed),
      lookahead_(options.lookahead),
      timeout_(options.watchdog_cycles) {
  if (!type_.empty() && instance_->block != type_) {
    refuse(fmt::format("it was built for {}", instance_->block));
  }
  const std::string prefix = options.prefix.value_or("");
  clock_ = find_wire({"clk_i", "pclk_i", "aclk_i"}, prefix);
  if (clock_ == nullptr) clock_ = &input<u8, 1>("clk_i");
  reset_ = find_wire({"rst_ni", "rst_n_i", "reset_n_i", "presetn_i", "aresetn_i"}, prefix);
  resets_when_high_ = reset_ == nullptr;
  if (reset_ == nullptr) reset_ = find_wire({"rst_i"}, prefix);
  if (reset_ == nullptr) reset_ = &input<u8, 1>("rst_ni");
  for (const plugin::Port& pin : ports_of(*instance_)) {
    if (pin.direction == Direction::Input) std::memset(pin.value, 0, storage_bytes(pin.width));
  }
  // Registers hold random values until reset, so assertions could fail spuriously.
  api_->enable_assertions(instance_.get(), false);
  assert_reset();
  for (int i = 1; i < kPowerOnResetCycles; ++i) {
    settle();
    clock_edge();
  }
  api_->enable_assertions(instance_.get(), true);
}

RtlInstance::~RtlInstance() {
  if (waves_) wave_file_->failure = close_waves();
}

plugin::Instance* RtlInstance::create() const {
  const char* error = "";
  plugin::Instance* const instance = api_->create(&error);
  if (instance == nullptr) refuse(error);
  return instance;
}

// The first of these inputs that the RTL has, with or without the prefix. Null if it has none.
u8* RtlInstance::find_wire(std::initializer_list<std::string_view> names,
                           const std::string& prefix) {
  for (const std::string& start : {std::string(), prefix}) {
    for (const std::string_view name : names) {
      if (const Signal wire = group(start).optional(name); wire.exists()) return &wire.as<u8>();
    }
  }
  return nullptr;
}

// Start released, because a register with a gated clock resets only on an edge of the reset.
void RtlInstance::assert_reset() {
  drive_reset(false);
  settle();
  drive_reset(true);
  settle();
  clock_edge();
}

void RtlInstance::record_waves(const CosimOptions& options) {
  if (options.wave_window == nullptr) return;
  waves_ =
      std::make_unique<WaveRecorder>(*api_, *instance_, *options.wave_window, *options.wave_file);
  wave_file_ = options.wave_file;
  wave_file_->close = [this] { return close_waves(); };
}

std::optional<std::string> RtlInstance::close_waves() {
  const std::unique_ptr<WaveRecorder> waves = std::move(waves_);
  if (!waves) return std::nullopt;
  if (!is_in_reset_ && *clock_ == 0) waves->cut_short();
  return waves->close();
}

const plugin::Api* RtlInstance::open(const CosimOptions& options) {
  const std::vector<std::string>& plusargs = options.plusargs;
  std::error_code ignored;
  if (!std::filesystem::exists(plugin_, ignored)) {
    const std::string or_build =
        fmt::format(", or build the bundled one with `cmake --build build --target rtl-{}`", type_);
    throw InputError(fmt::format("{}: the RTL plug-in {} does not exist; check the path{}", block_,
                                 plugin_.string(), type_.empty() ? "" : or_build));
  }
  // A bare file name would make dlopen search the system's folders. The library is never closed,
  // because Verilator's thread-local objects outlive an instance.
  void* library = dlopen(std::filesystem::absolute(plugin_).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) refuse(fmt::format("it does not load ({})", dlerror()));
  auto* entry = reinterpret_cast<plugin::EntryPoint*>(dlsym(library, plugin::kEntryPoint));
  if (entry == nullptr) refuse("it is a library, but not a pqvp plug-in");
  const plugin::Api* api = entry();
  if (api->abi_version != plugin::kAbiVersion) {
    refuse(fmt::format("it has plug-in interface version {}, and this pqvp needs {}",
                       api->abi_version, plugin::kAbiVersion));
  }
  auto* pass = reinterpret_cast<plugin::PlusargsHook*>(dlsym(library, plugin::kPlusargsHook));
  if (pass == nullptr && !plusargs.empty()) refuse("it is too old to take plusargs");
  std::vector<const char*> words(plusargs.size());
  std::ranges::transform(plusargs, words.begin(), [](const auto& word) { return word.c_str(); });
  if (pass != nullptr) pass(words.data(), static_cast<std::uint32_t>(words.size()));
  require_parameters(library, options.parameters);
  evaluate_pins_ = reinterpret_cast<plugin::PinsHook*>(dlsym(library, plugin::kPinsHook));
  if (evaluate_pins_ == nullptr) evaluate_pins_ = api->evaluate;
  return api;
}

void RtlInstance::require_parameters(void* library, const std::vector<std::string>& wanted) const {
  auto* list = reinterpret_cast<plugin::ParametersHook*>(dlsym(library, plugin::kParametersHook));
  const std::string built = fmt::format("\n{}\n", list == nullptr ? "" : list());
  for (const std::string& parameter : wanted) {
    if (built.find(fmt::format("\n{}\n", parameter)) != std::string::npos) continue;
    refuse(fmt::format("it was not built with -G{}, which the platform asks for", parameter));
  }
}

void RtlInstance::refuse(std::string_view reason) const {
  throw InputError(fmt::format("{}: cannot use the RTL plug-in {}: {}; see docs/{}.md", block_,
                               plugin_.string(), reason,
                               type_.empty() ? "reference/own-blocks" : "guide/own-rtl"));
}

void RtlInstance::strap(std::string_view name, u32 value) {
  if (!has_port(name)) return;
  ports_
      .require(name, Direction::Input,
               {std::max(1U, static_cast<unsigned>(std::bit_width(value))), 32})
      .set(value);
}

void RtlInstance::hang(std::string_view what, u64 cycles) const {
  throw Mismatch(fmt::format("{0}: the RTL hangs: {1} after {2} cycles (the limit is {0}.watchdog)",
                             block_, what, cycles));
}

void RtlInstance::stop(const char* reason) const {
  throw Mismatch(fmt::format("{}: the RTL stopped: {}", block_, reason));
}

std::size_t RtlInstance::state_words() const {
  std::size_t words = 0;
  for (const plugin::StateRegister& part : state_registers()) words += part.words;
  return words;
}

std::vector<u32> RtlInstance::save_state() const {
  std::vector<u32> state(state_words());
  u32* next = state.data();
  for (const plugin::StateRegister& part : state_registers()) {
    std::memcpy(next, part.value, part.words * sizeof(u32));
    next += part.words;
  }
  return state;
}

void RtlInstance::load_state(std::span<const u32> state) {
  if (state.size() != state_words()) {
    throw InputError(fmt::format("{}: the RTL has {} words of state, not {}", block_, state_words(),
                                 state.size()));
  }
  note_state_written();
  const u32* next = state.data();
  for (const plugin::StateRegister& part : state_registers()) {
    std::memcpy(part.value, next, part.words * sizeof(u32));
    next += part.words;
  }
}

}  // namespace pqvp
