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
      int rounds = 750000;  // Each takes four cycles.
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

TEST_CASE("a wild length allocates nothing large, even if both of its ends are in memory") {
  const GuestProgram program = GuestProgram::c(kHeaders + R"(
    int main(void) {
      int file = sys_semihost_open("/dev/null", SH_OPEN_R_PLUS);
      printf("%x ", (unsigned)sys_semihost_write(file, (void*)0x40000000, 0x40000010));
      printf("%x ", (unsigned)sys_semihost_read(file, (void*)0x40000000, 0x40000010));
      printf("%x ", (unsigned)sys_semihost_write(file, (void*)0x80000000, 1 << 29));
      printf("%x", (unsigned)sys_semihost_read(file, (void*)0x80000000, 1 << 29));
      return 0;
    })");
  // The platform's RAM takes half of this memory limit, so a buffer of the same size would not fit.
  const Outcome outcome = run_program(
      {"sh", "-c", R"(ulimit -v 1000000; "$0" run "$1" --host-dir / --set ram.size=512MiB)",
       PQVP_PROGRAM, program.elf()});
  CHECK(outcome.out == "40000010 40000010 0 20000000");
}

TEST_CASE("long strings, writes and reads arrive whole") {
  const GuestProgram program = GuestProgram::c(kHeaders + R"(
    #include <string.h>
    int main(void) {
      char *text = (char*)0x81000000, *copy = (char*)0x82000000;
      for (int i = 0; i < 1500000; i++) text[i] = 'a' + i % 23;
      sys_semihost_write0(text);
      int file = sys_semihost_open("long", SH_OPEN_W_PLUS);
      return sys_semihost_write(file, text, 1500000) || sys_semihost_seek(file, 0) ||
             sys_semihost_read(file, copy, 1500007) != 7 || strcmp(text, copy);
    })");
  const ScratchDir folder;
  const Run run = program.run({}, {.directory = folder.path()});
  CHECK(run.status == 0);
  CHECK(run.out.size() == 1'500'000);
  CHECK((run.out == read_file(folder / "long")));
}

TEST_CASE("semihosting names temporary files, and its features are read-only") {
  const GuestProgram program = GuestProgram::c(kHeaders + R"(
    #include <string.h>
    int main(void) {
      char a[32], again[32], b[32];
      printf("%d ", sys_semihost_tmpnam(a, 1, 32) | sys_semihost_tmpnam(again, 1, 32) |
                    sys_semihost_tmpnam(b, 2, 32));
      printf("%d%d%d ", !strcmp(a, again), !strcmp(a, b), fopen(a, "w") != NULL);
      printf("%d %d ", sys_semihost_tmpnam(a, 256, 32), sys_semihost_tmpnam(a, 1, 4));
      printf("%d", sys_semihost_open(":semihosting-features", SH_OPEN_W));
      return 0;
    })");
  const ScratchDir folder;
  CHECK(program.run({}, {.directory = folder.path()}).out == "0 101 -1 -1 -1");
}

// The two programs imitate the start-up code of picolibc 1.8, and of 1.8.3 and later.
TEST_CASE("the command line starts with a name only for start-up code that takes it as one") {
  const bool sets_name_first = GENERATE(true, false);
  const GuestProgram program = GuestProgram::assembly(
      std::string(sets_name_first ? "la t0, name; sw t0, argv, t1" : "") + R"(
    .irp call, 0x15, 0x04
    li a0, \call; la a1, line - 8 * (\call / 0x15)
    slli x0, x0, 31; ebreak; srai x0, x0, 7
    .endr
    .data
    .word line, 1024
  line: .zero 1024
  argv: .zero 256
  name: .asciz "program-name"
  )",
      "rv32ima", {"-s"});
  CHECK(program.run({"--", "a", "b"}).out == (sets_name_first ? "a b" : "program-name a b"));
}

TEST_CASE("the installed picolibc gets every argument, stripped or not") {
  const GuestProgram program = GuestProgram::c(kHeaders + R"(
    int main(int argc, char** argv) {
      for (int i = 0; i < argc; i++) printf("[%s]", argv[i]);
      return 0;
    })",
                                               {GENERATE("-s", "-O2")});
  CHECK(program.run({"--", "a", "b"}).out == "[program-name][a][b]");
  CHECK(program.run().out == "[program-name]");
}

TEST_CASE("firmware that cannot see the end of standard input is stopped") {
  const Run run =
      GuestProgram::c(kHeaders + "int main(void) { for (;;) sys_semihost_getc(stdin); }").run();
  CHECK(run.status == 123);
  CHECK_THAT(run.err, contains("past the end of standard input"));
}

TEST_CASE("HTIF's system calls give arguments, input and files") {
  const GuestProgram program = GuestProgram::c(kHeaders + R"(
    #include <stdint.h>
    #define AT(pointer) (uintptr_t)(pointer)
    volatile uint64_t tohost, fromhost;
    static int call(int number, int64_t a, int64_t b, int64_t c, int64_t d, int64_t e) {
      volatile int64_t block[8] = {number, a, b, c, d, e};
      __asm__ volatile("" : : : "memory");
      tohost = AT(block);
      while (fromhost == 0) {}
      fromhost = 0;
      __asm__ volatile("" : : : "memory");
      return block[0];
    }
    int main(void) {
      static uint64_t words[16];
      static char text[8];
      printf("%d ", call(2011, AT(words), 16, 0, 0, 0));
      call(2011, AT(words), sizeof words, 0, 0, 0);
      printf("%d %s %d ", (int)words[0], (char*)AT(words[2]), (int)words[3]);
      int file = call(56, -100, AT("draft"), 6, 0102, 0600);
      printf("%d ", call(64, file, AT(text), call(63, 0, AT(text), 7, 0, 0), 0, 0));
      call(62, file, -2, 2, 0, 0);
      call(63, file, AT(text), 7, 0, 0);
      call(57, file, 0, 0, 0, 0);
      printf("%s %d ", text, call(57, file, 0, 0, 0, 0));
      call(38, -100, AT("draft"), 6, -100, AT("kept"));
      printf("%d %d", call(35, -100, AT("old"), 4, 0, 0), call(56, -100, AT("../out"), 7, 0101, 0));
      return 0;
    })");
  const ScratchDir folder;
  write_file(folder / "old", "");
  const Run run = program.run({"--", "a b"}, {.directory = folder.path(), .input = "wxyz"});
  CHECK(run.out == "-12 2 a b 0 4 yzyz -9 0 -13");
  CHECK(read_file(folder / "kept") == "wxyz");
  CHECK_FALSE(std::filesystem::exists(folder / "old"));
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
