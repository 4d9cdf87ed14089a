#include "models/csram/csram.hpp"

#include <fmt/format.h>

#include <cstring>
#include <stdexcept>

#include "models/common/bit_lines.hpp"
#include "models/common/latency.hpp"

namespace pqvp::csram {
namespace {

constexpr AddressRange kAddresses{
    CSRAM_MEMORY_BASE, CSRAM_INSTRUCTION_BASE + CSRAM_INSTRUCTION_BYTES - CSRAM_MEMORY_BASE};
constexpr u64 kPublishedAreaPercent = 5;  // At most, by IEEE Solid-State Circuits Letters 3, 2020.

SettingSpec stages_spec() {
  return {.key = "stages",
          .initial = Schedule::kDefaultStages,
          .min = Schedule::kMinStages,
          .max = Schedule::kMaxStages,
          .help = "Pipeline stages, of which all but four execute; the RTL has 6"};
}

std::vector<AddressWindow> windows(const Settings& settings) {
  return {{{CSRAM_MEMORY_BASE, static_cast<u32>(settings.at("size"))}, "C-SRAM", true},
          {{CSRAM_INSTRUCTION_BASE, CSRAM_INSTRUCTION_BYTES}, "C-SRAM instructions"}};
}

std::string describe_access(bool is_store, u32 offset, u32 value) {
  if (CSRAM_MEMORY_BASE + offset < CSRAM_INSTRUCTION_BASE) {
    return fmt::format("line {}", offset / CSRAM_LINE_BYTES);
  }
  const Instruction in(offset, value);
  if (!is_store || operation_of(in.opcode).compute == nullptr) return "";
  return fmt::format("{} d={} a={} b={}", name_of(in.opcode), in.d, in.a, in.b);
}

}  // namespace

BlockType block_type() {
  const SettingSpec size{.key = "size",
                         .unit = Unit::Bytes,
                         .initial = 256 << 10,
                         .min = 1 << 10,
                         .max = u64{CSRAM_MAX_LINES} * CSRAM_LINE_BYTES,
                         .help = "The size of the memory",
                         .power_of_two = true};
  return {.name = "csram",
          .summary = "Memory of 128-bit lines with a vector ALU",
          .settings = {size, stages_spec(), bit_line_area_spec(kPublishedAreaPercent),
                       bit_line_energy_spec()},
          .make_model = [](const Settings& settings) { return std::make_unique<Model>(settings); },
          .addresses = kAddresses,
          .windows = windows,
          .make_leak_rules = make_leak_rules,
          .stimulus = write_stimulus,
          .stimulus_steps = 1'000'000,
          .coverage = declare_coverage,
          .describe_access = describe_access};
}

Model::Model(const Settings& settings)
    : Block({.state = {.fields = {{"line", sizeof(Line) / sizeof(u32),
                                   static_cast<u32>(settings.at("size") / sizeof(Line))}},
                       .is_memory = true},
             .addresses = kAddresses}),
      lines_(settings.at("size") / sizeof(Line)),
      window_{.memory = {CSRAM_MEMORY_BASE,
                         {reinterpret_cast<u8*>(lines_.data()), settings.at("size")}}},
      schedule_(latency_in(settings, stages_spec())),
      activity_(static_cast<u32>(lines_.size())) {}

[[gnu::flatten]] std::optional<u32> Model::transfer(Access access, u32 address, std::span<u8> data,
                                                    u64 cycle) {
  u32 word = 0;
  if (data.size() == sizeof word) std::memcpy(&word, data.data(), sizeof word);
  const u32 error = error_of(access, address, data.size(), word, static_cast<u32>(lines_.size()));
  if (error != CSRAM_ERROR_NONE) {
    activity_.record_error(error, address, word);
    return std::nullopt;
  }
  u64 grant = 0;
  if (address >= CSRAM_INSTRUCTION_BASE) {
    grant = execute({address, word}, word, cycle);
  } else {
    grant = schedule_.grant_access(access, (address - CSRAM_MEMORY_BASE) / CSRAM_LINE_BYTES, cycle);
    window_.memory.transfer(access, address, data);
  }
  const auto wait = static_cast<u32>(grant - cycle);
  activity_.record(access, address, wait);
  return wait;
}

u64 Model::execute(const Instruction& in, u32 word, u64 cycle) {
  const Operation& operation = operation_of(in.opcode);
  Line& result = lines_[in.d];
  result = operation.compute(operation.reads >= 1 ? lines_[in.a] : result,
                             operation.reads >= 2 ? lines_[in.b] : result, result, word);
  if (on_result) on_result(CSRAM_MEMORY_BASE + in.d * CSRAM_LINE_BYTES, result);
  const u64 grant = schedule_.grant_instruction(in, operation.reads, cycle);
  window_.idle_from = schedule_.idle_from();
  return grant;
}

bool Model::debug_transfer(Access access, u32 address, std::span<u8> data) {
  if (!window_.memory.contains(address, data.size())) return false;
  window_.memory.transfer(access, address, data);
  return true;
}

Footprint Model::footprint_of_store(u32 address, u32 word) {
  return footprint_of(address, word, static_cast<u32>(lines_.size()),
                      [this](u32 index) { return lines_[index]; });
}

void Model::drain() {
  schedule_.clear();
  window_.idle_from = 0;
}

std::vector<u32> Model::save_state() const {
  std::vector<u32> state(window_.memory.bytes.size() / sizeof(u32));
  std::memcpy(state.data(), lines_.data(), window_.memory.bytes.size());
  return state;
}

void Model::load_state(std::span<const u32> state) {
  if (state.size_bytes() != window_.memory.bytes.size()) {
    throw std::invalid_argument("the state is not that of a C-SRAM of this size");
  }
  drain();
  std::memcpy(lines_.data(), state.data(), state.size_bytes());
}

}  // namespace pqvp::csram
