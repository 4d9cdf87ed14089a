#include "models/cache/cache.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "models/cache/compute.hpp"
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
          .operands_read = operands_read};
}

Model::Model(const Settings& settings) : config_(settings), tags_(config_, activity_) {}

u32 Model::transfer(Access access, u32 address, std::span<u8> data) {
  debug_transfer(access, address, data);
  return tags_.touch(access, address);
}

void Model::debug_transfer(Access access, u32 address, std::span<u8> data) {
  ram_.transfer(access, address, data);
}

OffloadResponse Model::offload(const OffloadRequest& request) {
  const std::optional<Operation> operation = operation_of(request.instruction);
  if (!operation) return {};
  const OffloadResponse response = execute(*operation, request);
  activity_.record(request, response);
  return response;
}

OffloadResponse Model::execute(Operation operation, const OffloadRequest& request) {
  if (operation == Operation::Info) return answer(request.operands[0]);
  if (operation == Operation::Configure)
    return configure({request.operands[0], request.operands[1]});

  const Command command(operation, request, format_, config_);
  if (std::optional<std::string> defect = command.defect(ram_)) return reject(std::move(*defect));
  const Cost cost = schedule(command, config_.row_lines(), tags_);
  if (cost.slow) activity_.record_slow_instruction(*this);
  return {.accepted = true,
          .writes_rd = !command.writes(),
          .result = compute(command, ram_),
          .cycles = cost.cycles};
}

OffloadResponse Model::answer(u32 question) {
  OffloadResponse response{.accepted = true, .writes_rd = true, .cycles = 1};
  switch (question) {
    case CACHE_INFO_LINE_BYTES: response.result = config_.line_size; break;
    case CACHE_INFO_ROW_LINES: response.result = config_.row_lines(); break;
    case CACHE_INFO_CACHE_BYTES: response.result = config_.lines() * config_.line_size; break;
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
