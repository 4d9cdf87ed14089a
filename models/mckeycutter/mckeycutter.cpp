#include "models/mckeycutter/mckeycutter.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cstring>

#include "models/common/errors.hpp"

namespace pqvp::mckeycutter {
namespace {

constexpr u32 kErrorBits = MCKEYCUTTER_STATUS_ERROR | 0xf << MCKEYCUTTER_STATUS_CAUSE_SHIFT;
constexpr AddressRange kAddresses{MCKEYCUTTER_BASE, MCKEYCUTTER_BYTES};

std::vector<AddressWindow> windows(const Settings& /*settings*/) {
  return {{kAddresses, "Mckeycutter"}};
}

// The state is the registers that follow COMMAND.
StateLayout state_layout() {
  StateLayout layout;
  for (std::string name : std::span(kRegisterNames).subspan(1)) {
    for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
    // Only a job may set the bits of STATUS.
    layout.fields.push_back(
        {.name = name, .is_writable = name != "status", .max = name == "enable" ? 1 : ~0U});
  }
  return layout;
}

std::string describe_access(bool /*is_store*/, u32 offset, u32 /*value*/) {
  return offset / 4 < std::size(kRegisterNames) ? kRegisterNames[offset / 4] : "";
}

// RTL from release 0.1.0 has no WIPE, and refuses it like any unknown command.
std::optional<u32> refused_like(u32 offset, u32 value) {
  if (offset == MCKEYCUTTER_REG_COMMAND && value == MCKEYCUTTER_COMMAND_WIPE) return 0;
  return std::nullopt;
}

}  // namespace

BlockType block_type() {
  return {
      .name = "mckeycutter",
      .summary = "Classic McEliece key generator and sorter, with DMA",
      .settings = {{.key = "array_size",
                    .initial = 160,
                    .min = 32,
                    .max = 256,
                    .help = "The systemizer's processing lines, a multiple of 32; the paper's s",
                    .parameter = "ArraySize"},
                   {.key = "stages",
                    .initial = 80,
                    .min = 1,
                    .max = 256,
                    .help = "Systemizer pipeline stages, a divisor of array_size; the paper's Q",
                    .parameter = "Stages"},
                   {.key = "sorter_only",
                    .unit = Unit::Flag,
                    .max = 1,
                    .help = "Whether the block has only its sorter, and refuses to make keys",
                    .parameter = "SorterOnly"}},
      .make_model = [](const Settings& settings) { return std::make_unique<Model>(settings); },
      .addresses = kAddresses,
      .windows = windows,
      .interrupt_source = MCKEYCUTTER_INTERRUPT,
      .make_leak_rules = make_leak_rules,
      // The constant is for jobs so short that 1% of them is less than a cycle.
      .job_tolerance = {.percent = 1, .cycles = 2},
      .stimulus = write_stimulus,
      .stimulus_steps = 17'000,
      .coverage = declare_coverage,
      .describe_access = describe_access,
      .refused_like = refused_like};
}

bool is_sorter_only(const Settings& settings) {
  const auto flag = settings.find("sorter_only");
  return flag != settings.end() && flag->second != 0;
}

Model::Model(const Settings& settings)
    : Block({.state = state_layout(), .addresses = kAddresses}),
      array_{static_cast<u32>(settings.at("array_size")), static_cast<u32>(settings.at("stages"))},
      sorter_only_(is_sorter_only(settings)) {
  if (array_.size % 32 != 0) {
    throw InputError(fmt::format("mckeycutter.array_size = {} is not a multiple of 32; use {}",
                                 array_.size, (array_.size + 16) / 32 * 32));
  }
  if (array_.size % array_.stages != 0) {
    throw InputError(fmt::format(
        "mckeycutter.stages = {} does not divide array_size = {}; use --set mckeycutter.stages={}",
        array_.stages, array_.size, array_.size / 2));
  }
}

bool Model::interrupt() const {
  return read(MCKEYCUTTER_REG_ENABLE) != 0 &&
         (read(MCKEYCUTTER_REG_STATUS) & (MCKEYCUTTER_STATUS_DONE | MCKEYCUTTER_STATUS_ERROR)) != 0;
}

std::vector<u32> Model::save_state() const { return {registers_.begin() + 1, registers_.end()}; }

void Model::load_state(std::span<const u32> state) {
  if (state.size() + 1 != registers_.size()) {
    throw std::invalid_argument("the state is not Mckeycutter's");
  }
  std::ranges::copy(state, registers_.begin() + 1);
}

std::optional<u32> Model::transfer(Access access, u32 address, std::span<u8> data, u64 cycle) {
  const u32 offset = address - MCKEYCUTTER_BASE;
  u32 value = read(offset);
  if (data.size() != sizeof value) return std::nullopt;
  if (access == Access::Read) {
    std::memcpy(data.data(), &value, sizeof value);
  } else {
    std::memcpy(&value, data.data(), sizeof value);
    write(offset, value, cycle);
  }
  return 0;
}

bool Model::debug_transfer(Access access, u32 address, std::span<u8> data) {
  if (access == Access::Write || !kAddresses.contains(address, static_cast<u32>(data.size()))) {
    return false;
  }
  u32 offset = address - MCKEYCUTTER_BASE;
  for (u8& byte : data) {
    byte = static_cast<u8>(read(offset) >> offset % 4 * 8);
    ++offset;
  }
  return true;
}

void Model::write(u32 offset, u32 value, u64 cycle) {
  if (offset == MCKEYCUTTER_REG_STATUS) {
    at(offset) &= ~(value & MCKEYCUTTER_STATUS_DONE);
    if ((value & MCKEYCUTTER_STATUS_ERROR) != 0) at(offset) &= ~kErrorBits;
  } else if (offset == MCKEYCUTTER_REG_ENABLE) {
    at(offset) = value & 1;
  } else if (offset > MCKEYCUTTER_REG_RUN_BITS) {
    return;
  } else if (busy()) {
    refuse(MCKEYCUTTER_CAUSE_BUSY);
  } else if (offset == MCKEYCUTTER_REG_COMMAND) {
    start(value, cycle);
  } else {
    at(offset) = value;
  }
}

void Model::start(u32 command, u64 cycle) {
  const Request request{command,
                        read(MCKEYCUTTER_REG_SET),
                        read(MCKEYCUTTER_REG_SOURCE),
                        read(MCKEYCUTTER_REG_DESTINATION),
                        read(MCKEYCUTTER_REG_PUBLIC_KEY),
                        read(MCKEYCUTTER_REG_COUNT),
                        read(MCKEYCUTTER_REG_SEEDS),
                        read(MCKEYCUTTER_REG_RUN_BITS)};
  if (sorter_only_ && request.needs_key_generator()) return refuse(MCKEYCUTTER_CAUSE_COMMAND);
  if (const u32 cause = request.defect(ram_addresses_); cause != 0) return refuse(cause);
  at(MCKEYCUTTER_REG_STATUS) = MCKEYCUTTER_STATUS_BUSY;
  busy_from_ = cycle + 1;
  const u64 first_step = busy_from_ + kStartCycles;
  switch (command) {
    case MCKEYCUTTER_COMMAND_SORT: job_ = start_sort(request, *ram_, first_step); break;
    case MCKEYCUTTER_COMMAND_WIPE:
      job_ = start_wipe(request, *ram_,
                        first_step + (sorter_only_ ? kSorterWipeCycles : wipe_cycles(array_)));
      break;
    default: job_ = start_keys(request, *ram_, first_step, array_);
  }
}

void Model::refuse(u32 cause) {
  u32& status = at(MCKEYCUTTER_REG_STATUS);
  status =
      (status & ~kErrorBits) | MCKEYCUTTER_STATUS_ERROR | cause << MCKEYCUTTER_STATUS_CAUSE_SHIFT;
}

u64 Model::next_event() const {
  if (!job_) return kNever;
  return job_->has_steps() ? job_->due() : job_->due() + kEndCycles;
}

void Model::advance(u64 cycle) {
  while (job_ && next_event() <= cycle) {
    if (job_->has_steps()) {
      job_->step();
    } else {
      end_job();
    }
  }
}

void Model::end_job() {
  JobRecord record = job_->record();
  record.cycles = next_event() - busy_from_;
  activity_.record(record);
  at(MCKEYCUTTER_REG_KEYS) = record.keys;
  at(MCKEYCUTTER_REG_ATTEMPTS) = record.attempts;
  at(MCKEYCUTTER_REG_STATUS) &= kErrorBits;
  if (job_->has_met_bus_error()) {
    refuse(MCKEYCUTTER_CAUSE_BUS);
  } else {
    at(MCKEYCUTTER_REG_STATUS) |= MCKEYCUTTER_STATUS_DONE;
  }
  job_.reset();
}

}  // namespace pqvp::mckeycutter
