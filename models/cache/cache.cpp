#include "models/cache/cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "models/cache/schedule.hpp"

namespace pqvp::cache {

namespace {

std::optional<u8> operands_read(u32 instruction) {
  const std::optional<Operation> operation = operation_of(instruction);
  if (!operation) return std::nullopt;
  switch (*operation) {
    case Operation::Info: return kRs1;
    case Operation::Configure: return kRs1 | kRs2;
    case Operation::Copy:
    case Operation::Not:
    case Operation::Set:
    case Operation::ToPlanes:
    case Operation::FromPlanes: return kRs1 | kRs3;
    default: return kRs1 | kRs2 | kRs3;
  }
}

}  // namespace

BlockType block_type() {
  return {.name = "cache",
          .summary = "Write-back data cache that computes on its lines",
          .settings = setting_specs(),
          .disassemble = disassemble,
          .make_model = [](const Settings& settings) { return std::make_unique<Model>(settings); },
          .operands_read = operands_read,
          .make_leak_rules = make_leak_rules,
          .opcodes = {{CACHE_OPCODE_LINES}, {CACHE_OPCODE_ARRAYS}},
          .stimulus = write_stimulus,
          .stimulus_steps = 60'000,
          .coverage = declare_coverage};
}

Model::Model(const Settings& settings)
    : config_(settings),
      tags_(config_, activity_),
      backing_(config_.line_size),
      window_{.kind = DirectWindow::Kind::Permitted,
              .line_shift = static_cast<u32>(std::countr_zero(config_.line_size)),
              .refills = &activity_.refills(),
              .permissions = tags_.permissions(),
              .asks_for_each_word = config_.hit_cycles != 0,
              .lets_initiator_dirty = true} {
  shape = {.state = {{{.name = "width", .min = 1, .max = CACHE_MAX_BITS},
                      {.name = "polynomial"},
                      {.name = "tag", .count = config_.lines(), .is_writable = false}}},
           .is_cache = true};
}

void Model::connect_memory(MemoryTarget& memory, AddressRange addresses) {
  require_whole_lines(addresses, config_);
  backing_.connect(memory, addresses);
  memory.on_window_change = [this] { refresh_window(); };
  refresh_window();
}

void Model::refresh_window() {
  backing_.refresh();
  window_.memory = backing_.direct();
  tags_.revoke_permissions();
  if (on_window_change) on_window_change();
}

std::optional<u32> Model::transfer(Access access, u32 address, std::span<u8> data, u64 cycle) {
  if (!window_.memory.contains(address, data.size())) [[unlikely]] {
    return transfer_over_link(access, address, data, cycle);
  }
  window_.memory.transfer(access, address, data);
  return request_permission(access, address);
}

[[gnu::flatten]] u32 Model::request_permission(Access access, u32 address) {
  return tags_.touch(access, address, true);
}

// The model keeps no data, so even a hit must reach the memory, and does so without time if it can.
// A miss pays the memory's wait for each word of its line.
std::optional<u32> Model::transfer_over_link(Access access, u32 address, std::span<u8> data,
                                             u64 cycle) {
  MemoryTarget& memory = backing_.link();
  const bool hits = tags_.holds(address);
  const bool is_done = hits && memory.debug_transfer(access, address, data);
  const std::optional<u32> word_wait = is_done ? 0 : memory.transfer(access, address, data, cycle);
  if (!word_wait) return std::nullopt;
  return tags_.touch(access, address, false) + (hits ? 0 : *word_wait * (config_.line_size / 4));
}

bool Model::debug_transfer(Access access, u32 address, std::span<u8> data) {
  return backing_.addresses().contains(address, static_cast<u32>(data.size())) &&
         backing_.link().debug_transfer(access, address, data);
}

bool Model::writes_rd(u32 instruction) const {
  const std::optional<Operation> operation = operation_of(instruction);
  return operation == Operation::Compare || operation == Operation::Info;
}

OffloadResponse Model::offload(const OffloadRequest& request) {
  const std::optional<Operation> operation = operation_of(request.instruction);
  if (!operation) return {};
  OffloadResponse response = execute(*operation, request);
  if (response.accepted) response.cycles += config_.offload_cycles;
  activity_.record(request, response);
  return response;
}

OffloadResponse Model::execute(Operation operation, const OffloadRequest& request) {
  if (operation == Operation::Info) return answer(request.operands[0]);
  if (operation == Operation::Configure)
    return configure({request.operands[0], request.operands[1]});

  const Command command(operation, request, format_, config_);
  if (std::optional<std::string> defect = command.defect(backing_.addresses()))
    return reject(std::move(*defect));
  Cost cost = schedule(command, config_.row_lines(), tags_, config_.step_cycles);
  activity_.record_lines(command);
  if (cost.slow) activity_.record_slow_instruction(*this);
  if (on_result) backing_.announce(command);
  const u32 result = backing_.compute(command, cost.cycles);
  if (on_result && command.writes()) {
    const Operand destination = command.operands().front();
    if (const RamView ram = window_.memory; ram.contains(destination.address, destination.bytes)) {
      on_result(destination.address, {ram.at(destination.address), destination.bytes});
    }
  }
  return {
      .accepted = true, .writes_rd = !command.writes(), .result = result, .cycles = cost.cycles};
}

OffloadResponse Model::answer(u32 question) {
  OffloadResponse response{.accepted = true, .writes_rd = true, .cycles = 1};
  switch (question) {
    case CACHE_INFO_LINE_BYTES: response.result = config_.line_size; break;
    case CACHE_INFO_ROW_LINES: response.result = config_.row_lines(); break;
    case CACHE_INFO_CACHE_BYTES: response.result = config_.lines() * config_.line_size; break;
    case CACHE_INFO_ARRAY_BITS: response.result = format_.width; break;
    case CACHE_INFO_POLYNOMIAL: response.result = format_.polynomial; break;
    default: return reject(fmt::format("cinfo has no question {}", question));
  }
  return response;
}

OffloadResponse Model::configure(const ArrayFormat& format) {
  if (format.width == 0 || format.width > CACHE_MAX_BITS) {
    return reject(fmt::format("the width is {}, not 1 to {}", format.width, CACHE_MAX_BITS));
  }
  format_ = format;
  return {.accepted = true, .cycles = 1};
}

OffloadResponse Model::reject(std::string reason) {
  rejection_reason_ = std::move(reason);
  return {};
}

std::vector<u32> Model::save_state() const {
  std::vector<u32> state = tags_.save();
  state.insert(state.begin(), {format_.width, format_.polynomial});
  return state;
}

void Model::load_state(std::span<const u32> state) {
  if (state.size() < 2) throw std::invalid_argument("the state is not a cache's");
  tags_.load(state.subspan(2));
  format_ = {state[0], state[1]};
}

}  // namespace pqvp::cache
