#include "vp/tools/trace/trace_formats.hpp"

#include <fmt/format.h>

#include "models/common/registers.hpp"
#include "models/core/hart/csr_file.hpp"
#include "models/vector/state.hpp"

namespace pqvp {
namespace {

constexpr std::size_t kMaxDescriptions = 1 << 18;

std::string hex_bytes(u32 value, u32 size) {
  return fmt::format("0x{:0{}x}", bits(value, 8 * size - 1, 0), 2 * size);
}

}  // namespace

std::string format_for_spike(const Retirement& done) {
  std::string line = fmt::format("core   0: {} {:#010x} ({})", static_cast<int>(done.privilege),
                                 done.pc, hex_bytes(done.in.encoding, done.in.length));
  if (done.in.rd != 0) line += fmt::format(" x{:<2} {:#010x}", done.in.rd, done.rd_value);
  if (!done.vectors.empty()) {
    const vector::Type type(done.vtype);
    line += fmt::format(" e{} m{}{} l{}", 8 << type.width, type.lmul < 0 ? "f" : "",
                        1 << std::abs(type.lmul), done.vl);
  }
  for (const auto& [number, hex] : done.vectors) line += fmt::format(" v{:<2} 0x{}", number, hex);
  for (const auto& [number, value] : done.csrs) {
    line += fmt::format(" c{}_{} {:#010x}", number, core::csr_name(number), value);
  }
  for (const auto& [stores, address, size, value] : done.transfers) {
    line += fmt::format(" mem {:#010x}{}{}", address, stores ? " " : "",
                        stores ? hex_bytes(value, size) : "");
  }
  return line + '\n';
}

std::string TextFormat::format(const Retirement& done) {
  if (descriptions_.size() > kMaxDescriptions) descriptions_.clear();
  std::string& description = descriptions_[u64{done.pc} << 32 | done.in.encoding];
  if (description.empty()) {
    const std::optional<Function> function = image_.symbol_at(done.pc);
    description = fmt::format(
        "{:08x} {:>8} {:<32} {:<36}", done.pc,
        hex_bytes(done.in.encoding, done.in.length).substr(2),
        function ? fmt::format("{}+{:#x}", function->name, done.pc - function->address) : "?",
        disassemble(core::decode(done.in.encoding), done.pc));
  }
  std::string line = fmt::format("{:>10} {}", done.cycle, description);
  if (done.in.rd != 0)
    line += fmt::format(" {}={:#010x}", kRegisterNames[done.in.rd], done.rd_value);
  for (const auto& [number, hex] : done.vectors) line += fmt::format(" v{}=0x{}", number, hex);
  for (const auto& [number, value] : done.csrs) {
    line += fmt::format(" {}={:#010x}", core::csr_name(number), value);
  }
  for (const auto& [stores, address, size, value] : done.transfers) {
    line += fmt::format(" [{:#010x}]{}{}", address, stores ? "=" : "",
                        stores ? hex_bytes(value, size) : "");
  }
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

std::string TextFormat::format(const core::Trap& trap, u64 cycle) {
  return fmt::format("{:>10} {:08x}     trap mcause={:#010x} mtval={:#010x}\n", cycle, trap.pc,
                     static_cast<u32>(trap.cause), trap.value);
}

}  // namespace pqvp
