#include "models/core/translator/register_map.hpp"

#include <numeric>

namespace pqvp::core {
namespace {

// Trading one register for another costs two moves, and most likely two more later. A loop pays
// that only once.
constexpr int kTradeCost = 2;
constexpr int kLoopWeight = 8;

bool holds(const Assignment& guests, u8 guest) { return std::ranges::count(guests, guest) != 0; }

}  // namespace

Assignment choose_guests(const Superblock& block, const Assignment& before) {
  const int weight = block.loop() != nullptr ? kLoopWeight : 1;
  std::array<int, 32> worth{};
  for (const Step& step : block.steps) {
    // A vector instruction's fields mostly name registers of the vector unit.
    const bool is_vector = step.in.kind() == Kind::Offload && block.offloads[step.in.imm].is_vector;
    const int source_weight = is_vector ? 0 : weight;
    worth[step.in.rs1] += source_weight;
    worth[step.in.rs2] += source_weight;
    worth[step.in.rd] += weight;
  }
  for (const u8 guest : before) worth[guest] += 2 * kTradeCost;
  for (const u8 guest : kPinnedGuests) worth[guest] += kTradeCost / 2;

  std::array<u8, 31> ranking{};
  std::iota(ranking.begin(), ranking.end(), 1);
  std::ranges::stable_sort(ranking, std::greater{}, [&worth](u8 guest) { return worth[guest]; });
  Assignment chosen{};
  std::copy_n(ranking.begin(), chosen.size(), chosen.begin());

  // Each keeps the host register that it has, or else gets its pinned one, or else any.
  Assignment guests{};
  for (const Assignment& wish : {before, kPinnedGuests}) {
    for (std::size_t slot = 0; slot < guests.size(); ++slot) {
      if (guests[slot] == 0 && holds(chosen, wish[slot]) && !holds(guests, wish[slot])) {
        guests[slot] = wish[slot];
      }
    }
  }
  for (const u8 guest : chosen) {
    if (!holds(guests, guest)) *std::ranges::find(guests, 0) = guest;
  }
  return guests;
}

// All stores come first, since a guest may move from one host register to another.
void emit_trade(const Assignment& from, const Assignment& to, x86::Assembler& as) {
  for (std::size_t slot = 0; slot < from.size(); ++slot) {
    if (from[slot] != to[slot]) as.mov(guest_home(from[slot]), kHostRegisters[slot]);
  }
  for (std::size_t slot = 0; slot < from.size(); ++slot) {
    if (from[slot] != to[slot]) as.mov(kHostRegisters[slot], guest_home(to[slot]));
  }
}

RegisterMap::RegisterMap(const Assignment& guests, x86::Assembler& as) : as_(as) {
  slot_of_.fill(kInMemory);
  for (std::size_t slot = 0; slot < guests.size(); ++slot) {
    slot_of_[guests[slot]] = static_cast<u8>(slot);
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
