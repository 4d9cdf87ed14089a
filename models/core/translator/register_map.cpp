#include "models/core/translator/register_map.hpp"

#include <numeric>

namespace pqvp::core {
namespace {

// Swapping a pinned register for another costs four moves, which a loop pays only once.
constexpr int kTradeCost = 4;
constexpr int kLoopWeight = 8;

}  // namespace

RegisterMap::RegisterMap(const Superblock& block, x86::Assembler& as) : as_(as) {
  const bool loops = block.loops_at(block.steps.back().taken) || block.loops_at(block.end);
  const int weight = loops ? kLoopWeight : 1;
  std::array<int, 32> worth{};
  for (const Superblock::Step& step : block.steps) {
    // A vector instruction's fields mostly name registers of the vector unit.
    const bool is_vector = step.in.kind() == Kind::Offload && block.offloads[step.in.imm].is_vector;
    const int source_weight = is_vector ? 0 : weight;
    worth[step.in.rs1] += source_weight;
    worth[step.in.rs2] += source_weight;
    worth[step.in.rd] += weight;
    written_[step.in.rd] = true;
  }
  for (const u8 guest : kPinnedGuests) worth[guest] += kTradeCost;

  std::array<u8, 31> ranking{};
  std::iota(ranking.begin(), ranking.end(), 1);
  std::ranges::stable_sort(ranking, std::greater{}, [&worth](u8 guest) { return worth[guest]; });
  for (const u8 candidate : ranking) {
    if (std::ranges::find(guests_, candidate) != guests_.end()) continue;
    u8& weakest = *std::ranges::min_element(guests_, {}, [&worth](u8 held) { return worth[held]; });
    if (worth[candidate] <= worth[weakest]) break;
    weakest = candidate;
  }

  slot_of_.fill(kInMemory);
  for (std::size_t slot = 0; slot < guests_.size(); ++slot) {
    slot_of_[guests_[slot]] = static_cast<u8>(slot);
  }
}

void RegisterMap::emit_entry() const {
  for (std::size_t slot = 0; slot < guests_.size(); ++slot) {
    if (guests_[slot] == kPinnedGuests[slot]) continue;
    as_.mov(guest_home(kPinnedGuests[slot]), kHostRegisters[slot]);
    as_.mov(kHostRegisters[slot], guest_home(guests_[slot]));
  }
}

void RegisterMap::emit_exit() const {
  for (std::size_t slot = 0; slot < guests_.size(); ++slot) {
    if (guests_[slot] == kPinnedGuests[slot]) continue;
    if (written_[guests_[slot]]) as_.mov(guest_home(guests_[slot]), kHostRegisters[slot]);
    as_.mov(kHostRegisters[slot], guest_home(kPinnedGuests[slot]));
  }
}

asmjit::Operand RegisterMap::operand(u8 guest) const {
  if (in_register(guest)) return host(guest);
  return guest_home(guest);
}

void RegisterMap::copy_to(const x86::Gpd& destination, u8 guest) const {
  if (guest == 0) {
    as_.mov(destination, 0);
  } else if (operand(guest) != destination) {
    as_.emit(x86::Inst::kIdMov, destination, operand(guest));
  }
}

x86::Gpd RegisterMap::read(u8 guest, const x86::Gpd& scratch) const {
  if (in_register(guest)) return host(guest);
  copy_to(scratch, guest);
  return scratch;
}

void RegisterMap::write(u8 guest, const x86::Gpd& value) const {
  if (guest != 0 && operand(guest) != value) as_.emit(x86::Inst::kIdMov, operand(guest), value);
}

void RegisterMap::write_constant(u8 guest, u32 value) const {
  if (guest != 0) as_.emit(x86::Inst::kIdMov, operand(guest), static_cast<i32>(value));
}

}  // namespace pqvp::core
