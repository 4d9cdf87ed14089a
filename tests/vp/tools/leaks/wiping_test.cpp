#include "tests/vp/each_implementation.hpp"

namespace pqvp::test {
namespace {

using Json = nlohmann::json;

const Options kCheckWork = {"--check-wiping", "work"};

Options checking_work(Options options) {
  options.insert(options.begin(), kCheckWork.begin(), kCheckWork.end());
  return options;
}

const Json& residues_of(const Run& run) { return run.stats.at("wiping").at("findings"); }

// A program that has a secret word in s1, and macros for the region "work". `spill` leaves
// the word at sp-24.
GuestProgram with_secret(const std::string& body, const std::vector<std::string>& flags = {}) {
  return GuestProgram::assembly(R"(
    .macro begin name=work; la t0, \name; slti x0, t0, 1; .endm
    .macro end; slti x0, x0, 2; .endm
    la s0, key; li t0, 4; slt x0, s0, t0; lw s1, 0(s0)
    )" + body + R"(
    li a0, 0; finish a0
  spill:
    addi sp, sp, -32; sw s1, 8(sp); addi sp, sp, 32
    ret
    .data
  work: .asciz "work"
  other: .asciz "other"
    .balign 16
    .space 256
  lower_top:
  key: .word 0
    .size key, 4
    .balign 16
    .space 256
  upper_top: .word 0)",
                                "rv32ima", flags);
}

struct Left {
  std::string path;   // In wiping_probe.c.
  std::string state;  // Empty for the stack.
  int bits;
  std::string writer = path;
};

void check_left(const std::string& block, const Left& left, const Options& options = {}) {
  Options all = checking_work(options);
  all.insert(all.end(), {"--", left.path});
  const Run run = run_with_stats(PQVP_WIPING_PROBE, all);
  INFO(left.path << "\n" << run.err);
  CHECK(run.status == 121);
  REQUIRE(residues_of(run).size() == 1);
  const Json& finding = residues_of(run)[0];
  CHECK(finding.at("kind") == (left.state.empty() ? "stack" : "block"));
  CHECK(finding.value("block", block) == block);
  CHECK(finding.value("state", "") == left.state);
  CHECK(finding.at("bits") == left.bits);
  CHECK(finding.at("function").get<std::string>().starts_with(left.writer));  // GCC adds ".part".
  all.emplace_back("wiped");
  const Run wiped = run_with_stats(PQVP_WIPING_PROBE, all);
  INFO(wiped.err);
  CHECK(wiped.status == 0);
}

// Checks every path on the model, and the first one on the RTL and in lockstep too.
void check_all_left(const std::string& block, const std::vector<Left>& paths) {
  for (const Left& left : paths) check_left(block, left);
  check_left(block, paths.front(), {"--rtl", block});
  check_left(block, paths.front(), {"--lockstep", block});
}

}  // namespace

TEST_CASE("a secret below sp is reported with its place and its writer, and costs no cycle") {
  const GuestProgram program = GuestProgram::c(R"(
    volatile unsigned key[2];
    __attribute__((noipa)) void use(void) {
      volatile unsigned copies[2];
      copies[0] = key[0] & 0x101;
      copies[1] = key[0] & 0xfff;
    }
    int main(void) {
      __asm__ volatile("slt x0, %0, %1" : : "r"(key), "r"(8) : "memory");
      for (int i = 0; i < 5; i++) {
        __asm__ volatile("slti x0, %0, 1" : : "r"("work") : "memory");
        use();
        __asm__ volatile("slti x0, x0, 2" : : : "memory");
      }
      return 3;
    })");
  const Run run = program.run(kCheckWork);
  CHECK(run.status == 121);
  CHECK(run.stats.at("stop") == "leak");
  CHECK_THAT(run.err,
             contains("'work' leaves 14 secret bits in the stack, sp-8 to sp-3 (0x801ff") &&
                 contains("in use at") && contains("program.c:6") &&
                 contains("unwiped in 1 place, and the firmware exited with 3"));
  REQUIRE(residues_of(run).size() == 1);
  const Json& finding = residues_of(run)[0];
  CHECK(finding.at("sp_offset") == -8);
  CHECK(finding.at("bytes") == 6);
  CHECK(finding.at("line") == 6);
  CHECK(finding.at("count") == 5);
  CHECK(run.stats.at("cycles") == program.run().stats.at("cycles"));
  // A trace makes the core take single steps, and so leaves all to the full rules.
  CHECK(program.run(checking_work({"--trace", "/dev/null"})).stats.at("wiping") ==
        run.stats.at("wiping"));

  const Json& region = run.stats.at("wiping").at("regions").at("work");
  CHECK(region.at("ends") == 5);
  const Json& secrets = region.at("secrets");
  REQUIRE(secrets.size() == 3);
  CHECK(secrets[0].at("symbol") == "key");
  CHECK(secrets[0].at("area") == "static");
  CHECK(secrets[0].at("bytes") == 8);
  CHECK(secrets[1] ==
        Json{{"start", finding.at("start")}, {"bytes", 2}, {"area", "stack"}, {"symbol", ""}});
}

TEST_CASE("only what is below sp when the region ends is unwiped") {
  const auto [body, status] = GENERATE(table<std::string, int>({
      {"begin; call spill; end", 121},
      {"call spill; begin; end", 121},
      {"begin; end; call spill", 0},
      {"begin; call spill; sw zero, -24(sp); end", 0},
      {"begin; call spill; sh zero, -24(sp); sb zero, -22(sp); end", 121},
      {"begin; call spill; addi sp, sp, -24; end", 0},
      {"begin; call spill; addi sp, sp, -20; end", 121},
      {"begin; call spill; end; begin; sw zero, -24(sp); end", 121},
      {"begin; begin; call spill; end; sw zero, -24(sp); end", 121},
      {"begin; begin other; call spill; end; sw zero, -24(sp); end", 0},
      // Clang's alloca computes the new sp in another register.
      {"begin; mv s2, sp; addi t0, sp, -512; andi t0, t0, -64; mv sp, t0; sw s1, 0(sp); mv sp, s2; "
       "end",
       121},
  }));
  INFO(body);
  const GuestProgram program = with_secret(body);
  CHECK(program.run(kCheckWork).status == status);
  CHECK(program.run(checking_work({"--trace", "/dev/null"})).status == status);
}

TEST_CASE("a task's stack ends at the lowest sp that it has had") {
  // The key lies between two tasks' stacks, and both lie below the main one.
  const auto [body, status] = GENERATE(table<std::string, int>({
      {"la sp, upper_top; begin; call spill; end", 121},
      {"la sp, upper_top; begin; call spill; sw zero, -24(sp); end", 0},
      {"la sp, lower_top; call spill; la sp, upper_top; begin; end", 0},
      {"mv s2, sp; la t0, lower_top; mv sp, t0; call spill; mv sp, s2; begin; end", 0},
      {R"(la sp, upper_top; begin; call spill; la s2, upper_top; sw sp, 0(s2)
          la sp, lower_top; addi sp, sp, -16; lw sp, 0(s2); end)",
       121},
      {"lui sp, %hi(upper_top); addi sp, sp, %lo(upper_top); begin; end", 0},
  }));
  INFO(body);
  const GuestProgram program = with_secret(body);
  CHECK(program.run(kCheckWork).status == status);
  CHECK(program.run(checking_work({"--trace", "/dev/null"})).status == status);
}

TEST_CASE("the main stack reaches down to the heap, whose secrets are listed but not findings") {
  const GuestProgram program = GuestProgram::c(R"(
    #include <stdlib.h>
    int main(int argc, char** argv) {
      char* key = malloc(100);
      char* place = argv[argc - 1][0] == 'h' ? key : (char*)__builtin_frame_address(0) - 1500;
      __asm__ volatile("slt x0, %0, %1" : : "r"(place), "r"(100) : "memory");
      __asm__ volatile("slti x0, %0, 1\nslti x0, x0, 2" : : "r"("work") : "memory");
      return 0;
    })");
  const Run heap = program.run(checking_work({"--", "heap"}));
  CHECK(heap.status == 0);
  const Json& secrets = heap.stats.at("wiping").at("regions").at("work").at("secrets");
  REQUIRE(secrets.size() == 1);
  CHECK(secrets[0].at("area") == "heap");
  CHECK(secrets[0].at("bytes") == 100);
  CHECK(residues_of(program.run(checking_work({"--", "stack"}))).at(0).at("bits") == 800);
}

TEST_CASE("secrets that are left in TYRCA are found") {
  check_all_left("tyrca", {{"keccak", "keccak", 5},
                           {"ring", "t, u, a_high", 66},
                           {"operands", "operands", 3},
                           {"restored", "keccak", 15}});
}

TEST_CASE("secrets that the vector unit leaves are found") {
  check_all_left("vector", {{"vector_registers", "v8, v10", 99}, {"vector_store", "", 96}});
}

TEST_CASE("secrets that are left in the C-SRAM are found") {
  check_all_left("csram", {{"csram_memory", "memory", 16},
                           {"csram_instruction", "memory", 4},
                           {"csram_latches", "read latch, source latch", 8},
                           {"csram_load", "read latch", 4}});
}

TEST_CASE("secrets that the cache leaves are found") {
  check_all_left("cache", {{"cache_sense", "sense latches", 512},
                           {"cache_short_wipe", "sense latches", 1024},
                           {"cache_product", "carry latches, predicate latches", 2048},
                           {"cache_transposer", "transposer", 4096},
                           {"cache_store", "", 512}});
}

TEST_CASE("secrets that Mckeycutter leaves are found") {
  check_all_left("mckeycutter", {{"sorter", "sorter", 128, "mckeycutter_start"},
                                 {"key_generator", "key generator", 256, "mckeycutter_start"},
                                 {"dma", "", 128, "mckeycutter_start"},
                                 {"unfinished_wipe", "sorter", 128, "mckeycutter_start"}});
}

TEST_CASE("a reset neither wipes Mckeycutter nor ends a region") {
  const Run run = with_secret(R"(
    la t0, upper_top; li t1, 0x80200000; lw t2, 0(t1); bnez t2, 2f
    sw t0, 0(t1)
    begin
    li t0, 0x48000000; sw s0, 0x10(t0); sw s0, 0x14(t0)
    li t1, 1; sw t1, 0x1c(t0); li t1, 2; sw t1, 0x24(t0); li t1, 4; sw t1, 0(t0)
  1:
    lw t1, 4(t0); andi t1, t1, 1; bnez t1, 1b
    li t1, 5; sw t1, 0(t0)
    li t0, 0x100000; li t1, 0x7777; sw t1, 0(t0)
  2:
    begin; end)")
                      .run(kCheckWork);
  CHECK(run.stats.at("wiping").at("regions").at("work").at("ends") == 1);
  REQUIRE(residues_of(run).size() == 1);
  CHECK(residues_of(run)[0].at("state") == "sorter");
}

TEST_CASE("the two checks work alone and together") {
  const GuestProgram program =
      with_secret("begin; call spill; beqz s1, 1f; 1: end; begin other; end");
  const Run wiping =
      program.run(checking_work({"--check-wiping", "other", "--check-wiping", "work"}));
  CHECK(!wiping.stats.contains("leaks"));
  CHECK_THAT(wiping.err, !contains("secret branch"));
  REQUIRE(residues_of(wiping).size() == 2);
  CHECK(residues_of(wiping)[1].at("region") == "other");
  CHECK(!program.run({"--check-leaks"}).stats.contains("wiping"));
  CHECK(program.run(checking_work({"--check-leaks"})).stats.at("message") ==
        "secrets leak in 1 place, and secrets are left unwiped in 1 place");
}

TEST_CASE("a wiping check that checks nothing says so") {
  const Run misnamed = with_secret("begin; end").run({"--check-wiping", "wrok"});
  CHECK(misnamed.status == 125);
  CHECK_THAT(misnamed.err, contains("no region 'wrok' began") && contains("'work'"));
  const Run open = with_secret("begin").run(kCheckWork);
  CHECK(open.status == 125);
  CHECK_THAT(open.err, contains("the region 'work' never ended"));
  CHECK_THAT(with_secret("begin; end; begin").run(kCheckWork).err, contains("the last call"));

  const GuestProgram idle = GuestProgram::assembly(R"(
    la t0, work; slti x0, t0, 1; slti x0, x0, 2; li a0, 0
    .data
  work: .asciz "work")");
  CHECK_THAT(idle.run(kCheckWork).err, contains("marked nothing as secret, so --check-wiping"));
  for (const Options& bad : {Options{"--check-wiping", ""}, Options{"--check-wiping", "--quiet"},
                             checking_work({"--rtl", "core"})}) {
    const Run run = idle.run(bad);
    CHECK(run.status == 125);
    CHECK_THAT(run.err, contains("--check-wiping needs"));
  }
}

TEST_CASE("a flood of unwiped secrets is cut short") {
  const Run run = with_secret(R"(
    begin
    .rept 150
    addi sp, sp, -4; sw s1, 0(sp)
    .endr
    addi sp, sp, 600; end)",
                              {"-s"})
                      .run(kCheckWork);
  CHECK(run.status == 121);
  CHECK(residues_of(run).size() == 100);
  CHECK(run.stats.at("wiping").at("truncated") == true);
}

}  // namespace pqvp::test
