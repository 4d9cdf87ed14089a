#include "tests/vp/tools/leaks/findings.hpp"

namespace pqvp::test {
namespace {

const Options kCheck = {"--check-uninitialised"};

// Each finding as its kind, and the kind and the function or symbol of its first origin.
Names uses_in(const Run& run) {
  Names uses;
  for (const Json& finding : run.stats.at("uninitialised").at("findings")) {
    const Json& origin = finding.at("origins").at(0);
    std::string text = finding.value("kind", "") + ": " + origin.value("kind", "");
    if (origin.contains("symbol")) text += " " + origin.value("symbol", "");
    if (origin.contains("stack")) text += " " + origin.at("stack").at(0).value("function", "");
    uses.push_back(text);
  }
  return uses;
}

}  // namespace

TEST_CASE("a branch, jump or address that depends on unwritten RAM is a finding") {
  const auto [body, uses] = GENERATE(table<std::string, Names>({
      {"beqz s1, 1f; 1:", {"branch: ram"}},
      {"add t0, sp, s1; lw t0, -4(t0); sw zero, 0(sp)", {"load address: ram"}},
      {"add t0, sp, s1; sw zero, -4(t0)", {"store address: ram"}},
      {"la t0, 1f; add t0, t0, s1; jr t0; 1:", {"jump target: ram"}},
      {"li t0, 3; divu t0, t0, s1; beqz t0, 1f; 1:", {"branch: ram"}},
      {"li t0, 0x40000000; lw t0, 0(t0); beqz t0, 1f; 1:", {"branch: ram"}},
      {"lw t0, kept; beqz t0, 1f; 1:", {"branch: variable kept"}},
      {"sb zero, 0(s0); lh t0, 0(s0); beqz t0, 1f; 1:", {"branch: ram"}},
      {"sw s1, 8(s0); divu t0, s1, s1; mul t0, t0, s1; csrw mscratch, t0", {}},
      {"sb zero, 0(s0); lw t0, 0(s0); andi t0, t0, 0xff; beqz t0, 1f; 1:", {}},
      {"li t1, 0xff; xori t0, s1, 5; and t0, t0, t1; xor t0, t0, s1; and t0, t0, t1; beqz t0, 1f; "
       "1:",
       {}},
      {"andi t0, s1, 0xff; xor t0, t0, s1; beqz t0, 1f; 1:", {"branch: ram"}},
      {"slli t0, s1, 8; srli t0, t0, 8; xor t0, t0, s1; slli t0, t0, 8; beqz t0, 1f; 1:", {}},
      {"slli t0, s1, 8; srli t0, t0, 7; xor t0, t0, s1; slli t0, t0, 8; beqz t0, 1f; 1:",
       {"branch: ram"}},
      {"mv t1, s1; lw s1, 4(s0); xor t0, t1, s1; beqz t0, 1f; 1:", {"branch: ram"}},
      {"lw t1, 4(s0); and t0, t1, s1; xor t0, t0, s1; xor t0, t0, t1; beqz t0, 1f; 1:",
       {"branch: ram"}},
      {"ori t0, s1, 1; beqz t0, 1f; 1:", {}},
      {"lw t0, loaded; lw t1, zeroed; beq t0, t1, 1f; 1:", {}},
      {"li t0, 0x0200bff8; lw t0, 0(t0); beqz t0, 1f; 1:", {}},
      {"li t0, 4; sltiu x0, s0, 32 + 5; lw t0, 0(s0); beqz t0, 1f; 1:", {}},
      {"li t0, 4; sltu x0, s0, t0; lw t0, 0(s0); beqz t0, 1f; 1:", {"branch: ram"}},
  }));
  const GuestProgram program =
      GuestProgram::assembly("li s0, 0x80200000; lw s1, 0(s0)\n" + body + R"(
    li a0, 0
    .data
  loaded: .word 0
    .bss
  zeroed: .space 4
    .section .noinit, "aw", @nobits
  kept: .space 4
    .size kept, 4)");
  const Run run = run_both_ways(program, kCheck);
  INFO(body << "\n" << run.err);
  CHECK(uses_in(run) == uses);
  CHECK(run.status == (uses.empty() ? 0 : 121));
  CHECK(run.stats.at("stop") == (uses.empty() ? "exit" : "uninitialised"));
}

TEST_CASE("stack frames and blocks of the heap are fresh, whatever was there before") {
  const GuestProgram program = with_sdk(R"(#include <probe.h>
    #include <malloc.h>
    APART void dirty(void) { char room[512]; memset(room, 1, sizeof room); HIDE(room); }
    APART void local(void) { uint32_t word; HIDE(&word); BRANCH_ON(WORD(&word)); }
    APART void sized(int words) { uint32_t all[words]; HIDE(all); BRANCH_ON(WORD(all)); }
    APART void* allocate(void) { return malloc(16); }
    int main(void) {
      dirty(); local();
      dirty(); sized(40);
      uint32_t* block = allocate();
      memset(block, 1, 16); HIDE(block); free(block);
      block = allocate();
      BRANCH_ON(WORD(block + 3));
      WORD(block) = 1;
      HIDE(malloc(4));
      block = realloc(block, 400);
      BRANCH_ON(WORD(block));
      BRANCH_ON(WORD(block + 3));
      BRANCH_ON(WORD(block + 4));
      BRANCH_ON(WORD(memalign(64, 8)));
      free(block);
      block = calloc(50, 4);
      BRANCH_ON(WORD(block + 49));
      block = realloc(block, 204);
      BRANCH_ON(WORD(block + 49));
      BRANCH_ON(WORD(block + 50));
      return 0;
    })");
  const Run run = run_both_ways(program, kCheck);
  INFO(run.err);
  const Json& findings = run.stats.at("uninitialised").at("findings");
  Names origins;
  for (const Json& finding : findings) {
    REQUIRE(finding.at("origins").size() == 1);
    const Json& stack = finding.at("origins")[0].at("stack");
    origins.push_back(finding.at("origins")[0].value("kind", "") + " " +
                      stack.at(stack.size() > 1 ? 1 : 0).value("function", ""));
  }
  CHECK(origins == Names{"stack local", "stack sized", "heap allocate", "heap allocate",
                         "heap main", "heap main", "heap main"});
  CHECK_THAT(run.err, contains("uninitialised branch at") &&
                          contains("from a stack frame made in local at") &&
                          contains("from memory allocated in") &&
                          contains("uninitialised memory is used in 7 places"));
  CHECK(run.stats.at("cycles") == program.run().stats.at("cycles"));
}

TEST_CASE("ordinary C, with padding, bit fields, strings and host calls, has no findings") {
  const std::string source = R"(#include <probe.h>
    #include <stdio.h>
    #include <unistd.h>
    struct record { char tag; uint32_t low : 3, high : 9; short count; long long total; };
    APART struct record make(int n) {
      struct record r; r.tag = n; r.low = 5; r.total = -n; return r;
    }
    APART int order(const void* a, const void* b) {
      return ((const struct record*)b)->tag - ((const struct record*)a)->tag;
    }
    int main(int argc, char** argv) {
      struct record all[9];
      for (int i = 0; i < 9; i++) all[i] = make(i);
      qsort(all, 9, sizeof *all, order);
      if (all[0].tag != 8 || all[0].low != 5 || all[0].total != -8) return 1;
      for (int length = 0; length < 10; length++) {
        char *a = malloc(32), *b = malloc(32), *c = malloc(64);
        memset(a, 'x', length); a[length] = 0;
        strcpy(b, a); strncpy(c, a, 12); strcat(c, b);
        if (strcmp(a, b) != 0 || strncmp(a, b, 32) != 0 || strlen(c) != 2 * length) return 2;
        if (strchr(a, 'y') || strrchr(b, 'y') || memchr(a, 0, 32) != a + length) return 3;
        char text[40];
        snprintf(text, sizeof text, "%s %d %.1f", a, length, 0.5);
        if (strstr(text, "0.5") == NULL) return 4;
        free(strdup(text)); free(a); free(b); free(c);
      }
      volatile uint8_t chosen, other = 7, mask = 0xff;
      chosen ^= (chosen ^ other) & mask;
      if (chosen != 7) return 5;
      char line[16];
      int sys_semihost_get_cmdline(char*, int);
      return sys_semihost_get_cmdline(line, sizeof line) != 0 || strcmp(line, "word") != 0;
    })";
  // The second library is the one that reads strings a word at a time.
  const Names flags = GENERATE(Names{"-O0"}, Names{"-Os", "-msave-restore"},
                               Names{"-fno-builtin", "--picolibc-buildtype=release"});
  const Run run = with_sdk(source, flags).run({"--check-uninitialised", "--", "word"});
  INFO(flags[0] << "\n" << run.err);
  CHECK(run.status == 0);
}

TEST_CASE("a reset leaves memory as it is, and forgets registers and calls") {
  const Run run = GuestProgram::assembly(R"(
    li s0, 0x80200000; li t0, 4; sltiu x0, s0, 32 + 5; lw t0, 0(s0); bnez t0, again
    sw s0, 0(s0); sw s0, 4(s0); lw s1, 8(s0)
    la t0, zeroed; sw s1, 0(t0)
    call reset
  reset:
    li t0, 0x100000; li t1, 0x7777; sw t1, 0(t0)
  again:
    lw t0, 4(s0); lw t1, zeroed; add t0, t0, t1; beq t0, s1, 1f
  1:
    lw t0, 8(s0); beqz t0, 1f
  1:
    li a0, 0
    .bss
  zeroed: .space 4)")
                      .run(kCheck);
  INFO(run.err);
  const Json& findings = run.stats.at("uninitialised").at("findings");
  CHECK(chains_of(findings) == Names{"again"});
  CHECK(findings.at(0).at("count") == 1);
}

TEST_CASE("a store just before sp moves past it initialises a frame, and an older one does not") {
  const auto [between, status] = GENERATE(table<std::string, int>({
      {"nop", 0},
      {"addi sp, sp, -16; addi sp, sp, 16", 0},
      {"jal 2f; 2:", 121},
      {"addi sp, sp, 16; addi sp, sp, -16", 121},
  }));
  const GuestProgram program =
      GuestProgram::assembly("addi s0, sp, -200; sw zero, 0(s0)\n" + between + R"(
    addi sp, sp, -256; lw t0, 0(s0); beqz t0, 1f
  1:
    li a0, 0)");
  INFO(between);
  CHECK(run_both_ways(program, kCheck).status == status);
}

TEST_CASE("a switch of stacks makes no frame") {
  const std::string away =
      GENERATE("addi sp, s3, 0", "li sp, 0x80200000", "csrrw sp, mscratch, sp");
  const GuestProgram program = GuestProgram::assembly(R"(
    nop; addi sp, sp, -256; addi s3, sp, 240; csrw mscratch, s3; sw zero, 0(sp); mv s2, sp
    )" + away + R"(
    nop; addi sp, sp, -16; addi sp, sp, 16
    mv sp, s2; lw t0, 0(sp); beqz t0, 1f
  1:
    li a0, 0)");
  INFO(away);
  CHECK(run_both_ways(program, kCheck).status == 0);
}

TEST_CASE("secrets and uninitialised bits are kept apart") {
  const GuestProgram program = GuestProgram::assembly(R"(
    li t0, 4; sw zero, 0(sp); slt x0, sp, t0; lw s1, 0(sp); lw s2, 4(sp)
  secret:
    beqz s1, fresh
  fresh:
    beqz s2, 1f
  1:
    li a0, 0)");
  const Run both = program.run({"--check-leaks", "--check-uninitialised"});
  CHECK(chains_of(both.stats.at("leaks").at("findings")) == Names{"secret"});
  CHECK(chains_of(both.stats.at("uninitialised").at("findings")) == Names{"fresh"});
  CHECK(both.stats.at("stop") == "leak");
  const Run alone = program.run(kCheck);
  CHECK(alone.stats.at("uninitialised") == both.stats.at("uninitialised"));
  CHECK(!alone.stats.contains("leaks"));
  CHECK(program.run({"--check-leaks"}).stats.at("leaks") == both.stats.at("leaks"));
}

}  // namespace pqvp::test
