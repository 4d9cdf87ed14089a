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

std::string describe(Direction direction, unsigned width) {
  return fmt::format("{} of width {}", direction == Direction::Input ? "input" : "output", width);
}

}  // namespace

RtlInstance::RtlInstance(std::string block, std::filesystem::path plugin,
                         const std::vector<std::string>& plusargs, const std::string& instance)
    : type_(std::move(block)),
      block_(instance.empty() ? type_ : instance),
      plugin_(std::move(plugin)),
      api_(open(plusargs)),
      instance_(nullptr, api_->destroy) {
  const char* error = "";
  instance_.reset(api_->create(&error));
  if (!instance_) refuse(error);
  if (instance_->block != type_) refuse(fmt::format("it was built for {}", instance_->block));

  clock_ = &input<u8, 1>("clk_i");
  reset_n_ = &input<u8, 1>("rst_ni");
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

RtlInstance::~RtlInstance() { close_waves(); }

// Start high, because a register with a gated clock resets only on the falling edge of rst_ni.
void RtlInstance::assert_reset() {
  *reset_n_ = 1;
  settle();
  *reset_n_ = 0;
  settle();
  clock_edge();
}

void RtlInstance::record_waves(const CosimOptions& options) {
  if (options.wave_window == nullptr) return;
  waves_ =
      std::make_unique<WaveRecorder>(*api_, *instance_, *options.wave_window, *options.wave_file);
  options.wave_file->close = [this] { return close_waves(); };
}

std::optional<std::string> RtlInstance::close_waves() {
  const std::unique_ptr<WaveRecorder> waves = std::move(waves_);
  if (!waves) return std::nullopt;
  if (*reset_n_ != 0 && *clock_ == 0) waves->cut_short();
  return waves->close();
}

const plugin::Api* RtlInstance::open(const std::vector<std::string>& plusargs) const {
  std::error_code ignored;
  if (!std::filesystem::exists(plugin_, ignored)) {
    throw InputError(fmt::format(
        "{0}: the RTL plug-in {1} does not exist; check the path, or build the bundled one with "
        "`cmake --build build --target rtl-{2}`",
        block_, plugin_.string(), type_));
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
  return api;
}

void RtlInstance::refuse(std::string_view reason) const {
  throw InputError(fmt::format(
      "{0}: cannot use the RTL plug-in {1}: {2}; build one for {3} with pqvp_add_rtl_plugin, as "
      "docs/guide/own-rtl.md describes",
      block_, plugin_.string(), reason, type_));
}

bool RtlInstance::has_port(std::string_view name) const {
  const auto ports = ports_of(*instance_);
  return std::ranges::find(ports, name, &plugin::Port::name) != ports.end();
}

void* RtlInstance::find_port(std::string_view name, Direction direction, unsigned width) const {
  const auto ports = ports_of(*instance_);
  const auto found = std::ranges::find(ports, name, &plugin::Port::name);
  if (found == ports.end()) {
    refuse(fmt::format("it lacks the port {}, an {}", name, describe(direction, width)));
  }
  if (found->direction != direction || found->width != width) {
    refuse(fmt::format("its port {} is an {} and must be an {}", name,
                       describe(found->direction, found->width), describe(direction, width)));
  }
  return found->value;
}

void RtlInstance::evaluate(u8 clock) {
  *clock_ = clock;
  const char* failure = api_->evaluate(instance_.get());
  if (waves_ && clock != 0 && *reset_n_ != 0) waves_->after_edge();
  if (failure != nullptr) throw Mismatch(fmt::format("{}: the RTL stopped: {}", block_, failure));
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
  const u32* next = state.data();
  for (const plugin::StateRegister& part : state_registers()) {
    std::memcpy(part.value, next, part.words * sizeof(u32));
    next += part.words;
  }
}

}  // namespace pqvp
