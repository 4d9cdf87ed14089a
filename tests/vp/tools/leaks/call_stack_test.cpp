#include "tests/vp/tools/leaks/findings.hpp"

namespace pqvp::test {
namespace {

const std::string kLeaf = R"(#include <probe.h>
  uint32_t key;
  APART void leaf(void) { BRANCH_ON(WORD(&key)); }
)";

Names leaking_chains(const GuestProgram& program) {
  const Run run = run_both_ways(program, {"--check-leaks"});
  INFO(run.err);
  return chains_of(run.stats.at("leaks").at("findings"));
}

}  // namespace

TEST_CASE("one leaking function is told apart by its callers") {
  const std::string source = R"(#include <probe.h>
    char tag[16], pin[16], guess[16];
    APART int check_tag(void) { return 1 + memcmp(tag, guess, sizeof tag); }
    APART int check_pin(void) { return 1 + memcmp(pin, guess, sizeof pin); }
    int main(void) {
      PQVP_SECRET(tag, sizeof tag);
      PQVP_SECRET(pin, sizeof pin);
      check_tag(); check_pin();
      return 0;
    })";
  const Run run = run_both_ways(with_sdk(source, {"-fno-builtin"}), {"--check-leaks"});
  CHECK_THAT(run.err, contains("called from check_tag at") &&
                          contains("called from check_pin at") &&
                          contains("marked secret in main at") && !contains("_start"));
  const Json& finding = run.stats.at("leaks").at("findings").at(0);
  const Json& paths = finding.at("paths");
  REQUIRE(paths.size() == 2);
  CHECK(chain_of(paths[0].at("stack")) == "memcmp <call< check_tag <call< main");
  CHECK(chain_of(paths[1].at("stack")) == "memcmp <call< check_pin <call< main");
  CHECK(paths[1].at("stack").at(1).at("line") == line_with(source, "int check_pin"));
  CHECK(marks_of(paths[0]) == std::vector{line_with(source, "SECRET(tag")});
  CHECK(marks_of(paths[1]) == std::vector{line_with(source, "SECRET(pin")});
  CHECK(finding.at("stack") == paths[0].at("stack"));
  CHECK(finding.at("origins").size() == 2);
  CHECK(finding.at("count") == paths[0].at("count").get<int>() + paths[1].at("count").get<int>());
}

TEST_CASE("a call stack has inlined calls and tail calls, with or without debug information") {
  const std::string source = kLeaf + R"(
    void (*volatile pointer)(void) = leaf;
    APART void by_pointer(void) { pointer(); }
    APART void tail(void) { by_pointer(); }
    INLINE void inner(void) { tail(); }
    APART void outer(void) { inner(); HIDE(0); }
    int main(void) { PQVP_SECRET(&key, 4); outer(); leaf(); return 0; })";
  const std::string start = "leaf <tail call< by_pointer <tail call< tail <call< ";
  const Names all = {start + "inner <inlining< outer <call< main", "leaf <call< main"};
  CHECK(leaking_chains(with_sdk(source)) == all);
  CHECK(leaking_chains(with_sdk(source, {"-msave-restore"})) == all);
  CHECK(leaking_chains(with_sdk(source, {"-g0"})) ==
        Names{start + "outer <call< main", "leaf <call< main"});

  const Run stripped = with_sdk(source, {"-s"}).run({"--check-leaks"});
  CHECK_THAT(stripped.err, contains("called from 0x8000"));
  CHECK(stripped.stats.at("leaks").at("findings").at(0).at("paths").size() == 2);
}

TEST_CASE("a call stack is right after longjmp and deep recursion") {
  const GuestProgram program = with_sdk(kLeaf + R"(
    #include <setjmp.h>
    jmp_buf back;
    APART void sink(int depth, int jumps) {
      if (depth > 0) sink(depth - 1, jumps); else if (jumps) longjmp(back, 1); else leaf();
      HIDE(0);
    }
    APART void guard(void) { if (setjmp(back) == 0) sink(5, 1); leaf(); HIDE(0); }
    int main(void) { PQVP_SECRET(&key, 4); guard(); sink(500, 0); leaf(); return 0; })");
  const Run run = run_both_ways(program, {"--check-leaks"});
  const Json& paths = run.stats.at("leaks").at("findings").at(0).at("paths");
  REQUIRE(paths.size() == 3);
  CHECK(chain_of(paths[0].at("stack")) == "leaf <call< guard <call< main");
  CHECK(paths[1].at("stack").size() == 65);
  CHECK(paths[1].at("stack_truncated") == true);
  CHECK(chain_of(paths[2].at("stack")) == "leaf <call< main");
  CHECK_THAT(run.err, contains("and further callers"));
}

TEST_CASE("a call stack goes through trap handlers, coroutines and other link registers") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li t0, 4; slt x0, sp, t0; lw s1, 0(sp)
    la t0, handler; csrw mtvec, t0
    call main; li a0, 0; finish a0
  main:
    addi sp, sp, -16; mv s2, ra
    call traps
    jal s3, odd_link
    la s4, coroutine; li s5, 0x80080000
    call yields
    call leaf
    call yields
    addi sp, sp, 16; jr s2
  leaf:
    beqz s1, 1f
  1:
    ret
  traps:
    ecall; ret
  handler:
    mv s6, ra; call leaf; mv ra, s6
    csrr t0, mepc; addi t0, t0, 4; csrw mepc, t0; mret
  odd_link:
    call leaf; jr s3
  yields:
    mv t0, ra; mv ra, s4; mv s4, t0; mv t0, sp; mv sp, s5; mv s5, t0; ret
  coroutine:
    call nested
  nested:
    addi sp, sp, -16; call yields; call leaf; call yields)");
  CHECK(leaking_chains(program) == Names{"leaf <call< handler <exception< traps <call< main",
                                         "leaf <call< odd_link <call< main", "leaf <call< main",
                                         "leaf <call< nested <call< coroutine"});
}

TEST_CASE("calls that never return, and a flood of callers, stay within limits") {
  const Run run = GuestProgram::assembly(R"(
    li t0, 4; slt x0, sp, t0; lw s1, 0(sp); li s0, 200000
  1:
    addi s0, s0, -1; beqz s0, 2f; jal 1b
  2:
    .rept 30
    call leaf
    .endr
    li a0, 0; finish a0
  leaf:
    beqz s1, 3f
  3:
    ret)",
                                         "rv32ima", {"-s"})
                      .run({"--check-leaks"});
  const Json& finding = run.stats.at("leaks").at("findings").at(0);
  CHECK(finding.at("count") == 30);
  CHECK(finding.at("paths").size() == 20);
  CHECK(finding.at("paths_truncated") == true);
}

TEST_CASE("under FreeRTOS each task has its own calls, origins and regions, and no false alarms") {
  const std::string kernel = PQVP_FREERTOS_DIR;
  INFO("scripts/test fetches FreeRTOS into " << kernel);
  const std::string port = kernel + "/portable/GCC/RISC-V";
  const std::string source = read_file(kProgramFolder + "/tasks.c");
  const GuestProgram program = with_sdk(
      source, {"-O1", "-w", "-misa-spec=2.2", "-I" + kernel + "/include", "-I" + port,
               "-I" + port + "/chip_specific_extensions/RISCV_MTIME_CLINT_no_extensions",
               kernel + "/tasks.c", kernel + "/list.c", kernel + "/queue.c", port + "/port.c",
               port + "/portASM.S", kernel + "/portable/MemMang/heap_4.c"});
  const Run run = run_both_ways(program, {"--check-leaks", "--check-uninitialised",
                                          "--check-wiping", "work", "--max-cycles", "10000000"});
  INFO(run.err);
  CHECK(run.status == 121);
  CHECK_THAT(run.err, !contains("exited with") && !contains("warning"));
  for (const char* check : {"leaks", "uninitialised"}) {
    const Json& findings = run.stats.at(check).at("findings");
    REQUIRE(findings.size() == (check == std::string("leaks") ? 2 : 3));
    REQUIRE(findings[0].at("paths").size() == 1);
    CHECK_THAT(
        chain_of(findings[0].at("stack")),
        contains("vApplicationTickHook <call< xTaskIncrementTick") && contains("<interrupt<"));
    Names chains = chains_of(Json::array({findings[1]}));
    std::ranges::sort(chains);
    CHECK(chains == Names{"use <call< first", "use <call< second"});
    for (const Json& path : findings[1].at("paths")) {
      CHECK(path.at("count") == 4);
      const bool is_first = path.at("stack").at(1).at("function") == "first";
      CHECK(marks_of(path) ==
            std::vector{line_with(source, is_first ? "MARK(&keys[0]" : "MARK(&keys[1]")});
    }
  }
  const Json& from_heap = run.stats.at("uninitialised").at("findings").at(2).at("origins").at(0);
  CHECK(chain_of(from_heap.at("stack")) == "pvPortMalloc <call< second");

  const Json& wiping = run.stats.at("wiping");
  CHECK(wiping.at("regions").at("work").at("ends") == 8);
  const auto spill = std::ranges::find(wiping.at("findings"), "spill",
                                       [](const Json& each) { return each.value("function", ""); });
  REQUIRE(spill != wiping.at("findings").end());
  CHECK(spill->at("count") == 4);
  CHECK(chain_of(spill->at("stack")) == "spill <call< second");
}

}  // namespace pqvp::test
