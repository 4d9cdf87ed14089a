#include "tests/support/catch.hpp"
#include "tests/vp/each_implementation.hpp"

// The cache as firmware meets it, in each implementation.
namespace pqvp::test {

TEST_CASE("cycles split into the core's, the cache's and hazards") {
  const Run run = run_in_each_implementation("cache", GuestProgram::assembly(R"(
    sw zero, 0(sp)                     # A refill.
    li t0, 0x80180000
    lw t1, 0(t0)                       # The same line of the cache: a write-back and a refill.
    add t1, t1, t1
    .insn r4 0x43, 6, 0, x7, x0, x0, t0  # cset of 8 lines.
    fence
    fence.i                            # 1,024 rows to search, and 8 lines to write back.
  )"));
  const nlohmann::json& cache = run.counters("cache");
  const nlohmann::json& core = run.counters("core");
  CHECK(cache.at("cset") == 1);
  CHECK(cache.at("refills") == 2);
  CHECK(cache.at("write_backs") == 9);
  CHECK(cache.at("cache_cycles") == 32 + 64 + 1 + 1024 + 8 * 32);
  CHECK(core.at("wait_cycles") == cache.at("cache_cycles"));
  CHECK(core.at("hazard_cycles") == 1 + 3 + 3);
  CHECK(core.at("core_cycles") == run.stats.at("instructions"));
}

TEST_CASE("operands that share no bit lines work, with one warning and a count") {
  const Run run = run_in_each_implementation("cache", GuestProgram::assembly(R"(
    li t1, 42; sw t1, 0(sp)
    addi t0, sp, 64
  copier:
    .insn r4 0x43, 0, 0, x0, sp, x0, t0
    .insn r4 0x43, 0, 0, x0, sp, x0, t0
    lw a0, 0(t0)
  )"));
  CHECK(run.status == 42);
  CHECK(run.counters("cache").at("slow_instructions") == 2);
  CHECK_THAT(run.err, contains("slow path") && contains("in copier"));
  CHECK(run.err.find("warning") == run.err.rfind("warning"));
}

TEST_CASE("bad cache operands trap, and the message says what is wrong") {
  const auto message = [](const std::string& setup, const char* platform = "pqc") {
    const Run run = GuestProgram::assembly(setup + "; .insn r4 0x43, 0, 0, x1, sp, x0, t0")
                        .run({"--platform", platform});
    CHECK(run.status == 123);
    return run.err;
  };
  CHECK_THAT(message("addi t0, sp, 260"), contains("ccpy t0, sp, 2") && contains("64-byte line"));
  CHECK_THAT(message("addi t0, sp, 64"), contains("overlaps"));
  CHECK_THAT(message("li t0, 0x87ffffc0"), contains("not wholly in RAM"));
  CHECK_THAT(message("nop", "bare"), contains("has no cache"));
}

TEST_CASE("host calls see dirty lines, and regions measure memory, stack and heap") {
  const Run run = run_in_each_implementation("cache", GuestProgram::c(R"(
    #include <stdio.h>
    #include <unistd.h>
    #define BEGIN(name) __asm__ volatile("slti x0, %0, 1" : : "r"(name) : "memory")
    #define END() __asm__ volatile("slti x0, x0, 2" : : : "memory")
    static volatile char array[6400] __attribute__((aligned(64)));
    __attribute__((noinline)) static void deep(void) { volatile char big[1500]; big[0] = 1; }
    int main(void) {
      for (int i = 0; i < 6400; i++) array[i] = 1;
      BEGIN("outer");
      for (volatile int lines = 100; lines >= 50; lines -= 50) {
        const int end = 64 * lines;
        BEGIN("inner");
        for (int i = 0; i < end; i += 8) array[i] = 'x';
        END();
      }
      deep();
      END();
      ((volatile char*)sbrk(3000))[2999] = 1;
      putchar(array[8]);
      return 0;
    })"));
  CHECK(run.out == "x");
  const nlohmann::json& inner = run.stats.at("regions").at("outer/inner").at("memory");
  const nlohmann::json& outer = run.stats.at("regions").at("outer").at("memory");
  CHECK(inner == nlohmann::json{{"touched_bytes", 6400}, {"stack_bytes", 0}, {"heap_bytes", 0}});
  CHECK(outer.at("touched_bytes") == 6400 + 2 * 64);
  CHECK((outer.at("stack_bytes") >= 1500 && outer.at("stack_bytes") <= 1700));
  const nlohmann::json& heap = run.stats.at("memory").at("heap_bytes");
  CHECK((heap >= 3000 && heap < 3064));
}

TEST_CASE("the cache's RTL refuses a setting that it lacks, by name") {
  const Run run =
      GuestProgram::assembly("").run({"--rtl", "cache", "--set", "cache.associativity=2"});
  CHECK(run.status == 125);
  CHECK_THAT(run.err, contains("cache.associativity"));
}

}  // namespace pqvp::test
