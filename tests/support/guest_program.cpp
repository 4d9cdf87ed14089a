#include "tests/support/guest_program.hpp"

#include <iostream>
#include <stdexcept>

namespace pqvp::test {
namespace {

constexpr std::string_view kPrologue = R"(
  .macro finish code
  slli t1, \code, 16
  li t0, 0x3333
  bnez t1, 99f
  li t0, 0x5555
99:
  or t0, t0, t1
  li t1, 0x100000
  sw t0, 0(t1)
  j .
  .endm
  .option norelax
  .globl _start
_start:
  li sp, 0x80100000
)";

}  // namespace

void cross_compile(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "riscv64-unknown-elf-gcc");
  const Outcome outcome = run_program(arguments);
  if (outcome.status != 0) throw std::runtime_error(outcome.err);
}

bool skips_for_compiler() {
  const std::string version = run_program({"riscv64-unknown-elf-gcc", "-dumpfullversion"}).out;
  if (version.starts_with("12.2.")) return false;
  std::cout << "SKIPPED: these figures are for GCC 12.2, and this is " << version;
  return true;
}

std::string assemble(const std::string& source, const std::string& march) {
  const ScratchDir folder;
  write_file(folder / "code.s", ".option norelax\norigin:\n" + source);
  cross_compile({"-march=" + march + "_zicsr_zifencei", "-mabi=ilp32", "-nostdlib",
                 "-Wl,-Ttext=0,-e0", folder / "code.s", "-o", folder / "code.elf"});
  run_program(
      {"riscv64-unknown-elf-objcopy", "-Obinary", folder / "code.elf", folder / "code.bin"});
  return read_file(folder / "code.bin");
}

nlohmann::json Run::results() const {
  nlohmann::json same = {{"status", status}, {"output", to_hex(out)}};
  for (const char* key : {"stop", "message", "cycles", "instructions", "regions"}) {
    same[key] = stats.at(key);
  }
  for (const auto& [name, block] : stats.at("blocks").items()) same[name] = block.at("counters");
  return same;
}

Run run_with_stats(const std::string& firmware, const std::vector<std::string>& options,
                   const ProcessOptions& process) {
  const ScratchDir folder;
  const std::string stats = folder / "stats.json";
  std::vector<std::string> arguments = {"run", firmware, "--stats", stats};
  arguments.insert(arguments.end(), options.begin(), options.end());
  Run run{run_pqvp(arguments, process)};
  if (std::filesystem::exists(stats)) run.stats = nlohmann::json::parse(read_file(stats));
  return run;
}

GuestProgram GuestProgram::assembly(const std::string& source, const std::string& march,
                                    const std::vector<std::string>& flags) {
  GuestProgram program;
  const std::string file = *program.folder_ / "program.s";
  write_file(file, std::string(kPrologue) + source + "\n.text\n  finish a0\n");
  std::vector<std::string> arguments = {"-march=" + march + "_zicsr_zifencei",
                                        "-mabi=ilp32",
                                        "-nostdlib",
                                        "-g",
                                        "-Wl,-N,-Ttext=0x80000000",
                                        file,
                                        "-o",
                                        program.elf()};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  cross_compile(arguments);
  return program;
}

GuestProgram GuestProgram::c(const std::string& source, const std::vector<std::string>& flags) {
  GuestProgram program;
  const std::string file = *program.folder_ / "program.c";
  write_file(file, source);
  std::vector<std::string> arguments = {
      "-march=rv32imac",
      "-mabi=ilp32",
      "-O1",
      "-g",
      "--specs=picolibc.specs",
      "--oslib=semihost",
      "--crt0=semihost",
      file,
      "-o",
      program.elf(),
      "-Wl,--defsym=__flash=0x80000000,--defsym=__flash_size=0x100000",
      "-Wl,--defsym=__ram=0x80100000,--defsym=__ram_size=0x100000,--defsym=__stack_size=0x10000"};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  cross_compile(arguments);
  return program;
}

}  // namespace pqvp::test
