#include "vp/tools/control/registers.hpp"

#include <fmt/format.h>

#include <cstring>

#include "models/common/registers.hpp"
#include "models/common/vector_encoding.hpp"

namespace pqvp::control {
namespace {

constexpr u32 kFirstCsr = 65;
constexpr u32 kCsrs = 4096;
constexpr u32 kPrivilege = kFirstCsr + kCsrs;
constexpr u32 kFirstVector = kPrivilege + 1;
constexpr u32 kVectors = 32;
constexpr u32 kFirstOfBlocks = kFirstVector + kVectors;
constexpr u32 kFramePointer = 8;

std::string bytes_of(std::span<const u32> words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

std::string register_element(std::string_view name, u32 number, std::size_t bit_count,
                             std::string_view type, std::string_view more = "") {
  return fmt::format(R"(<reg name="{}" regnum="{}" bitsize="{}" type="{}"{}/>)", name, number,
                     bit_count, type, more);
}

std::string_view type_of(std::string_view name) {
  if (name == "ra" || name == "mepc") return "code_ptr";
  return name == "sp" || name == "gp" || name == "tp" || name == "s0" ? "data_ptr" : "int";
}

}  // namespace

std::string Registers::describe() const {
  std::string xml = R"(<?xml version="1.0"?><!DOCTYPE target SYSTEM "gdb-target.dtd"><target>)"
                    R"(<architecture>riscv:rv32</architecture><osabi>none</osabi>)"
                    R"(<feature name="org.gnu.gdb.riscv.cpu">)";
  for (u32 reg = 0; reg < kPc; ++reg) {
    xml += register_element(kRegisterNames[reg], reg, 32, type_of(kRegisterNames[reg]));
  }
  xml += register_element("pc", kPc, 32, "code_ptr");
  xml += R"(</feature><feature name="org.gnu.gdb.riscv.csr">)";
  for (u32 csr = 0; csr < kCsrs; ++csr) {
    if (!read_csr(csr)) continue;
    const std::string name = core::csr_name(csr);
    xml += register_element(name, kFirstCsr + csr, 32, type_of(name));
  }
  // Anywhere else, gdb would list these with the general registers.
  xml += describe_block_state(false);
  if (read(kPrivilege)) {
    xml += R"(</feature><feature name="org.gnu.gdb.riscv.virtual">)" +
           register_element("priv", kPrivilege, 32, "int");
  }
  if (vector_unit_ != nullptr) {
    const std::size_t words = vector_words();
    xml += fmt::format(
        R"(</feature><feature name="org.gnu.gdb.riscv.vector">)"
        R"(<vector id="bytes" type="uint8" count="{}"/><vector id="shorts" type="uint16" count="{}"/>)"
        R"(<vector id="words" type="uint32" count="{}"/><union id="riscv_vector">)"
        R"(<field name="b" type="bytes"/><field name="s" type="shorts"/><field name="w" type="words"/></union>)",
        4 * words, 2 * words, words);
    for (u32 reg = 0; reg < kVectors; ++reg) {
      xml +=
          register_element(fmt::format("v{}", reg), kFirstVector + reg, 32 * words, "riscv_vector");
    }
  }
  if (const std::string arrays = describe_block_state(true); !arrays.empty()) {
    xml += R"(</feature><feature name="org.pqvp.blocks">)" + arrays;
  }
  return xml + "</feature></target>";
}

// Either the single words or the arrays. Like a device's registers, they keep what a function does
// to them when gdb calls it.
std::string Registers::describe_block_state(bool arrays) const {
  std::string types;
  std::string elements;
  u32 number = kFirstOfBlocks;
  for (const StateRegister& reg : block_state_) {
    std::string type = "uint32";
    const u32 own_number = number++;
    if ((reg.count() * reg.words() > 1) != arrays) continue;
    for (const u32 length : {reg.words(), reg.count()}) {
      if (length == 1) continue;
      const std::string element = std::exchange(type, fmt::format("{}x{}", type, length));
      const std::string vector =
          fmt::format(R"(<vector id="{}" type="{}" count="{}"/>)", type, element, length);
      if (types.find(vector) == std::string::npos) types += vector;
    }
    elements +=
        register_element(reg.name(), own_number, std::size_t{32} * reg.count() * reg.words(), type,
                         fmt::format(R"( group="{}" save-restore="no")", reg.block_name()));
  }
  return types + elements;
}

const std::map<std::string, u32>& Registers::numbers() const {
  if (!numbers_.empty()) return numbers_;
  numbers_ = {{"pc", kPc}, {"fp", kFramePointer}};
  for (u32 reg = 0; reg < kPc; ++reg) {
    numbers_.emplace(kRegisterNames[reg], reg);
    numbers_.emplace(fmt::format("x{}", reg), reg);
  }
  for (u32 csr = 0; csr < kCsrs; ++csr) {
    if (read_csr(csr)) numbers_.emplace(core::csr_name(csr), kFirstCsr + csr);
  }
  if (read(kPrivilege)) numbers_.emplace("priv", kPrivilege);
  for (u32 reg = 0; vector_unit_ != nullptr && reg < kVectors; ++reg) {
    numbers_.emplace(fmt::format("v{}", reg), kFirstVector + reg);
  }
  u32 number = kFirstOfBlocks;
  for (const StateRegister& reg : block_state_) numbers_.emplace(reg.name(), number++);
  return numbers_;
}

std::optional<u32> Registers::find(std::string_view name) const {
  std::string key(name);
  std::ranges::replace(key, '.', '_');
  const auto found = numbers().find(key);
  return found == numbers().end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> Registers::names() const {
  std::vector<std::string> all;
  all.reserve(numbers().size());
  for (const auto& [name, number] : numbers()) all.push_back(name);
  return all;
}

std::size_t Registers::vector_words() const {
  return vector_unit_->named_state().element("v", 0).size();
}

std::optional<std::string> Registers::read(u32 number) const {
  if (number - kFirstOfBlocks < block_state_.size())
    return block_state_[number - kFirstOfBlocks].read();
  if (vector_unit_ != nullptr && number - kFirstVector < kVectors) {
    return bytes_of(vector_unit_->named_state().element("v", number - kFirstVector));
  }
  std::optional<u32> value;
  if (number <= kPc) value = number == kPc ? hart_.state().pc : hart_.state().x[number];
  if (number - kFirstCsr < kCsrs) value = read_csr(number - kFirstCsr);
  if (number == kPrivilege && hart_.csrs().protection().user_mode) {
    value = static_cast<u32>(hart_.csrs().privilege());
  }
  return value ? std::optional(bytes_of({&*value, 1})) : std::nullopt;
}

std::optional<u32> Registers::read_csr(u32 csr) const {
  if (vector_csr_name(csr).empty()) return hart_.csrs().read(csr, hart_.port().time());
  if (vector_unit_ == nullptr) return std::nullopt;
  NamedState state = vector_unit_->named_state();
  switch (csr) {
    case kVlenb: return static_cast<u32>(4 * vector_words());
    case kVxsat: return bits(state["vcsr"], 0, 0);
    case kVxrm: return bits(state["vcsr"], 2, 1);
    default: return state[vector_csr_name(csr)];
  }
}

bool Registers::write(u32 number, std::string_view bytes, std::string* refusal) {
  const std::string reason = change(number, bytes);
  if (refusal != nullptr) *refusal = reason;
  return reason.empty();
}

std::string Registers::change(u32 number, std::string_view bytes) {
  const std::optional<std::string> old = read(number);
  if (!old) return "there is no such register";
  if (old->size() != bytes.size()) return fmt::format("the register has {} bytes", old->size());
  if (*old == bytes) return "";
  if (number >= kFirstOfBlocks) return block_state_[number - kFirstOfBlocks].write(bytes);
  if (number >= kFirstVector) {
    NamedState state = vector_unit_->named_state();
    std::memcpy(state.element("v", number - kFirstVector).data(), bytes.data(), bytes.size());
    vector_unit_->load_state(state.words);
    return "";
  }

  u32 value = 0;
  std::memcpy(&value, bytes.data(), sizeof value);
  if (number == kPrivilege) {
    if (value != 0 && value != 3) return "the privilege level is 0 or 3";
    hart_.csrs().set_privilege(static_cast<core::Privilege>(value));
    return "";
  }
  if (number >= kFirstCsr) {
    const u32 csr = number - kFirstCsr;
    if (core::is_read_only_csr(csr)) return core::csr_name(csr) + " is read-only";
    write_csr(csr, value);
  } else if (number == kPc) {
    hart_.state().pc = value & ~core::misaligned_bits(hart_.extensions());
  } else if (number != 0) {
    hart_.state().x[number] = value;
  }
  return "";
}

void Registers::write_csr(u32 csr, u32 value) {
  if (vector_csr_name(csr).empty()) {
    hart_.csrs().write(csr, value);
    return;
  }
  u32 word = value & 7;
  if (csr == kVstart) word = value % (8 * *read_csr(kVlenb));
  if (csr == kVxsat) word = *read_csr(kVxrm) << 1 | (value & 1);
  if (csr == kVxrm) word = (value & 3) << 1 | *read_csr(kVxsat);
  NamedState state = vector_unit_->named_state();
  state[csr == kVstart ? "vstart" : "vcsr"] = word;
  vector_unit_->load_state(state.words);
}

}  // namespace pqvp::control
