#include "tests/vp/vector_random_cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace pqvp::test {
namespace {

constexpr int kMaskWidth = 1;

struct Type {
  int sew = 8;
  int eighths = 8;  // LMUL.

  bool is_legal() const { return sew <= 4 * eighths; }
  int max_length(int vlen) const { return vlen * eighths / 8 / sew; }
  std::string text(Dice& dice) const {
    const char* const policy = dice.pick({"tu, mu", "ta, mu", "tu, ma", "ta, ma"});
    return fmt::format("e{}, m{}{}, {}", sew, eighths < 8 ? "f" : "",
                       eighths < 8 ? 8 / eighths : eighths / 8, policy);
  }
};

// One random instance of an instruction form.
class Draw {
 public:
  Draw(const VectorForm& form, Type type, int vlen, Dice& dice)
      : form_(form), type_(type), vlen_(vlen), dice_(dice) {}

  VectorCase make() {
    const int most = type_.max_length(vlen_);
    length_ = dice_.one_in(3) ? most : dice_.between(0, most);
    if (dice_.one_in(12)) length_ = dice_.pick({0, 1});
    if (!type_.is_legal()) length_ = 0;
    if (dice_.one_in(3)) load_mask(0);

    std::string text = form_.mnemonic;
    for (std::size_t i = 0; i < form_.operands.size(); ++i) {
      text += (i == 0 ? " " : ", ") + operand(form_.operands[i]);
    }
    if (form_.maskable && dice_.one_in(2)) {
      text += ", v0.t";
      note_source(0, 1, kMaskWidth);
    }

    setup_ += fmt::format("li t0, {}\nvsetvli zero, t0, {}\n", length_, type_.text(dice_));
    setup_ += fmt::format("csrwi vcsr, {}\n", 2 * dice_.below(4) + (dice_.one_in(8) ? 1 : 0));
    if (dice_.one_in(6)) text += set_start();
    const bool is_wide = form_.has('w') && type_.sew < 32 && dice_.one_in(2);
    const bool moves_without_type = form_.operands == "nn" && !type_.is_legal();
    return {setup_, text, is_wide ? 2 * type_.sew : type_.sew, form_.stores(),
            mixes_widths_ || moves_without_type};
  }

 private:
  // QEMU fails to clear vstart after some instructions, and after most if it is past the last
  // element. Returns the code that clears it in those cases, so that all else is still compared.
  std::string set_start() {
    const int start = std::min(dice_.between(1, length_ + 1), vlen_ - 1);
    int end = length_;
    if (form_.has('n')) end = form_.fields * vlen_ / (form_.has('a') ? form_.width : type_.sew);
    // With vstart past their end, whole-register moves crash QEMU 7, and loads QEMU 10.
    if (form_.has('n') && start > end) return "";
    setup_ += fmt::format("li t0, {}\ncsrw vstart, t0\n", start);
    const bool is_kept = form_.mnemonic == "vmv.x.s" || form_.mnemonic == "vmv.s.x" ||
                         form_.mnemonic.starts_with("vslideup");
    return is_kept || start >= end ? "\ncsrwi vstart, 0" : "";
  }

  void load_mask(int number) {
    setup_ += fmt::format("la t0, masks + {}\nvl1re8.v v{}, (t0)\n",
                          dice_.below(kVectorMasks) * vlen_ / 8, number);
  }

  // The first of `fields` groups of `size` registers.
  int place(int size, int fields = 1) {
    if (is_careless_) {
      const int near = dice_.one_in(2) ? first_ : dice_.between(0, 31);
      const int number = (near + dice_.pick({0, 0, 0, size, -size, 1, 2, 4}) + 32) % 32;
      return dice_.one_in(6) ? number : number / size * size;
    }
    const int span = std::min(size * fields, 8);
    const std::uint32_t registers = (1U << span) - 1;
    for (;;) {
      const int number = dice_.between(0, 32 - span) / size * size;
      if ((taken_ & registers << number) != 0) continue;
      taken_ |= registers << number;
      return number;
    }
  }

  void note_source(int first, int registers, int width) {
    for (int number = first; number < std::min(first + registers, 32); ++number) {
      mixes_widths_ |= read_as_[number] != 0 && read_as_[number] != width;
      read_as_[number] = width;
    }
  }

  int registers_for(int width) const {
    return std::clamp(type_.eighths * width / type_.sew / 8, 1, 8);
  }

  int group(int width, int fields = 1) {
    const int number = place(registers_for(width), fields);
    const bool accumulates = form_.mnemonic.find("macc") != std::string::npos;
    if (placed_ != 0 || form_.stores() || accumulates) {
      note_source(number, registers_for(width) * fields, width);
    }
    return number;
  }

  int vector_register(char kind) {
    switch (kind) {
      case 'v': return group(type_.sew, form_.fields);
      case 'w': return group(2 * type_.sew);
      case 'h': return group(type_.sew / 2);
      case 'q': return group(type_.sew / 4);
      case 'e': return group(form_.width, form_.fields);
      case 'n': return place(form_.fields);
      case 'o': return offsets();
      case 'm': return mask();
      default: note_source(0, 1, kMaskWidth); return 0;
    }
  }

  int mask() {
    const int number = place(1);
    if (dice_.one_in(2)) load_mask(number);
    return number;
  }

  int offsets() {
    const int size = registers_for(form_.width);
    const int number = place(size);
    note_source(number, size, form_.width);
    setup_ += fmt::format("la t0, offsets{}\nvl{}re8.v v{}, (t0)\nli t0, {}\nsub a1, a1, t0\n",
                          form_.width, size, number / size * size, vector_offset_bias(form_.width));
    return number;
  }

  std::string scalar(std::uint32_t value) {
    if (value == 0 && dice_.one_in(2)) return "zero";
    setup_ += fmt::format("li a2, {:#x}\n", value);
    return "a2";
  }

  std::string operand(char kind) {
    const int most = type_.max_length(vlen_);
    switch (kind) {
      case 'r': return dice_.one_in(16) ? "zero" : "a0";
      case 'i': return std::to_string(dice_.between(-16, 15));
      case 'u': return std::to_string(dice_.below(dice_.pick({4, 32})));
      case 'x': {
        const bool is_index =
            form_.mnemonic.starts_with("vslide") || form_.mnemonic.starts_with("vrgather");
        if (is_index && !dice_.one_in(3)) return scalar(dice_.below(most + 2));
        return scalar(vector_element(dice_, dice_.one_in(4) ? 32 : type_.sew));
      }
      case 's': {
        const int limit = std::min(vector_reach(vlen_) / std::max(length_, 1), 40);
        return scalar(dice_.one_in(8) ? 0 : dice_.between(-limit, limit));
      }
      case 'a':
        setup_ += fmt::format("la a1, arena + {}\n", dice_.below(8) * dice_.pick({1, 4}));
        return "(a1)";
      default: break;
    }
    const int number = vector_register(kind);
    if (placed_++ == 0) first_ = number;
    return fmt::format("v{}", number);
  }

  const VectorForm& form_;
  Type type_;
  int vlen_;
  Dice& dice_;
  bool is_careless_ = dice_.one_in(3);
  int length_ = 0;
  int first_ = 0;
  int placed_ = 0;
  std::uint32_t taken_ = 1;
  std::array<int, 32> read_as_{};  // The width of each source register's elements.
  bool mixes_widths_ = false;
  std::string setup_;
};

std::string csr_access(Dice& dice, std::string& setup) {
  const std::pair<const char*, std::uint32_t> csrs[] = {
      {"vstart", ~0U}, {"vxsat", ~0U}, {"vxrm", 3},   {"vcsr", ~0U},
      {"vl", ~0U},     {"vtype", ~0U}, {"vlenb", ~0U}};
  // QEMU keeps the upper bits of vxrm.
  const auto& [name, writable] = dice.pick(csrs);
  const char operation = dice.pick({'w', 's', 'c'});
  const std::uint32_t value = dice.one_in(3) ? 0 : dice.word() & writable;
  if (dice.one_in(2)) return fmt::format("csrr{}i a0, {}, {}", operation, name, value % 32);
  setup += fmt::format("li a2, {}\n", value);
  return fmt::format("csrr{} a0, {}, {}", operation, name, value == 0 ? "zero" : "a2");
}

std::string configuration(std::uint32_t vtype, int vlen, Dice& dice, std::string& setup) {
  const std::uint32_t wanted = dice.one_in(4) ? dice.operand() : dice.below(vlen >> dice.below(5));
  setup += fmt::format("li a1, {}\nli a2, {}\n", wanted, vtype);
  const char* const rd = dice.one_in(4) ? "zero" : "a0";
  const char* const rs1 = dice.one_in(4) ? "zero" : "a1";
  if (vtype < 1024 && dice.one_in(3)) {
    return fmt::format("vsetivli {}, {}, {}", rd, dice.below(32), vtype);
  }
  if (vtype < 2048 && dice.one_in(2)) return fmt::format("vsetvli {}, {}, {}", rd, rs1, vtype);
  return fmt::format("vsetvl {}, {}, a2", rd, rs1);
}

}  // namespace

std::vector<VectorCase> vector_form_cases(int vlen, Dice& dice) {
  std::vector<VectorCase> cases;
  for (const VectorForm& form : vector_forms()) {
    for (const int sew : {8, 16, 32}) {
      for (int eighths = 2; eighths <= 64; eighths *= 2) {
        const Type type{sew, eighths};
        if (!type.is_legal() && sew != 16) continue;
        cases.push_back(Draw(form, type, vlen, dice).make());
      }
    }
  }
  return cases;
}

std::vector<VectorCase> vector_configuration_cases(int vlen, Dice& dice) {
  std::vector<VectorCase> cases(1200);
  for (std::uint32_t i = 0; i < cases.size(); ++i) {
    std::string& setup = cases[i].setup;
    const Type before{dice.pick({8, 16, 32}), 2 << dice.below(6)};
    setup = fmt::format("vsetivli zero, {}, {}\n", dice.below(32), before.text(dice));
    setup += fmt::format("csrwi vcsr, {}\n", dice.below(8));
    setup += fmt::format("csrwi vstart, {}\n", dice.below(3));
    std::uint32_t vtype = i % 256;
    if (i >= 512) vtype &= ~0x20U;
    if (i >= 768) vtype = (vtype & 0xcb) | 1U << (8 + i % 24);
    cases[i].instruction =
        i < 840 ? configuration(vtype, vlen, dice, setup) : csr_access(dice, setup);
  }
  return cases;
}

}  // namespace pqvp::test
