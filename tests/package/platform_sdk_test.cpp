// The SDK on platforms of the user's own.
#include "tests/package/workspace.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

// Uses every kind of storage, spoils it all, resets the platform, and looks again.
constexpr char kChecksStartUp[] = R"(
  #include <pqvp/finisher.h>
  #include <pqvp/memory.h>
  #include <stdio.h>
  #include <stdlib.h>
  static volatile char data[3] = {1, 2, 3};
  static volatile int zero;
  static volatile int own __attribute__((section("mine"), aligned(128))) = 4;
  static _Thread_local volatile char local __attribute__((aligned(32))) = 5;
  static _Thread_local volatile int local_zero __attribute__((aligned(64)));
  static volatile char fast_data PQVP_DATA_IN(fast) = 6;
  static volatile char fast_zero[5] PQVP_ZEROED_IN(fast);
  static const char constant PQVP_CONST_IN(flash) = 7;
  static volatile int boots PQVP_UNINITIALIZED_IN(fast);
  PQVP_CODE_IN(ram) int in_ram(int x) { return x + 1; }
  PQVP_CODE_IN(fast) int in_fast(int x) { return in_ram(x) + 1; }
  #define TOP(address) (unsigned)((uintptr_t)(address) >> 28)
  int main(void) {
    printf("%d %d %d %d %d %d %d %d %d, ", data[2], zero, own, local, local_zero, fast_data,
           fast_zero[4], *(const volatile char*)&constant, in_fast(data[0]));
    printf("%x%x%x%x%x\n", TOP(main), TOP(in_ram), TOP(in_fast), TOP(fast_zero), TOP(&constant));
    data[2] = zero = own = local = local_zero = fast_data = fast_zero[4] = 9;
    if (boots++ != 0) return 0;
    void* volatile block = malloc(5000);
    pqvp_reset();
  })";

constexpr char kUsesEveryDriver[] = R"(
  #include <pqvp/clint.h>
  #include <pqvp/csram.h>
  #include <pqvp/finisher.h>
  #include <pqvp/mckeycutter.h>
  #include <pqvp/plic.h>
  #include <pqvp/uart.h>
  #include <stdio.h>
  static uint16_t lanes[8] PQVP_CSRAM_DATA = {1, 2, 3, 4, 5, 6, 7, 8};
  static uint16_t squares[8] PQVP_CSRAM_UNINITIALIZED;
  static uint32_t words[16] = {9, 8};
  int main(void) {
    csram_multiply16(csram_line_of(squares), csram_line_of(lanes), csram_line_of(lanes));
    const struct mckeycutter_job job = mckeycutter_sort_job(words, words, 16, 4);
    const int cause = mckeycutter_run(&job).cause;
    pqvp_plic_enable(PQVP_UART_SOURCE, 1);
    pqvp_uart_set_interrupts(false, true);
    printf("%d %d %d %d %d %d\n", squares[7], cause, (int)words[15], (int)pqvp_plic_claim(),
           pqvp_clint_time() > 0, PQVP_CLINT_TICKS_PER_SECOND);
    pqvp_finish(3);
  })";

constexpr char kMakefile[] = R"(
sdk/pqvp.mk: ; '$(PQVP)' sdk --platform chip.toml --out sdk
include sdk/pqvp.mk
main.o: main.c $(PQVP_BOARD) ; $(PQVP_CC) $(PQVP_CFLAGS) -O2 -c $< -o $@
app.elf: main.o $(PQVP_OBJECTS) ; $(PQVP_CC) $^ $(PQVP_LDFLAGS) -o $@
)";

// A folder whose name has what make and the shell would read as syntax.
class ChipProject {
 public:
  ChipProject() {
    std::filesystem::create_directory(folder);
    write_file(folder / "Makefile", kMakefile);
  }

  void describe(const std::string& platform) const { write_file(folder / "chip.toml", platform); }
  Outcome make(const std::string& source) const {
    write_file(folder / "main.c", source);
    std::filesystem::remove(folder / "main.o");
    return run_program({"make", "app.elf", "PQVP=" PQVP_PROGRAM}, {.directory = folder});
  }
  void build(const std::string& source) const {
    const Outcome outcome = make(source);
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    CHECK(outcome.err.empty());
  }
  Outcome run(const std::string& file = "app.elf", const std::string& input = "") const {
    return run_pqvp({"run", file, "--platform", "chip.toml", "--max-cycles", "1e7"},
                    {.directory = folder, .input = input});
  }

  ScratchDir scratch;
  std::filesystem::path folder = scratch / "it's #1: $a; (b=c) 100% é";
};

}  // namespace

// The bytes are those of Python's hashlib.shake_256(struct.pack("<Q", 1) + b"trng").
TEST_CASE_METHOD(ChipProject, "The TRNG's driver fills a buffer, and clears it on a failure") {
  describe("base = \"mcu\"\n[trng]\naddress = 0x40002000\nfail_after = 3\n");
  build(R"(
    #include <pqvp/trng.h>
    #include <stdio.h>
    int main(void) {
      uint8_t bytes[7] = {[6] = 0xee};
      for (int round = 0; round < 2; ++round) {
        printf("%d ", pqvp_trng_read(bytes, 6));
        for (int i = 0; i < 7; ++i) printf("%02x", bytes[i]);
        printf("\n");
      }
    })");
  CHECK(run().out == "0 4605cdef013dee\n-1 000000000000ee\n");
}

TEST_CASE_METHOD(ChipProject, "An image of the flash alone starts up, and again after a reset") {
  const std::string reset = GENERATE("\"entry\"", "0x20000080", "0x201ffff0");
  describe("base = \"mcu\"\n[core]\nreset = " + reset +
           "\n[fast]\ntype = \"memory\"\naddress = 0x30000000\nsize = 1024\n");
  build(kChecksStartUp);
  const std::string line = "3 0 4 5 0 6 0 7 3, 28332\n";
  const Outcome outcome = run();
  CHECK(outcome.out == line + line);
  CHECK_THAT(outcome.err, contains("+ 5,0"));  // The heap of the first boot.

  succeed({"riscv64-unknown-elf-objcopy", "-O", "binary", "app.elf", "app.bin"},
          {.directory = folder});
  CHECK(run(reset == "0x20000080" ? "app.bin@0x20000080" : "app.bin@0x20000000").out ==
        line + line);
}

TEST_CASE_METHOD(ChipProject, "A section of the program's own starts with its values") {
  describe(GENERATE("base = \"mcu\"", "base = \"bare\""));
  build(R"(
    static volatile int own __attribute__((section("mine"), aligned(256))) = 4;
    extern volatile int __start_mine[];
    int main(void) { return own + __start_mine[0]; })");
  CHECK(run().status == 8);
}

TEST_CASE_METHOD(ChipProject, "The drivers follow devices and blocks that have moved") {
  describe(R"(
    base = "bare"
    core = { isa = "rv32ic" }
    ram = { address = 0x10000000, size = "64 KiB" }
    uart = { enabled = false }
    console = { type = "uart", address = 0x90001000, interrupt = 5 }
    clint = { address = 0xa0000000, frequency = "1 MHz" }
    plic = { address = 0xb0000000 }
    finisher = { address = 0x90002000 }
    csram = { address = 0xc0000000 }
    mckeycutter = { address = 0x90003000, interrupt = 7 })");
  build(kUsesEveryDriver);
  const Outcome outcome = run();
  INFO(outcome.err);
  CHECK(outcome.out == "64 0 9 5 1 1000000\n");
  CHECK(outcome.status == 3);
}

TEST_CASE_METHOD(ChipProject, "A program runs without devices, unless it calls their drivers") {
  std::string platform = "base = \"bare\"\nram = { size = \"4 KiB\" }\n";
  for (const std::string device : {"uart", "clint", "plic", "finisher", "mailbox"}) {
    platform += device + " = { enabled = false }\n";
  }
  platform +=
      "rom = { type = \"memory\", address = 0x1000, size = \"32 KiB\", writable = false }\n";
  describe(platform);
  const auto doing = [](const std::string& statements) {
    const std::string source = kUsesEveryDriver;
    return source.substr(0, source.find("static")) + "int main(void) {" + statements + ";}";
  };
  build(doing("for (int c; (c = getchar()) != EOF;) putchar(c + 1); pqvp_finish(4)"));
  const Outcome outcome = run("app.elf", "HAL");
  CHECK(outcome.out == "IBM");
  CHECK(outcome.status == 4);

  for (const auto& [device, call] : {std::pair{"uart", "pqvp_uart_write(1)"},
                                     {"clint", "pqvp_clint_time()"},
                                     {"plic", "pqvp_plic_claim()"},
                                     {"csram", "csram_copy(0, 1)"},
                                     {"mckeycutter", "mckeycutter_poll()"}}) {
    CHECK_THAT(make(doing(call)).err, contains(std::string("the_platform_has_no_") + device));
  }
}

TEST_CASE_METHOD(ChipProject, "What does not fit the platform fails the link") {
  describe("base = \"mcu\"");
  const auto error_of = [this](const std::string& declaration) {
    const Outcome outcome = make("#include <pqvp/memory.h>\n" + declaration +
                                 ";\nint main(int n, char** v) { return big[n]; }");
    CHECK(outcome.status != 0);
    return outcome.err;
  };
  CHECK_THAT(error_of("const char big[2 << 20] = {1}"), contains("region `flash' overflowed"));
  CHECK_THAT(error_of("const char most[1900 << 10] = {1}; char big[200 << 10] = {1};"
                      "__attribute__((constructor)) void use(void) { big[0] = most[big[1]]; }"),
             contains("do not fit in flash"));
  CHECK_THAT(error_of(R"(char big[4] __attribute__((section("mine"), aligned(65536))) = {1})"),
             contains("aligned to more than 256 bytes"));
  CHECK_THAT(error_of("char big[300000]"), contains("is not within region `ram'"));
  CHECK_THAT(error_of("char big[255000]"), contains("the stack") && contains("do not fit in ram"));
  CHECK_THAT(error_of("char big[4] PQVP_DATA_IN(flash)"), contains("in a read-only one"));
  CHECK_THAT(error_of("char big[4] PQVP_ZEROED_IN(sram)"), contains("that the platform lacks"));
}

TEST_CASE_METHOD(ChipProject, "The SDK's stack shares RAM with the heap, until they meet") {
  describe("base = \"mcu\"");
  const auto messages_with = [this](const std::string& heap) {
    build(R"(
      #include <stdlib.h>
      __attribute__((noinline)) void deep(void) { volatile char frame[150000]; frame[0] = 0; (void)frame; }
      int main(void) { deep(); void* volatile block = malloc()" +
          heap + "); return block == NULL; }");
    const Outcome outcome = run();
    CHECK(outcome.status == 0);
    return outcome.err;
  };
  CHECK_THAT(messages_with("100000"), !contains("warning"));
  CHECK_THAT(messages_with("120000"), contains("the stack and the heap meet"));
}

TEST_CASE_METHOD(ChipProject, "picolibc's own start-up code works with the linker script") {
  describe("base = \"mcu\"");
  succeed({PQVP_PROGRAM, "sdk", "--platform", "chip.toml", "--out", "."}, {.directory = folder});
  write_file(folder / "main.c", R"(
    volatile int data = 3; _Thread_local volatile int local = 4;
    int main(void) { return data + local; })");
  succeed({"riscv64-unknown-elf-gcc", "-march=rv32imac", "-mabi=ilp32", "--specs=picolibc.specs",
           "--oslib=semihost", "--crt0=semihost", "-Tlink.ld", "main.c", "-o", "app.elf"},
          {.directory = folder});
  CHECK(run().status == 7);
}

TEST_CASE("pqvp sdk refuses a folder that it cannot write") {
  CHECK(run_pqvp({"sdk"}).status == 125);
  const Outcome outcome = run_pqvp({"sdk", "--out", "/dev/null/sdk"});
  CHECK(outcome.status == 125);
  CHECK_THAT(outcome.err, contains("/dev/null/sdk"));
}

}  // namespace pqvp::test
