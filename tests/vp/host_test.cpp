#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

const std::string kHeaders = R"(
  #include <semihost.h>
  #include <stdio.h>
  #include <time.h>
  #include <unistd.h>
)";

const std::string kHtifData = R"(
    .section .tohost, "aw"
    .balign 64
  tohost: .dword 0
    .balign 64
  fromhost: .dword 0
    .text
    la s0, tohost
)";

}  // namespace

TEST_CASE("picolibc gets its arguments, console, files and exit code through semihosting") {
  const GuestProgram program = GuestProgram::c(kHeaders + R"(
    int main(int argc, char** argv) {
      char text[8] = "";
      FILE* file = fopen(argv[1], "w");
      fputs("abcdef", file);
      fclose(file);
      sys_semihost_rename(argv[1], argv[2]);
      file = fopen(argv[2], "r");
      fseek(file, 2, SEEK_SET);
      fgets(text, sizeof text, file);
      printf("%d %s %c %d", argc, text, getchar(), unlink("old"));
      return 300;
    })");
  const ScratchDir folder;
  write_file(folder / "old", "");
  const Run run = program.run({"--", "draft", "kept"}, {.directory = folder.path(), .input = "z"});
  CHECK(run.out == "3 cdef z 0");
  CHECK(run.status == 300 % 256);
  CHECK(read_file(folder / "kept") == "abcdef");
  CHECK_FALSE(std::filesystem::exists(folder / "old"));
}

TEST_CASE("host calls for the time give simulated time") {
  const GuestProgram program = GuestProgram::c(kHeaders + R"(
    int main(void) {
      int rounds = 750000;  // Of four cycles.
      __asm__ volatile(".balign 4; 1: addi %0, %0, -1; bnez %0, 1b" : "+r"(rounds));
      printf("%d %d", (int)sys_semihost_time(), (int)(clock() / (CLOCKS_PER_SEC / 10)));
      return 0;
    })");
  CHECK(program.run({"--set", "core.clock=1MHz"}).out == "3 30");
  CHECK(program.run({"--set", "core.clock=10MHz"}).out == "0 3");
}

TEST_CASE("firmware reaches no file outside the host folder, and no shell") {
  const GuestProgram program = GuestProgram::c(kHeaders + R"(
    int main(int argc, char** argv) {
      for (int i = 1; i < argc; i++) putchar(fopen(argv[i], "w") ? 'y' : 'n');
      putchar(unlink("../secret") == 0 ? 'y' : 'n');
      putchar(sys_semihost_system("touch made") == 0 ? 'y' : 'n');
      return 0;
    })");
  const ScratchDir outer;
  std::filesystem::create_directory(outer / "inner");
  write_file(outer / "secret", "kept");
  std::filesystem::create_symlink(outer.path(), outer / "inner/up");
  std::filesystem::create_symlink(outer / "new", outer / "inner/dangling");

  const Run run =
      program.run({"--host-dir", outer / "inner", "--", "fine", outer / "inner/also", "../secret",
                   outer / "secret", "up/secret", "none/../up/secret", "dangling", "../inner2"});
  CHECK(run.out == "yynnnnnnnn");
  CHECK_THAT(run.err, contains("may not touch '../secret'") && contains("shell command"));
  CHECK(read_file(outer / "secret") == "kept");
  CHECK_FALSE(std::filesystem::exists(outer / "new"));
}

TEST_CASE("host calls with wild pointers and sizes fail and do no harm") {
  const Run run = GuestProgram::c(kHeaders + R"(
    int main(void) {
      int out = sys_semihost_open(":tt", SH_OPEN_W);
      printf("%x ", (unsigned)sys_semihost_write(out, (void*)0x80000000, 0xf0000000));
      printf("%x %d", (unsigned)sys_semihost_write(out, 0, 4), sys_semihost_close(77));
      return 0;
    })")
                      .run();
  CHECK(run.out == "f0000000 4 -1");
  CHECK_THAT(run.err, contains("points outside memory"));
}

TEST_CASE("HTIF prints and exits, whichever half of tohost is written first") {
  const Run run = GuestProgram::assembly(kHtifData + R"(
    li t1, 0x01010000
    li t0, 'a'; sw t0, 0(s0); sw t1, 4(s0)
    li t0, 'b'; sw t1, 4(s0); sw t0, 0(s0)
    la t0, call; sw t0, 0(s0); sw zero, 4(s0)
  1:
    lw t0, 64(s0); beqz t0, 1b
    li t0, 2 * 9 + 1; sw t0, 0(s0); sw zero, 4(s0)
    .data
    .balign 8
  call: .dword 64, 1
    .word text, 0, 2, 0
  text: .ascii "cd"
  )")
                      .run();
  CHECK(run.out == "abcd");
  CHECK(run.status == 9);
}

TEST_CASE(
    "HTIF takes neither the clearing of tohost nor a pause between its halves for a command") {
  const Run run = GuestProgram::assembly(kHtifData + R"(
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7; sb zero, \byte(s0); .endr
    li t0, 'a'; sw t0, 0(s0)
    li t0, 10000; 1: addi t0, t0, -1; bnez t0, 1b
    li t0, 0x01010000; sw t0, 4(s0)
    li t0, 2 * 9 + 1
  2:
    sw t0, 0(s0); j 2b
  )")
                      .run();
  CHECK(run.out == "a");
  CHECK(run.status == 9);
  CHECK(run.stats.at("cycles") < 50'000);
}

TEST_CASE("a stripped program gets its answer in fromhost") {
  const GuestProgram program = GuestProgram::assembly(kHtifData + R"(
    li t0, 64; sw t0, 0(sp); li t0, 1; sw t0, 8(sp); sw sp, 0(s0); sw zero, 4(s0)
    lw a0, 64(s0)
  )");
  REQUIRE(run_program({"riscv64-unknown-elf-strip", program.elf()}).status == 0);
  CHECK(program.run().status == 1);
}

TEST_CASE("HTIF exits on the low half alone, and in a stripped program") {
  const GuestProgram program = GuestProgram::assembly(kHtifData + "li t0, 11; sw t0, 0(s0); j .");
  CHECK(program.run().status == 5);
  REQUIRE(run_program({"riscv64-unknown-elf-strip", program.elf()}).status == 0);
  CHECK(program.run().status == 5);
}

}  // namespace pqvp::test
