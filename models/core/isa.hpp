#pragma once

#include <algorithm>
#include <stdexcept>
#include <string_view>

#include "models/common/types.hpp"

namespace pqvp::core {

// Which fields an instruction has, and how it is written.
enum class Format : u8 { R, I, Shift, Load, Store, B, U, J, Csr, CsrImm, Atomic, Reserve, Bare };

// How the hart executes it.
enum class Kind : u8 {
  Alu,
  AluImm,
  Divide,
  Lui,
  Auipc,
  Load,
  Store,
  Branch,
  Jal,
  Jalr,
  Csr,
  Fence,
  FenceI,
  Ecall,
  Ebreak,
  Mret,
  Wfi,
  LoadReserved,
  StoreConditional,
  Amo,
  Offload,
  Illegal,
};

struct Row {
  std::string_view name;
  u32 match;
  u32 mask;
  Format format;
  Kind kind;
  // The result from both operands. For a branch, whether it is taken; for a load, the extension of
  // the bytes read; for a CSR access or an atomic, the new value from the old one and the operand.
  u32 (*compute)(u32 a, u32 b) = nullptr;
  // On the CV32E40P, without hazards, for a branch not taken and for the quickest divisor.
  u8 cycles = 1;
};

namespace detail {

constexpr i32 s(u32 value) { return static_cast<i32>(value); }
constexpr u32 high_word(i64 product) { return static_cast<u32>(product >> 32); }

constexpr u32 add(u32 a, u32 b) { return a + b; }
constexpr u32 sub(u32 a, u32 b) { return a - b; }
constexpr u32 bit_and(u32 a, u32 b) { return a & b; }
constexpr u32 bit_clear(u32 a, u32 b) { return a & ~b; }
constexpr u32 bit_or(u32 a, u32 b) { return a | b; }
constexpr u32 bit_xor(u32 a, u32 b) { return a ^ b; }
constexpr u32 sll(u32 a, u32 b) { return a << (b & 31); }
constexpr u32 srl(u32 a, u32 b) { return a >> (b & 31); }
constexpr u32 sra(u32 a, u32 b) { return s(a) >> (b & 31); }
constexpr u32 eq(u32 a, u32 b) { return a == b; }
constexpr u32 ne(u32 a, u32 b) { return a != b; }
constexpr u32 lt(u32 a, u32 b) { return s(a) < s(b); }
constexpr u32 ge(u32 a, u32 b) { return s(a) >= s(b); }
constexpr u32 ltu(u32 a, u32 b) { return a < b; }
constexpr u32 geu(u32 a, u32 b) { return a >= b; }
constexpr u32 min(u32 a, u32 b) { return std::min(s(a), s(b)); }
constexpr u32 max(u32 a, u32 b) { return std::max(s(a), s(b)); }
constexpr u32 minu(u32 a, u32 b) { return std::min(a, b); }
constexpr u32 maxu(u32 a, u32 b) { return std::max(a, b); }
constexpr u32 first(u32 a, u32 /*b*/) { return a; }
constexpr u32 second(u32 /*a*/, u32 b) { return b; }
constexpr u32 extend_byte(u32 a, u32 /*b*/) { return sign_extend(a, 8); }
constexpr u32 extend_half(u32 a, u32 /*b*/) { return sign_extend(a, 16); }
constexpr u32 mul(u32 a, u32 b) { return a * b; }
constexpr u32 mulh(u32 a, u32 b) { return high_word(i64{s(a)} * s(b)); }
constexpr u32 mulhsu(u32 a, u32 b) { return high_word(i64{s(a)} * b); }
constexpr u32 mulhu(u32 a, u32 b) { return static_cast<u32>(u64{a} * b >> 32); }
// In 64 bits, INT_MIN / -1 does not overflow, and truncates to what the ISA asks for.
constexpr u32 div(u32 a, u32 b) { return b == 0 ? ~0U : static_cast<u32>(i64{s(a)} / s(b)); }
constexpr u32 rem(u32 a, u32 b) { return b == 0 ? a : static_cast<u32>(i64{s(a)} % s(b)); }
constexpr u32 divu(u32 a, u32 b) { return b == 0 ? ~0U : a / b; }
constexpr u32 remu(u32 a, u32 b) { return b == 0 ? a : a % b; }

// One row per instruction feeds the decoder, the disassembler, both engines and the timing.
// clang-format off
inline constexpr Row kRows[] = {
    {"lui",       0x00000037, 0x0000007f, Format::U,       Kind::Lui},
    {"auipc",     0x00000017, 0x0000007f, Format::U,       Kind::Auipc},
    {"jal",       0x0000006f, 0x0000007f, Format::J,       Kind::Jal, nullptr, 2},
    {"jalr",      0x00000067, 0x0000707f, Format::Load,    Kind::Jalr, nullptr, 2},
    {"beq",       0x00000063, 0x0000707f, Format::B,       Kind::Branch, eq},
    {"bne",       0x00001063, 0x0000707f, Format::B,       Kind::Branch, ne},
    {"blt",       0x00004063, 0x0000707f, Format::B,       Kind::Branch, lt},
    {"bge",       0x00005063, 0x0000707f, Format::B,       Kind::Branch, ge},
    {"bltu",      0x00006063, 0x0000707f, Format::B,       Kind::Branch, ltu},
    {"bgeu",      0x00007063, 0x0000707f, Format::B,       Kind::Branch, geu},
    {"lb",        0x00000003, 0x0000707f, Format::Load,    Kind::Load, extend_byte},
    {"lh",        0x00001003, 0x0000707f, Format::Load,    Kind::Load, extend_half},
    {"lw",        0x00002003, 0x0000707f, Format::Load,    Kind::Load, first},
    {"lbu",       0x00004003, 0x0000707f, Format::Load,    Kind::Load, first},
    {"lhu",       0x00005003, 0x0000707f, Format::Load,    Kind::Load, first},
    {"sb",        0x00000023, 0x0000707f, Format::Store,   Kind::Store},
    {"sh",        0x00001023, 0x0000707f, Format::Store,   Kind::Store},
    {"sw",        0x00002023, 0x0000707f, Format::Store,   Kind::Store},
    {"addi",      0x00000013, 0x0000707f, Format::I,       Kind::AluImm, add},
    {"slti",      0x00002013, 0x0000707f, Format::I,       Kind::AluImm, lt},
    {"sltiu",     0x00003013, 0x0000707f, Format::I,       Kind::AluImm, ltu},
    {"xori",      0x00004013, 0x0000707f, Format::I,       Kind::AluImm, bit_xor},
    {"ori",       0x00006013, 0x0000707f, Format::I,       Kind::AluImm, bit_or},
    {"andi",      0x00007013, 0x0000707f, Format::I,       Kind::AluImm, bit_and},
    {"slli",      0x00001013, 0xfe00707f, Format::Shift,   Kind::AluImm, sll},
    {"srli",      0x00005013, 0xfe00707f, Format::Shift,   Kind::AluImm, srl},
    {"srai",      0x40005013, 0xfe00707f, Format::Shift,   Kind::AluImm, sra},
    {"add",       0x00000033, 0xfe00707f, Format::R,       Kind::Alu, add},
    {"sub",       0x40000033, 0xfe00707f, Format::R,       Kind::Alu, sub},
    {"sll",       0x00001033, 0xfe00707f, Format::R,       Kind::Alu, sll},
    {"slt",       0x00002033, 0xfe00707f, Format::R,       Kind::Alu, lt},
    {"sltu",      0x00003033, 0xfe00707f, Format::R,       Kind::Alu, ltu},
    {"xor",       0x00004033, 0xfe00707f, Format::R,       Kind::Alu, bit_xor},
    {"srl",       0x00005033, 0xfe00707f, Format::R,       Kind::Alu, srl},
    {"sra",       0x40005033, 0xfe00707f, Format::R,       Kind::Alu, sra},
    {"or",        0x00006033, 0xfe00707f, Format::R,       Kind::Alu, bit_or},
    {"and",       0x00007033, 0xfe00707f, Format::R,       Kind::Alu, bit_and},
    {"fence",     0x0000000f, 0x0000707f, Format::Bare,    Kind::Fence, nullptr, 4},
    {"fence.i",   0x0000100f, 0x0000707f, Format::Bare,    Kind::FenceI, nullptr, 4},
    {"ecall",     0x00000073, 0xffffffff, Format::Bare,    Kind::Ecall, nullptr, 4},
    {"ebreak",    0x00100073, 0xffffffff, Format::Bare,    Kind::Ebreak, nullptr, 4},
    {"mret",      0x30200073, 0xffffffff, Format::Bare,    Kind::Mret, nullptr, 5},
    {"wfi",       0x10500073, 0xffffffff, Format::Bare,    Kind::Wfi, nullptr, 4},
    {"csrrw",     0x00001073, 0x0000707f, Format::Csr,     Kind::Csr, second},
    {"csrrs",     0x00002073, 0x0000707f, Format::Csr,     Kind::Csr, bit_or},
    {"csrrc",     0x00003073, 0x0000707f, Format::Csr,     Kind::Csr, bit_clear},
    {"csrrwi",    0x00005073, 0x0000707f, Format::CsrImm,  Kind::Csr, second},
    {"csrrsi",    0x00006073, 0x0000707f, Format::CsrImm,  Kind::Csr, bit_or},
    {"csrrci",    0x00007073, 0x0000707f, Format::CsrImm,  Kind::Csr, bit_clear},
    {"mul",       0x02000033, 0xfe00707f, Format::R,       Kind::Alu, mul},
    {"mulh",      0x02001033, 0xfe00707f, Format::R,       Kind::Alu, mulh, 5},
    {"mulhsu",    0x02002033, 0xfe00707f, Format::R,       Kind::Alu, mulhsu, 5},
    {"mulhu",     0x02003033, 0xfe00707f, Format::R,       Kind::Alu, mulhu, 5},
    {"div",       0x02004033, 0xfe00707f, Format::R,       Kind::Divide, div, 3},
    {"divu",      0x02005033, 0xfe00707f, Format::R,       Kind::Divide, divu, 3},
    {"rem",       0x02006033, 0xfe00707f, Format::R,       Kind::Divide, rem, 3},
    {"remu",      0x02007033, 0xfe00707f, Format::R,       Kind::Divide, remu, 3},
    {"lr.w",      0x1000202f, 0xf9f0707f, Format::Reserve, Kind::LoadReserved},
    {"sc.w",      0x1800202f, 0xf800707f, Format::Atomic,  Kind::StoreConditional},
    {"amoswap.w", 0x0800202f, 0xf800707f, Format::Atomic,  Kind::Amo, second, 2},
    {"amoadd.w",  0x0000202f, 0xf800707f, Format::Atomic,  Kind::Amo, add, 2},
    {"amoxor.w",  0x2000202f, 0xf800707f, Format::Atomic,  Kind::Amo, bit_xor, 2},
    {"amoand.w",  0x6000202f, 0xf800707f, Format::Atomic,  Kind::Amo, bit_and, 2},
    {"amoor.w",   0x4000202f, 0xf800707f, Format::Atomic,  Kind::Amo, bit_or, 2},
    {"amomin.w",  0x8000202f, 0xf800707f, Format::Atomic,  Kind::Amo, min, 2},
    {"amomax.w",  0xa000202f, 0xf800707f, Format::Atomic,  Kind::Amo, max, 2},
    {"amominu.w", 0xc000202f, 0xf800707f, Format::Atomic,  Kind::Amo, minu, 2},
    {"amomaxu.w", 0xe000202f, 0xf800707f, Format::Atomic,  Kind::Amo, maxu, 2},
    // The first match wins, so these two catch the rest.
    {"offload",   0x00000003, 0x00000003, Format::R,       Kind::Offload},
    {"illegal",   0x00000000, 0x00000000, Format::Bare,    Kind::Illegal},
};
// clang-format on

}  // namespace detail

using detail::kRows;
inline constexpr std::size_t kRowCount = std::size(kRows);

consteval u8 row_of(std::string_view name) {
  const auto* row = std::ranges::find(kRows, name, &Row::name);
  if (row == std::end(kRows)) throw std::invalid_argument("no such instruction");
  return static_cast<u8>(row - kRows);
}

// The bytes that a load or store moves.
constexpr u32 access_size(const Row& row) { return 1U << bits(row.match, 13, 12); }
constexpr bool is_signed_divide(const Row& row) { return bits(row.match, 12, 12) == 0; }

}  // namespace pqvp::core
