#pragma once

#include <pqvp/encodings/core.h>

#include <algorithm>
#include <stdexcept>
#include <string_view>

#include "models/core/isa/semantics.hpp"

namespace pqvp::core {

// An instruction set, as how it differs from RV32IMAC, which is therefore 0. The low byte has what
// it adds, and the high byte what it omits.
using Extensions = u16;

inline constexpr u8 kZba = CORE_ISA_ZBA;
inline constexpr u8 kZbb = CORE_ISA_ZBB;
inline constexpr u8 kZbc = CORE_ISA_ZBC;
inline constexpr u8 kZbs = CORE_ISA_ZBS;
inline constexpr u8 kZbkb = CORE_ISA_ZBKB;
inline constexpr u8 kAllExtensions = kZba | kZbb | kZbc | kZbs | kZbkb;
// Not an extension, but it also changes the decoding: an offload's rs3 is always bits 31:27.
inline constexpr u8 kRs3AsInR4 = 0x80;
// In the order of their bits.
inline constexpr std::string_view kExtensionNames[] = {"zba", "zbb", "zbc", "zbs", "zbkb"};

inline constexpr unsigned kOmissionShift = 8;
inline constexpr Extensions kNoMultiply = CORE_OMIT_MULTIPLY << kOmissionShift;
inline constexpr Extensions kNoDivide = CORE_OMIT_DIVIDE << kOmissionShift;
inline constexpr Extensions kNoAmo = CORE_OMIT_AMO << kOmissionShift;
inline constexpr Extensions kNoLrsc = CORE_OMIT_LRSC << kOmissionShift;
inline constexpr Extensions kNoM = kNoMultiply | kNoDivide;
inline constexpr Extensions kNoA = kNoAmo | kNoLrsc;
inline constexpr Extensions kNoC = CORE_OMIT_COMPRESSED << kOmissionShift;

// The bits that must be clear in the address of an instruction.
constexpr u32 misaligned_bits(Extensions extensions) { return (extensions & kNoC) != 0 ? 3 : 1; }

// Which fields an instruction has, and how it is written.
enum class Format : u8 {
  R,
  I,
  Shift,
  Unary,
  Load,
  Store,
  B,
  U,
  J,
  Csr,
  CsrImm,
  Atomic,
  Reserve,
  Bare
};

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
  u8 extensions = 0;  // Any one of these enables it; 0 if RV32IMAC has it.
  Extensions omitted_by = 0;
};

namespace detail {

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
    {"wfi",       0x10500073, 0xffffffff, Format::Bare,    Kind::Wfi, nullptr, 6},
    {"csrrw",     0x00001073, 0x0000707f, Format::Csr,     Kind::Csr, second},
    {"csrrs",     0x00002073, 0x0000707f, Format::Csr,     Kind::Csr, bit_or},
    {"csrrc",     0x00003073, 0x0000707f, Format::Csr,     Kind::Csr, bit_clear},
    {"csrrwi",    0x00005073, 0x0000707f, Format::CsrImm,  Kind::Csr, second},
    {"csrrsi",    0x00006073, 0x0000707f, Format::CsrImm,  Kind::Csr, bit_or},
    {"csrrci",    0x00007073, 0x0000707f, Format::CsrImm,  Kind::Csr, bit_clear},
    {"mul",       0x02000033, 0xfe00707f, Format::R,       Kind::Alu, mul, 1, 0, kNoMultiply},
    {"mulh",      0x02001033, 0xfe00707f, Format::R,       Kind::Alu, mulh, 5, 0, kNoMultiply},
    {"mulhsu",    0x02002033, 0xfe00707f, Format::R,       Kind::Alu, mulhsu, 5, 0, kNoMultiply},
    {"mulhu",     0x02003033, 0xfe00707f, Format::R,       Kind::Alu, mulhu, 5, 0, kNoMultiply},
    {"div",       0x02004033, 0xfe00707f, Format::R,       Kind::Divide, div, 3, 0, kNoDivide},
    {"divu",      0x02005033, 0xfe00707f, Format::R,       Kind::Divide, divu, 3, 0, kNoDivide},
    {"rem",       0x02006033, 0xfe00707f, Format::R,       Kind::Divide, rem, 3, 0, kNoDivide},
    {"remu",      0x02007033, 0xfe00707f, Format::R,       Kind::Divide, remu, 3, 0, kNoDivide},
    {"lr.w",      0x1000202f, 0xf9f0707f, Format::Reserve, Kind::LoadReserved, nullptr, 1, 0, kNoLrsc},
    {"sc.w",      0x1800202f, 0xf800707f, Format::Atomic,  Kind::StoreConditional, nullptr, 1, 0, kNoLrsc},
    {"amoswap.w", 0x0800202f, 0xf800707f, Format::Atomic,  Kind::Amo, second, 2, 0, kNoAmo},
    {"amoadd.w",  0x0000202f, 0xf800707f, Format::Atomic,  Kind::Amo, add, 2, 0, kNoAmo},
    {"amoxor.w",  0x2000202f, 0xf800707f, Format::Atomic,  Kind::Amo, bit_xor, 2, 0, kNoAmo},
    {"amoand.w",  0x6000202f, 0xf800707f, Format::Atomic,  Kind::Amo, bit_and, 2, 0, kNoAmo},
    {"amoor.w",   0x4000202f, 0xf800707f, Format::Atomic,  Kind::Amo, bit_or, 2, 0, kNoAmo},
    {"amomin.w",  0x8000202f, 0xf800707f, Format::Atomic,  Kind::Amo, min, 2, 0, kNoAmo},
    {"amomax.w",  0xa000202f, 0xf800707f, Format::Atomic,  Kind::Amo, max, 2, 0, kNoAmo},
    {"amominu.w", 0xc000202f, 0xf800707f, Format::Atomic,  Kind::Amo, minu, 2, 0, kNoAmo},
    {"amomaxu.w", 0xe000202f, 0xf800707f, Format::Atomic,  Kind::Amo, maxu, 2, 0, kNoAmo},
    {"sh1add",    0x20002033, 0xfe00707f, Format::R,       Kind::Alu, shift_add<1>, 1, kZba},
    {"sh2add",    0x20004033, 0xfe00707f, Format::R,       Kind::Alu, shift_add<2>, 1, kZba},
    {"sh3add",    0x20006033, 0xfe00707f, Format::R,       Kind::Alu, shift_add<3>, 1, kZba},
    {"andn",      0x40007033, 0xfe00707f, Format::R,       Kind::Alu, bit_clear, 1, kZbb | kZbkb},
    {"orn",       0x40006033, 0xfe00707f, Format::R,       Kind::Alu, or_not, 1, kZbb | kZbkb},
    {"xnor",      0x40004033, 0xfe00707f, Format::R,       Kind::Alu, xnor, 1, kZbb | kZbkb},
    {"rol",       0x60001033, 0xfe00707f, Format::R,       Kind::Alu, rol, 1, kZbb | kZbkb},
    {"ror",       0x60005033, 0xfe00707f, Format::R,       Kind::Alu, ror, 1, kZbb | kZbkb},
    {"rori",      0x60005013, 0xfe00707f, Format::Shift,   Kind::AluImm, ror, 1, kZbb | kZbkb},
    {"rev8",      0x69805013, 0xfff0707f, Format::Unary,   Kind::AluImm, rev8, 1, kZbb | kZbkb},
    {"zext.h",    0x08004033, 0xfff0707f, Format::Unary,   Kind::AluImm, pack, 1, kZbb | kZbkb},
    {"clz",       0x60001013, 0xfff0707f, Format::Unary,   Kind::AluImm, clz, 1, kZbb},
    {"ctz",       0x60101013, 0xfff0707f, Format::Unary,   Kind::AluImm, ctz, 1, kZbb},
    {"cpop",      0x60201013, 0xfff0707f, Format::Unary,   Kind::AluImm, cpop, 1, kZbb},
    {"sext.b",    0x60401013, 0xfff0707f, Format::Unary,   Kind::AluImm, extend_byte, 1, kZbb},
    {"sext.h",    0x60501013, 0xfff0707f, Format::Unary,   Kind::AluImm, extend_half, 1, kZbb},
    {"orc.b",     0x28705013, 0xfff0707f, Format::Unary,   Kind::AluImm, orc_b, 1, kZbb},
    {"min",       0x0a004033, 0xfe00707f, Format::R,       Kind::Alu, min, 1, kZbb},
    {"minu",      0x0a005033, 0xfe00707f, Format::R,       Kind::Alu, minu, 1, kZbb},
    {"max",       0x0a006033, 0xfe00707f, Format::R,       Kind::Alu, max, 1, kZbb},
    {"maxu",      0x0a007033, 0xfe00707f, Format::R,       Kind::Alu, maxu, 1, kZbb},
    {"clmul",     0x0a001033, 0xfe00707f, Format::R,       Kind::Alu, clmul<0>, 1, kZbc},
    {"clmulr",    0x0a002033, 0xfe00707f, Format::R,       Kind::Alu, clmul<31>, 1, kZbc},
    {"clmulh",    0x0a003033, 0xfe00707f, Format::R,       Kind::Alu, clmul<32>, 1, kZbc},
    {"bclr",      0x48001033, 0xfe00707f, Format::R,       Kind::Alu, bclr, 1, kZbs},
    {"bclri",     0x48001013, 0xfe00707f, Format::Shift,   Kind::AluImm, bclr, 1, kZbs},
    {"bext",      0x48005033, 0xfe00707f, Format::R,       Kind::Alu, bext, 1, kZbs},
    {"bexti",     0x48005013, 0xfe00707f, Format::Shift,   Kind::AluImm, bext, 1, kZbs},
    {"binv",      0x68001033, 0xfe00707f, Format::R,       Kind::Alu, binv, 1, kZbs},
    {"binvi",     0x68001013, 0xfe00707f, Format::Shift,   Kind::AluImm, binv, 1, kZbs},
    {"bset",      0x28001033, 0xfe00707f, Format::R,       Kind::Alu, bset, 1, kZbs},
    {"bseti",     0x28001013, 0xfe00707f, Format::Shift,   Kind::AluImm, bset, 1, kZbs},
    {"pack",      0x08004033, 0xfe00707f, Format::R,       Kind::Alu, pack, 1, kZbkb},
    {"packh",     0x08007033, 0xfe00707f, Format::R,       Kind::Alu, packh, 1, kZbkb},
    {"brev8",     0x68705013, 0xfff0707f, Format::Unary,   Kind::AluImm, brev8, 1, kZbkb},
    {"zip",       0x08f01013, 0xfff0707f, Format::Unary,   Kind::AluImm, zip, 1, kZbkb},
    {"unzip",     0x08f05013, 0xfff0707f, Format::Unary,   Kind::AluImm, unzip, 1, kZbkb},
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

constexpr bool is_enabled(const Row& row, Extensions extensions) {
  return (row.omitted_by & extensions) == 0 &&
         (row.extensions == 0 || (row.extensions & extensions) != 0);
}

// The bytes that a load or store moves.
constexpr u32 access_size(const Row& row) { return 1U << bits(row.match, 13, 12); }
constexpr bool is_signed_divide(const Row& row) { return bits(row.match, 12, 12) == 0; }

}  // namespace pqvp::core
