#include "vp/tools/control/registers.hpp"

#include <fmt/format.h>

#include <cstring>
#include <set>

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
// gdb writes a register in one packet.
constexpr u32 kMaxRecordWords = 1024;
// With a longer name, `info registers` of gdb 13 prints garbage in place of its padding.
constexpr std::size_t kMaxNameLength = 14;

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

// Returns the type of a field, and adds to `types` what that needs and it lacks.
std::string declare_type(const StateField& field, std::string& types) {
  std::string type = "uint32";
  for (const u32 length : {field.words, field.count}) {
    if (length == 1) continue;
    const std::string element = std::exchange(type, fmt::format("{}x{}", type, length));
    const std::string vector =
        fmt::format(R"(<vector id="{}" type="{}" count="{}"/>)", type, element, length);
    if (types.find(vector) == std::string::npos) types += vector;
  }
  return type;
}

}  // namespace

Registers::Registers(Platform& platform)
    : hart_(platform.core().hart()),
      vector_unit_(platform.blocks().vector_unit()),
      block_state_(StateRegister::records_of(platform, kMaxRecordWords)),
      records_(block_state_.size()) {
  std::ranges::move(StateRegister::fields_of(platform), std::back_inserter(block_state_));
}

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
  xml += describe_records(false);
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
  if (const std::string slices = describe_records(true); !slices.empty()) {
    xml += R"(</feature><feature name="org.pqvp.blocks">)" + slices;
  }
  return xml + "</feature></target>";
}

// A block's first record has its name, unless that is a slice. The others are numbered from 0.
std::vector<std::string> Registers::record_names() const {
  std::vector<std::string> names;
  std::set<std::string> taken;
  std::map<std::string, u32> numbered;
  for (const StateRegister& record : std::span(block_state_).first(records_)) {
    const auto [next, is_first] = numbered.try_emplace(record.block_name(), 0);
    std::string suffix = is_first && !record.is_slice() ? "" : fmt::format("_{}", next->second++);
    std::string name;
    do {
      name =
          record.block_name().substr(0, kMaxNameLength - std::min(kMaxNameLength, suffix.size())) +
          suffix;
      suffix += '_';
    } while (numbers().contains(name) || !taken.insert(name).second);
    names.push_back(name);
  }
  return names;
}

// A slice is a union, which gdb takes for a vector register and so keeps out of the other lists.
// Like a device's registers, all keep what a function does to them when gdb calls it.
std::string Registers::describe_records(bool slices) const {
  const std::vector<std::string> names = record_names();
  std::string types;
  std::string elements;
  for (u32 i = 0; i < records_; ++i) {
    const StateRegister& record = block_state_[i];
    if (record.is_slice() != slices) continue;
    std::string members;
    for (const StateField& field : record.layout().fields) {
      members +=
          fmt::format(R"(<field name="{}" type="{}"/>)", field.name, declare_type(field, types));
    }
    const std::string type = names[i] + "_state";
    types += fmt::format(R"(<{0} id="{1}">{2}</{0}>)", slices ? "union" : "struct", type, members);
    elements +=
        register_element(names[i], kFirstOfBlocks + i, 32 * record.layout().words(), type,
                         fmt::format(R"( group="{}" save-restore="no")", record.block_name()));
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
  for (std::size_t i = records_; i < block_state_.size(); ++i) {
    const StateRegister& field = block_state_[i];
    numbers_.emplace(field.block_name() + "." + field.layout().fields.front().name,
                     kFirstOfBlocks + i);
  }
  return numbers_;
}

std::optional<u32> Registers::find(std::string_view name) const {
  const auto found = numbers().find(std::string(name));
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

std::string Registers::write(u32 number, std::string_view bytes) {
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
