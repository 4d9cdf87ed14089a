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

std::string bytes_of(std::span<const u32> words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

std::string register_element(std::string_view name, u32 number, std::size_t bit_count,
                             std::string_view type) {
  return fmt::format(R"(<reg name="{}" regnum="{}" bitsize="{}" type="{}"/>)", name, number,
                     bit_count, type);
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
  return xml + "</feature></target>";
}

std::optional<u32> Registers::find(std::string_view name) const {
  if (name == "pc") return kPc;
  for (u32 reg = 0; reg < kPc; ++reg) {
    if (name == kRegisterNames[reg] || name == fmt::format("x{}", reg)) return reg;
  }
  for (u32 csr = 0; csr < kCsrs; ++csr) {
    if (read_csr(csr) && name == core::csr_name(csr)) return kFirstCsr + csr;
  }
  return std::nullopt;
}

std::vector<std::string> Registers::names() const {
  return {std::begin(kRegisterNames), std::end(kRegisterNames)};
}

std::size_t Registers::vector_words() const {
  return vector_unit_->named_state().element("v", 0).size();
}

std::optional<std::string> Registers::read(u32 number) const {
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

bool Registers::write(u32 number, std::string_view bytes) {
  const std::optional<std::string> old = read(number);
  if (!old || old->size() != bytes.size()) return false;
  if (*old == bytes) return true;
  if (number >= kFirstVector) {
    NamedState state = vector_unit_->named_state();
    std::memcpy(state.element("v", number - kFirstVector).data(), bytes.data(), bytes.size());
    vector_unit_->load_state(state.words);
    return true;
  }

  u32 value = 0;
  std::memcpy(&value, bytes.data(), sizeof value);
  if (number == kPrivilege) {
    if (value != 0 && value != 3) return false;
    hart_.csrs().set_privilege(static_cast<core::Privilege>(value));
    return true;
  }
  if (number >= kFirstCsr) return write_csr(number - kFirstCsr, value);
  if (number == kPc) {
    hart_.state().pc = value & ~core::misaligned_bits(hart_.extensions());
  } else if (number != 0) {
    hart_.state().x[number] = value;
  }
  return true;
}

bool Registers::write_csr(u32 csr, u32 value) {
  if (core::is_read_only_csr(csr)) return false;
  if (vector_csr_name(csr).empty()) {
    hart_.csrs().write(csr, value);
    return true;
  }
  u32 word = value & 7;
  if (csr == kVstart) word = value % (8 * *read_csr(kVlenb));
  if (csr == kVxsat) word = *read_csr(kVxrm) << 1 | (value & 1);
  if (csr == kVxrm) word = (value & 3) << 1 | *read_csr(kVxsat);
  NamedState state = vector_unit_->named_state();
  state[csr == kVstart ? "vstart" : "vcsr"] = word;
  vector_unit_->load_state(state.words);
  return true;
}

}  // namespace pqvp::control
