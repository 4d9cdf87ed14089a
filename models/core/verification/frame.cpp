#include "models/core/verification/frame.hpp"

#include "models/core/verification/assembler.hpp"

namespace pqvp::core::frame {
namespace {

constexpr u32 kVectors = 0x100;
constexpr u32 kVectorCount = 12;
constexpr u32 kScratch = 31;
constexpr u32 kShortNop = 0x0001;

void write_handler(Assembler& code, const Rules& rules) {
  const auto read = [&code](u32 csr) { code.i_type(row_of("csrrs"), kScratch, 0, csr); };
  const auto leave = [&code] {
    code.load_word(kScratch, 0, kSavedRegister);
    code.emit(kRows[row_of("mret")].match);
  };
  for (u32 i = kVectorCount; i > 0; --i) code.jump(4 * i);
  code.store_word(kScratch, 0, kSavedRegister);
  // Lockstep compares whatever is read.
  for (const u32 csr : {kMepc, kMstatus, kMtval}) {
    if (csr != kMtval || !rules.has_quirks) read(csr);
  }
  read(kMcause);
  code.emit(kRows[row_of("bge")].match | kScratch << 15 | 16 << 7);  // Over the next three.
  code.store_word(kScratch, 0, kAcknowledge);
  leave();

  code.load_word(kScratch, 0, kNextStep);
  code.i_type(row_of("csrrw"), 0, kScratch, kMepc);
  code.load_word(kScratch, 0, kNextMode);
  code.i_type(row_of("csrrs"), 0, kScratch, kMstatus);
  leave();
}

}  // namespace

Rules::Rules(const Settings& settings)
    : extensions(static_cast<Extensions>(settings.at("isa") |
                                         (settings.at("rs3_field") != 0 ? kRs3AsInR4 : 0))),
      protection{static_cast<u8>(settings.at("pmp_regions")), settings.at("user_mode") != 0},
      has_csrs(settings.at("csrs") != 0),
      has_misaligned(settings.at("misaligned") != 0),
      has_quirks(settings.at(kHasQuirks) != 0),
      has_vector(settings.contains(kHasVector)),
      wait_states(settings.contains(kWaitStates) ? static_cast<u32>(settings.at(kWaitStates)) : 0),
      is_exact(settings.contains(kIsExact)) {}

std::vector<u8> prologue(const Rules& rules, Dice& dice) {
  Assembler handler;
  write_handler(handler, rules);
  Assembler code;
  code.jump(kVectors + handler.size());
  code.bytes.resize(kVectors);
  code.bytes.insert(code.bytes.end(), handler.bytes.begin(), handler.bytes.end());

  const auto write = [&code](u32 csr, u32 value) {
    code.set(kScratch, value);
    code.i_type(row_of("csrrw"), 0, kScratch, csr);
  };
  if (rules.has_csrs) {
    // Their values after reset.
    for (const u32 csr : {kMstatus, kMie, kMtvec, kMscratch, kMepc, kMcause, kMtval}) {
      if (!rules.has_quirks) code.i_type(row_of("csrrs"), kScratch, 0, csr);
    }
    write(kMtvec, kCode + kVectors + dice.below(2));
    write(kMie, rules.is_exact ? 0 : kInterruptBits);
    write(kMstatus, kMstatusMpp | kMstatusMie | (rules.has_vector ? dice.below(4) << 9 : 0));
  }
  // The last entry permits everything.
  if (const u32 entries = rules.protection.pmp_regions; entries != 0) {
    write(Pmp::kPmpaddr0 + entries - 1, ~0U);
    write(Pmp::kPmpcfg0 + (entries - 1) / 4, kPermitAll << (entries - 1) % 4 * 8);
  }
  if (rules.is_exact_and_slow()) {
    write(kMcycle, 0);  // The two sides start it at different points of a slow first fetch.
  } else if (rules.is_exact) {
    for (u32 event = 0; event < kEvents; ++event) write(kMcountinhibit + 3 + event, 1U << event);
  }
  for (u32 reg = 1; reg < 32; ++reg) code.set(reg, dice.operand());
  return code.bytes;
}

// Its last instruction runs off the end of memory.
std::vector<u8> island() {
  Assembler code;
  while (code.size() < kIsland.size) {
    code.emit(kRows[row_of("addi")].match);
    code.emit(code.size() % 16 == 12 ? kRows[row_of("ecall")].match : kShortNop);
  }
  code.bytes.resize(kIsland.size - 4);
  code.emit(kShortNop);
  code.emit(kRows[row_of("addi")].match);
  code.bytes.resize(kIsland.size);
  return code.bytes;
}

}  // namespace pqvp::core::frame
