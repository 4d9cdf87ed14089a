#include <algorithm>
#include <array>

#include "models/common/vector_encoding.hpp"
#include "models/core/verification/assembler.hpp"
#include "models/core/verification/frame.hpp"

namespace pqvp::core::frame {
namespace {

constexpr u32 kProgramSteps = 400;
constexpr u32 kLongestPad = 4096;

// Draws encodings from all that there are, and gives each the set-up that keeps the program on its
// course: an address for an access, a landing place for a jump.
class Writer {
 public:
  explicit Writer(Sequence& sequence) : sequence_(sequence) {
    for (u32& reg : hot_) reg = 1 + dice_.below(31);
    hot_[0] = 8 + dice_.below(8);  // Compressed instructions reach only these.
    hot_[1] = 8 + dice_.below(8);
  }

  void write() {
    while (sequence_.steps.size() < kProgramSteps && bytes_ < kMaxCodeBytes / 2) {
      code_ = {};
      if (!write_step()) continue;
      // Without the C extension, an illegal half word must not leave the rest misaligned.
      if ((code_.size() & misaligned_bits(rules_.extensions)) != 0) code_.emit(0);
      bytes_ += code_.size();
      sequence_.steps.emplace_back(step::Code{code_.bytes});
      if (has_interrupts_ && dice_.one_in(interrupt_rarity_)) interrupt(dice_.below(24));
      if (!rules_.is_exact && dice_.one_in(100)) sequence_.reset();  // With its state kept.
    }
  }

 private:
  // These return false to draw again.
  bool write_step() {
    const u32 kind = dice_.below(100);
    if (kind < 10) return set_operands();
    if (rules_.is_exact && dice_.one_in(8)) return read_counter();
    if (kind < 36) return place(draw(dice_.pick(kRows)));
    if (kind < 52) return place(draw(kRows[dice_.between(row_of("jal"), row_of("addi"))]));
    if (kind < 70) return place(draw_compressed());
    if (kind < 76) return place(draw_csr_access());
    if (kind < 79) return reserve();
    if (kind < 80) return rewrite_code();
    if (rules_.has_quirks) return false;
    if (kind < 84) return offload();
    if (kind < 88) return protect();
    if (kind < 92) return place(draw(dice_.pick(kRows)) ^ 1U << dice_.below(32));
    if (kind < 93) return place(dice_.word());
    return kind < 94 && call_host();
  }

  u32 pick_register() { return dice_.chance(70) ? dice_.pick(hot_) : dice_.below(32); }
  u32 pick_scratch() { return std::max(pick_register(), 1U); }

  u32 draw(const Row& row) {
    u32 fields = dice_.word() & 0xfe00'7000;
    for (const unsigned low : {7, 15, 20}) fields |= pick_register() << low;
    if (row.format == Format::B || row.format == Format::J || row.format == Format::Store ||
        row.format == Format::Load || row.format == Format::I) {
      fields = with_immediate(row.format, fields);
    }
    return row.match | (fields & ~row.mask);
  }

  // Mostly a short one, of either sign.
  u32 with_immediate(Format format, u32 fields) {
    const u32 imm = dice_.one_in(4) ? dice_.operand() : static_cast<u32>(dice_.between(-24, 24));
    const u32 split = bits(imm, 11, 5) << 25 | bits(imm, 4, 0) << 7;
    switch (format) {
      case Format::J: return (fields & 0xf80) | Assembler::jump_by(imm);
      case Format::B: return (fields & 0x01ff'f000) | (split & ~0x80U) | bits(imm, 12, 12) << 7;
      case Format::Store: return (fields & 0x01ff'f000) | split;
      default: return (fields & 0xf'ffff) | imm << 20;
    }
  }

  // A field of zeros often makes it another instruction.
  u32 draw_compressed() {
    u32 half = (dice_.word() & 0xfffc) | dice_.below(3);
    if (dice_.one_in(5)) half &= ~0x007cU;
    if (dice_.one_in(10)) half &= ~0x1000U;
    if (dice_.one_in(5)) half = (half & ~0x0f80U) | dice_.pick({0U, 2U, pick_register()}) << 7;
    return half;
  }

  u32 draw_csr_access() {
    const u32 counter = dice_.pick({0U, 1U, 2U, 3U, 3U, 4U, 31U, dice_.below(32)});
    u32 csr = dice_.pick({kMcycle + 0U, kMcycle + 0x80U, kCycle + 0U, kCycle + 0x80U,
                          kMcountinhibit + 0U}) +
              counter;
    if (dice_.one_in(rules_.is_exact ? 4 : 2)) csr = dice_.pick(kNamedCsrs);
    if (dice_.one_in(12)) csr = Pmp::kPmpcfg0 + dice_.below(0x50);
    if (dice_.one_in(8)) csr ^= 1U << dice_.below(12);
    if (dice_.one_in(20))
      csr = dice_.pick({dice_.below(0x1000), u32{kVstart}, u32{kVl}, u32{kVcsr}});
    if (rules_.has_quirks) csr = kMscratch;
    const u32 word = draw(kRows[dice_.between(row_of("csrrw"), row_of("csrrci"))]);
    return (word & (dice_.one_in(3) ? 0x7fffU : 0xf'ffffU)) | csr << 20;
  }

  u32 draw_offload() {
    const u32 opcode = dice_.pick({0x0bU, 0x2bU, 0x5bU, 0x7bU, 0x43U, 0x47U, 0x4bU, 0x4fU, 0x53U,
                                   kVectorOpcode, kVectorOpcode, kVectorOpcode, kVectorOpcode,
                                   kVectorLoadOpcode, kVectorStoreOpcode});
    u32 word = draw(kRows[row_of("offload")]) & ~0x7fU;
    if (dice_.one_in(2)) word &= ~0x4000U;  // Many of these read no register.
    if (dice_.one_in(2)) word = (word & 0x07ff'ffff) | pick_register() << 27;
    return word | opcode;
  }

  bool offload() {
    for (u32 i = 1 + dice_.below(3); i > 0; --i) {
      if (!place(draw_offload())) return false;
    }
    return true;
  }

  // The RTL pays for the hazards of an instruction that traps, and of a jump behind an offload. The
  // model does not, so an exact program has neither.
  void avoid_hazards() {
    if (rules_.is_exact) code_.emit(kRows[row_of("addi")].match);
  }

  bool read_counter() {
    const u32 index = dice_.one_in(3) || rules_.wait_states != 0 ? 0 : 2 + dice_.below(kEvents + 1);
    code_.i_type(row_of("csrrs"), pick_scratch(), 0, kMcycle + index);
    return true;
  }

  bool set_operands() {
    const u32 value = dice_.one_in(6) ? 1U << dice_.below(32) : dice_.lanes();
    code_.set(pick_scratch(), dice_.one_in(8) ? ~value : value);
    return true;
  }

  void interrupt(u32 delay) {
    const u32 lines = dice_.one_in(3) ? dice_.word() & kInterruptBits : 8U << 4 * dice_.below(3);
    sequence_.steps.emplace_back(step::Interrupt{lines, delay});
  }

  // Puts up to two instructions between a register's write and its use, or fetches it from memory.
  void vary_distance(u32 reg) {
    const u32 other = reg % 31 + 1;
    if (dice_.one_in(4)) {
      code_.set(other, kData.base);
      code_.store_word(reg, other, 0);
      code_.load_word(reg, other, 0);
    }
    for (u32 i = dice_.one_in(2) ? 0 : dice_.below(3); i > 0; --i) {
      code_.i_type(row_of("xori"), other, other, dice_.word());
    }
  }

  bool place(u32 encoding) {
    const Instruction in = decode(encoding, rules_.extensions);
    switch (in.kind()) {
      case Kind::Load:
      case Kind::Store: return place_access(in, access_size(in.row()));
      case Kind::LoadReserved:
      case Kind::StoreConditional:
      case Kind::Amo: return place_access(in, 4);
      case Kind::Branch:
      case Kind::Jal: return place_jump(in);
      case Kind::Jalr: return place_register_jump(in);
      case Kind::Csr: return place_csr_access(in);
      case Kind::Mret: return place_return(in);
      case Kind::Wfi:  // The bench wakes it with any line.
        if (!has_interrupts_) return false;
        code_.set(hot_[2], kInterruptBits);
        code_.i_type(row_of("csrrs"), 0, hot_[2], kMie);
        break;
      case Kind::FenceI:
      case Kind::Fence:
        if (rules_.is_exact_and_slow()) return false;
        if (!rules_.has_quirks) break;
        code_.emit(in.row().match);  // Its other fields are reserved.
        return rules_.has_csrs || in.kind() == Kind::Fence;
      case Kind::Ecall:
      case Kind::Ebreak:
      case Kind::Offload:
      case Kind::Illegal:
        if (!may_raise_ || (rules_.has_quirks && in.kind() != Kind::Ecall)) return false;
        avoid_hazards();
        code_.emit(in.encoding);
        avoid_hazards();
        return true;
      default: break;
    }
    code_.emit(in.encoding);
    return true;
  }

  u32 pick_address(u32 size, bool may_be_misaligned) {
    u32 address = kData.base + 4 * dice_.below(dice_.one_in(2) ? 4 : kData.size / 4 - 1);
    if (!boundaries_.empty() && dice_.one_in(2))
      address = dice_.pick(boundaries_) - 4 * dice_.below(2);
    if (!kData.contains(address, 8)) address = kData.base;
    if (may_fault_ && dice_.one_in(8)) {
      address =
          dice_.pick({kData.base, kIsland.base, kIsland.base + kIsland.size}) - 4 * dice_.below(2);
    }
    return address +
           (may_be_misaligned && dice_.one_in(3) ? dice_.below(4) : dice_.below(4 / size) * size);
  }

  bool place_access(const Instruction& in, u32 size) {
    if (in.rs1 == 0 && !may_fault_) return false;
    const bool is_atomic = in.kind() != Kind::Load && in.kind() != Kind::Store;
    if (in.rs1 != 0) {
      const bool may_be_misaligned =
          is_atomic ? may_fault_ && dice_.one_in(3) : rules_.has_misaligned;
      code_.set(in.rs1, pick_address(size, may_be_misaligned) - in.imm);
      vary_distance(in.rs1);
    }
    code_.emit(in.encoding);
    // Another that needs no set-up makes two in a row.
    if (in.rd != in.rs1 && in.rs1 != 0 && !is_atomic && dice_.one_in(3)) {
      const u32 offset = in.imm & 0xfff;
      const u8 row = size == 4 ? row_of("lw") : size == 2 ? row_of("lh") : row_of("lbu");
      size == 4 && dice_.one_in(2) ? code_.store_word(pick_register(), in.rs1, offset)
                                   : code_.i_type(row, pick_register(), in.rs1, offset);
    }
    return true;
  }

  // What a jump passes over is fetched, but must have no effect.
  void pad(u32 bytes) {
    const u32 end = code_.size() + bytes;
    while (code_.size() + 4 <= end && bytes <= 16) {
      code_.emit(dice_.one_in(2) ? draw(kRows[row_of("sw")]) : draw(dice_.pick(kRows)) | 3);
    }
    code_.bytes.resize(end);
  }

  bool place_jump(const Instruction& in) {
    const auto distance = static_cast<i32>(in.imm);
    const auto length = static_cast<u32>(std::abs(distance));
    if (length > kMaxCodeBytes || (in.imm & misaligned_bits(rules_.extensions)) != 0) {
      code_.emit(in.encoding);
      return length > kMaxCodeBytes ? may_fault_ : may_trap_ && !rules_.has_quirks;
    }
    if (length > kLongestPad || (length > 256 && !dice_.one_in(4))) return false;
    if (distance >= 0) {
      if (length != in.length && length < in.length + 4U) return false;
      code_.emit(in.encoding);
      if (length == in.length) return true;
      const bool falls_through = in.kind() == Kind::Branch;
      if (falls_through) code_.jump(length - in.length);
      pad(length - in.length - (falls_through ? 4 : 0));
      return true;
    }
    if (length < 4) return false;
    code_.jump(4 + length);
    code_.jump(length + in.length);
    code_.bytes.resize(code_.size() + length - 4);
    code_.emit(in.encoding);
    return true;
  }

  bool place_register_jump(const Instruction& in) {
    if (in.rs1 == 0 || (may_fault_ && dice_.one_in(4))) {
      const u32 target =
          dice_.one_in(8) ? kData.base - 2 : kIsland.base + 2 * dice_.below(kIsland.size / 2 + 2);
      if (in.rs1 != 0) code_.set(in.rs1, target - in.imm);
      code_.emit(in.encoding);
      return may_fault_;
    }
    const u32 skipped = dice_.below(5) * (misaligned_bits(rules_.extensions) + 1);
    vary_distance(in.rs1);
    code_.emit(in.encoding);
    pad(skipped);
    Assembler target;
    target.point_past(in.rs1, code_.size() - in.imm + dice_.below(2));
    code_.bytes.insert(code_.bytes.begin(), target.bytes.begin(), target.bytes.end());
    return true;
  }

  bool place_csr_access(const Instruction& in) {
    const bool writes = writes_csr(in);
    if (!rules_.has_csrs || (rules_.has_quirks && in.imm != kMscratch)) return false;
    if (writes && Pmp::is_csr(in.imm) && rules_.protection.pmp_regions != 0) return false;
    const bool traps = !csrs_.read(in.imm, 0) || (writes && is_read_only_csr(in.imm));
    if (traps && !may_raise_) return false;
    if (rules_.is_exact_and_slow() && (in.imm & ~31U) == kMcountinhibit) return false;
    if (rules_.is_exact && writes && (in.imm == kMie || in.imm == kMstatus)) return false;
    // Few events at a time tell them apart, and a value near all ones carries into the high half.
    if (in.rs1 != 0 && dice_.one_in(2)) {
      code_.set(in.rs1,
                dice_.pick({1U << dice_.below(kEvents), 0U - dice_.below(40), dice_.word()}));
    }
    if (!writes || in.imm != kMtvec) {
      code_.emit(in.encoding);
      if (dice_.one_in(2)) code_.i_type(row_of("csrrs"), pick_register(), 0, in.imm);
      return true;
    }
    // No trap may come while mtvec leads nowhere.
    const u32 saved = in.rd % 31 + 1;
    const u32 status = saved % 31 + 1;
    code_.i_type(row_of("csrrci"), status, kMstatusMie, kMstatus);
    code_.i_type(row_of("csrrs"), saved, 0, kMtvec);
    code_.emit(in.encoding);
    code_.i_type(row_of("csrrw"), saved, saved, kMtvec);
    code_.i_type(row_of("csrrw"), 0, status, kMstatus);
    return true;
  }

  bool place_return(const Instruction& in) {
    if (!may_trap_ || rules_.has_quirks) return false;
    const u32 reg = pick_scratch();
    code_.i_type(row_of("csrrci"), 0, kMstatusMie, kMstatus);  // An interrupt would change mepc.
    code_.point_past(reg, 8);
    code_.i_type(row_of("csrrw"), 0, reg, kMepc);
    code_.emit(in.encoding);
    return true;
  }

  bool reserve() {
    if ((rules_.extensions & kNoLrsc) != 0) return false;
    const u32 base = pick_scratch();
    const u32 other = base % 31 + 1;
    code_.set(base, pick_address(4, false));
    code_.i_type(row_of("lr.w"), other, base, 0);
    if (dice_.one_in(4)) code_.i_type(row_of("xori"), base, base, 4);
    if (dice_.one_in(4)) code_.store_word(other, base, 0);
    // The handler resumes at the next step, which may be a lone store-conditional.
    if (may_trap_ && dice_.one_in(8)) code_.emit(kRows[row_of("ecall")].match);
    for (u32 i = 1 + dice_.below(2); i > 0; --i) {
      code_.i_type(row_of("sc.w"), other, base, pick_register());
    }
    return true;
  }

  bool rewrite_code() {
    if (!rules_.has_csrs || rules_.is_exact_and_slow() || !sequence_.rtl_has_port("fencei_req_o"))
      return false;
    const u32 base = pick_scratch();
    const u32 word = base % 31 + 1;
    code_.set(word, bits(draw(kRows[row_of("xori")]), 31, 16));
    code_.point_past(base, 8);
    code_.emit(kRows[row_of("sh")].match | word << 20 | base << 15 | 2 << 7);
    code_.emit(kRows[row_of("fence.i")].match);
    code_.emit(kPatchable);
    return true;
  }

  bool call_host() {
    if (!may_raise_) return false;
    for (const u32 word : {0x01f01013U, kRows[row_of("ebreak")].match, 0x40705013U})
      code_.emit(word);
    return true;
  }

  bool protect() {
    if (!may_trap_) return false;
    const u32 reg = pick_scratch();
    const u32 entries = rules_.protection.pmp_regions;
    if (entries == 0 || dice_.one_in(3)) return enter_user_mode(reg);
    const u32 entry = dice_.below(std::min(entries + 2, Pmp::kMaxEntries));
    if (entry == entries - 1) return false;
    const u32 boundary = dice_.one_in(3) ? kIsland.base + dice_.below(kIsland.size)
                                         : kData.base + dice_.below(kData.size);
    boundaries_.push_back(boundary & ~3U);
    code_.set(reg, boundary / 4 | (dice_.one_in(2) ? (1U << dice_.below(7)) - 1 : 0));
    code_.i_type(row_of("csrrw"), pick_register(), reg, Pmp::kPmpaddr0 + entry);
    u32 configuration = dice_.word() & (dice_.one_in(4) ? ~0U : 0x7f7f'7f7f);
    if (entry / 4 == (entries - 1) / 4) {
      const u32 shift = (entries - 1) % 4 * 8;
      configuration = (configuration & ~(0xffU << shift)) | kPermitAll << shift;
    }
    code_.set(reg, configuration);
    code_.i_type(row_of("csrrw"), pick_register(), reg, Pmp::kPmpcfg0 + entry / 4);
    return true;
  }

  bool enter_user_mode(u32 reg) {
    code_.set(reg, dice_.word() & ~kMstatusMpp & ~kMstatusMie);
    code_.i_type(row_of("csrrw"), 0, reg, kMstatus);
    // Otherwise only loads and stores go there, if MPRV is set.
    return dice_.one_in(4) || place(kRows[row_of("mret")].match);
  }

  Sequence& sequence_;
  Dice& dice_ = sequence_.dice;
  Rules rules_{sequence_.settings};
  bool may_trap_ = rules_.has_csrs && !rules_.is_exact;
  // Even an exact program may have the traps that an instruction's encoding decides.
  bool may_raise_ = rules_.has_csrs && !rules_.is_exact_and_slow();
  Totals totals_;
  CsrFile csrs_{totals_, rules_.extensions, rules_.protection};
  bool may_fault_ = may_trap_ && !rules_.has_quirks && sequence_.rtl_has_port("data_err_i") &&
                    sequence_.rtl_has_port("instr_err_i");
  bool has_interrupts_ = may_trap_ && sequence_.rtl_has_port("irq_software_i");
  u32 interrupt_rarity_ = dice_.pick({6, 40, 400});

  std::array<u32, 4> hot_{};     // Few registers make many hazards.
  std::vector<u32> boundaries_;  // Of PMP entries.
  Assembler code_;
  u32 bytes_ = 0;
};

}  // namespace

void write_program(Sequence& sequence) {
  Dice& dice = sequence.dice;
  const u64 added = dice.one_in(2) ? kAllExtensions : dice.below(kAllExtensions + 1);
  const u64 omitted =
      dice.one_in(4) ? dice.pick({kNoM, kNoDivide, kNoA, kNoAmo, kNoLrsc, kNoC, kNoC}) : 0;
  sequence.vary("isa_i", {{"isa", added}});
  sequence.vary("omit_i", {{"isa", added | omitted}});
  sequence.vary("rs3_r4_i", {{"rs3_field", dice.below(2)}});
  sequence.vary("pmp_regions_i", {{"pmp_regions", dice.pick({0, 0, 1, 4, 4, 7, 16})}});
  sequence.vary("user_mode_i", {{"user_mode", dice.below(2)}});
  if (dice.one_in(2)) sequence.vary("vector_i", {{Rules::kHasVector, 1}});
  if (dice.one_in(3)) sequence.vary("slow_memory_i", {{Rules::kWaitStates, 1 + dice.below(3)}});
  if (sequence.is_calm && !Rules(sequence.settings).has_quirks && dice.one_in(2)) {
    sequence.settings[Rules::kIsExact] = 1;
  }
  Writer(sequence).write();
}

}  // namespace pqvp::core::frame
