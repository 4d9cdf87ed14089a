#include <fmt/format.h>

#include "models/common/block.hpp"
#include "models/common/registers.hpp"
#include "models/core/hart/csr_file.hpp"
#include "models/core/isa/decoder.hpp"

namespace pqvp::core {

std::string disassemble(const Instruction& in, u32 pc) {
  if (in.kind() == Kind::Illegal) return fmt::format(".half {:#06x}", in.encoding);
  if (in.kind() == Kind::Offload) {
    const BlockType* const owner = owner_of(in.encoding);
    if (owner != nullptr && owner->disassemble) {
      if (auto text = owner->disassemble(in.encoding)) return *text;
    }
    return fmt::format(".word {:#010x}", in.encoding);
  }

  const std::string_view name = in.row().name;
  const std::string_view rd = kRegisterNames[in.rd];
  const std::string_view rs1 = kRegisterNames[in.rs1];
  const std::string_view rs2 = kRegisterNames[in.rs2];
  const auto imm = static_cast<i32>(in.imm);
  constexpr std::string_view kOrderings[] = {"", ".rl", ".aq", ".aqrl"};
  const std::string_view ordering = kOrderings[bits(in.encoding, 26, 25)];
  switch (in.row().format) {
    case Format::R: return fmt::format("{} {}, {}, {}", name, rd, rs1, rs2);
    case Format::I:
    case Format::Shift: return fmt::format("{} {}, {}, {}", name, rd, rs1, imm);
    case Format::Unary: return fmt::format("{} {}, {}", name, rd, rs1);
    case Format::Load: return fmt::format("{} {}, {}({})", name, rd, imm, rs1);
    case Format::Store: return fmt::format("{} {}, {}({})", name, rs2, imm, rs1);
    case Format::B: return fmt::format("{} {}, {}, {:#x}", name, rs1, rs2, pc + in.imm);
    case Format::U: return fmt::format("{} {}, {:#x}", name, rd, in.imm >> 12);
    case Format::J: return fmt::format("{} {}, {:#x}", name, rd, pc + in.imm);
    case Format::Csr: return fmt::format("{} {}, {}, {}", name, rd, csr_name(in.imm), rs1);
    case Format::CsrImm:
      return fmt::format("{} {}, {}, {}", name, rd, csr_name(in.imm), bits(in.encoding, 19, 15));
    case Format::Atomic: return fmt::format("{}{} {}, {}, ({})", name, ordering, rd, rs2, rs1);
    case Format::Reserve: return fmt::format("{}{} {}, ({})", name, ordering, rd, rs1);
    case Format::Bare: break;
  }
  return std::string(name);
}

}  // namespace pqvp::core
