#include <algorithm>
#include <cstring>
#include <utility>

#include "models/vector/forms.hpp"
#include "models/vector/vector.hpp"
#include "models/verification/sequence.hpp"

namespace pqvp::vector {
namespace {

class Program {
 public:
  explicit Program(Sequence& sequence) : sequence_(sequence) {
    // An index of 16 bits, or a long stride, stays inside from the middle.
    ram_ = {dice_.pick({0x8000'0000U, dice_.below(0xffff) << 16}), 0x3'0000};
    if (ram_.base > 0xffff'0000 - ram_.size) ram_.base = 0;
  }

  void write() {
    for (u32 first = 0; first < kRegisters; first += 8) scramble(first);
    for (u32 i = 0; sequence_.steps.size() < 800; ++i) {
      if (dice_.one_in(8)) scramble(8 * dice_.below(4));
      if (i == 0 || dice_.one_in(6)) configure();
      if (dice_.one_in(10)) access_csr();
      instruction();
    }
  }

 private:
  void load_registers(u32 first, u32 count, const std::vector<u32>& words) {
    std::vector<u8> bytes(4 * words.size());
    std::memcpy(bytes.data(), words.data(), bytes.size());
    sequence_.fill(ram_.base, std::move(bytes));
    if (std::exchange(may_start_late_, false)) write_csr(kVstart, 0);
    sequence_.offload((count - 1) << 29 | 0x0285'0000 | first << 7 | kVectorLoadOpcode, ram_.base);
  }

  // Eight registers get elements that are often equal, extreme, or small enough to be an index.
  void scramble(u32 first) {
    const u32 common = dice_.lanes();
    std::vector<u32> words(2 * register_bytes_);
    u32 style = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (i % (register_bytes_ / 4) == 0 && dice_.one_in(2)) style = dice_.below(12);
      const u32 any = dice_.word();
      const u32 mixed = dice_.pick(
          {any, any, dice_.lanes(), dice_.lanes(), common, common ^ 1U << dice_.below(32)});
      const u32 special[] = {0, any & 0x1f1f'1f1f, any & 0x001f'001f, any & 0xf,
                             dice_.one_in(4) ? 1U << any % 32 : 0};
      words[i] = style < std::size(special) ? special[style] : mixed;
    }
    load_registers(first, 8, words);
  }

  void write_csr(u32 number, u32 value) { sequence_.offload(number << 20 | 0x0005'1073, value); }

  void access_csr() {
    const u32 number =
        dice_.pick({kVstart, kVxsat, kVxsat, kVxrm, kVxrm, kVcsr, kVl, kVtype, kVlenb});
    const u32 source = dice_.one_in(3) ? 0 : dice_.below(32);
    u32 word = number << 20 | source << 15 | (dice_.word() & 0x7f80) | 0x73;
    if (dice_.one_in(10)) word ^= 1U << dice_.between(20, 31);
    sequence_.offload(word, source == 0 ? 0 : dice_.operand());
    may_start_late_ = true;
  }

  void configure() {
    u32 vtype = dice_.pick({0x06U, 0x07U, 0x0fU});  // The legal fractions.
    if (dice_.chance(80)) vtype = dice_.pick({0U, 8U, 16U}) + dice_.pick({0U, 0U, 1U, 1U, 2U, 3U});
    width_ = bits(vtype, 4, 3);
    group_ = bits(vtype, 2, 2) == 0 ? 1U << bits(vtype, 1, 0) : 1;
    max_length_ = std::max(Type(vtype).max_length(register_bytes_), 1U);
    vtype |= dice_.below(4) << 6;
    if (dice_.chance(3)) vtype ^= 1U << dice_.below(dice_.one_in(2) ? 6 : 32);

    const u32 length = dice_.one_in(3) ? dice_.operand() : dice_.below(max_length_ + 1);
    const u32 rd = dice_.below(2);
    const u32 rs1 = dice_.one_in(8) ? 0 : 1 + dice_.below(31);
    u32 word = dice_.pick({0x80U << 24 | 12 << 20 | rs1 << 15, (vtype & 0x7ff) << 20 | rs1 << 15,
                           0xcU << 28 | (vtype & 0x3ff) << 20 | (length & 31) << 15});
    if (dice_.one_in(30)) word ^= 1U << dice_.between(25, 31);
    sequence_.offload(word | 7 << 12 | rd << 7 | kVectorOpcode, rs1 == 0 ? 0 : length, vtype);
  }

  // Mostly aligned for its group, or for one that is twice or four times as wide.
  u32 pick_register() {
    const u32 alignment = dice_.one_in(12) ? 1 : group_ << dice_.pick({0, 0, 1, 1, 2});
    return dice_.below(dice_.one_in(4) ? 8 : 32) / alignment * alignment;
  }

  void instruction() {
    const Form& form = dice_.pick(forms());
    Opcode encoding = dice_.pick(form.encodings);
    // Long segments are seldom legal.
    if (const Opcode other = dice_.pick(form.encodings); other.match >> 29 < encoding.match >> 29) {
      encoding = other;
    }
    u32 fields = pick_register() << 7;
    fields |= pick_register() << 20;
    fields |=
        (Fields(encoding.match).has_vs1() && dice_.chance(90) ? pick_register() : dice_.below(32))
        << 15;
    u32 word = encoding.match | (fields & ~encoding.mask);
    if (dice_.one_in(12)) word ^= 1U << dice_.below(32);
    if (dice_.one_in(30)) word = (dice_.word() & ~0x7fU) | bits(word, 6, 0);

    const std::optional<Transfer> transfer = find_transfer(word);
    if (transfer && transfer->is_indexed() && transfer->width == kMaxWidth) load_indices(word);
    if (dice_.one_in(12)) {
      write_csr(kVstart, dice_.below(dice_.pick({4U, max_length_ + 2, 8 * register_bytes_})));
      may_start_late_ = true;
    }
    if (transfer) return access(word);
    const u32 scalar = dice_.pick({dice_.lanes(), dice_.lanes(), dice_.below(4), dice_.below(33),
                                   dice_.below(max_length_ + 2)});
    const bool reads_zero = vector_class(word) == VectorClass::Csr && Fields(word).vs1 == 0;
    sequence_.offload(word, reads_zero ? 0 : scalar, dice_.operand());
  }

  // Random words would all point outside RAM.
  void load_indices(u32 word) {
    if (can_trap_ && dice_.one_in(8)) return;
    std::vector<u32> indices(2 * register_bytes_);
    for (u32& index : indices) index = static_cast<u32>(dice_.between(-1000, 1000));
    if (can_trap_ && dice_.one_in(4)) indices[dice_.below(indices.size())] = dice_.word();
    load_registers(Fields(word).vs2 & ~7U, 8, indices);
  }

  void access(u32 word) {
    u32 address = ram_.base + 0x1'0000 + dice_.below(256);
    if (dice_.one_in(2)) address &= ~3U;
    const int longest = static_cast<int>(std::min(60U, 4096 / register_bytes_));
    const int stride = dice_.one_in(2) ? dice_.between(-4, 4) : dice_.between(-longest, longest);
    if (can_trap_ && dice_.one_in(5)) {
      const u32 reach =
          dice_.below(dice_.pick({8U, max_length_ << width_, 8 * register_bytes_}) + 1);
      address = dice_.one_in(4) ? ram_.base + reach - 4 : ram_.base + ram_.size - reach;
      may_start_late_ = true;
    }
    sequence_.offload(word, address, static_cast<u32>(stride));
    if (can_trap_ && may_start_late_ && dice_.chance(70)) write_csr(kVstart, 0);
  }

  Sequence& sequence_;
  Dice& dice_ = sequence_.dice;
  AddressRange& ram_ = sequence_.ram;
  u32 register_bytes_ = static_cast<u32>(sequence_.settings.at("vlen") / 8);
  bool can_trap_ = sequence_.rtl_has_port("x_result_exc_o");
  bool may_start_late_ = false;
  u32 width_ = 0;
  u32 group_ = 1;
  u32 max_length_ = 1;
};

}  // namespace

void write_stimulus(Sequence& sequence) { Program(sequence).write(); }

}  // namespace pqvp::vector
