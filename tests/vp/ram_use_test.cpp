// memory.ram_bytes and its parts, and the warnings about the stack.
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"

namespace pqvp::test {
namespace {

using Arguments = std::vector<std::string>;

// It has 1 MiB of RAM for its data. DEPTH and HEAP say how much of each it takes.
constexpr char kTakesStackAndHeap[] = R"(
  #include <string.h>
  #include <unistd.h>
  volatile char variable[30000];
  __attribute__((noinline)) static void deep(void) {
    char untouched[DEPTH];
    __asm__ volatile("" : : "r"(untouched));
  }
  int main(void) {
    deep();
  #if HEAP
    if (sbrk(HEAP) == (void*)-1) return 1;
  #endif
    return variable[0];
  })";

GuestProgram taking(int stack, int heap, const std::string& stack_size = "0x10000") {
  return GuestProgram::c(kTakesStackAndHeap,
                         {"-DDEPTH=" + std::to_string(stack), "-DHEAP=" + std::to_string(heap),
                          "-Wl,--defsym=__stack_size=" + stack_size});
}

bool is_just_above(const nlohmann::json& figure, int least) {
  return figure >= least && figure < least + 2000;
}

}  // namespace

TEST_CASE("the stack's peak is the lowest sp on the main stack, however the core runs") {
  struct Case {
    const char* code;
    int bytes;
  };
  // Each runs with s0 counting from 1 to 100, so that translated code finds the peak.
  const Case with = GENERATE(
      Case{"addi sp, sp, -48; sw zero, 0(sp)", 4800},
      Case{"slli t0, s0, 4; sub sp, sp, t0; add sp, sp, t0", 1600},
      Case{"slli t0, s0, 4; neg t0, t0; add sp, t0, sp; sub sp, sp, t0", 1600},
      Case{"mv s1, sp; slli t0, s0, 5; sub t0, sp, t0; mv sp, t0; mv sp, s1", 3200},
      Case{"addi sp, sp, -16; andi sp, sp, -64", 6400},
      // A task whose stack lies in the heap.
      Case{"addi sp, sp, -16; mv s1, sp; li t0, 0x80040000; mv sp, t0; addi sp, sp, -64; mv sp, s1",
           1600});
  CAPTURE(with.code);
  const GuestProgram program = GuestProgram::assembly(std::string(R"(
    .globl __stack, __heap_start, __heap_end
    .set __stack, 0x80080000; .set __heap_start, 0x80020000; .set __heap_end, 0x80070000
    li sp, __stack; li s0, 0; li s2, 100
    1: addi s0, s0, 1
    )") + with.code + "\n bne s0, s2, 1b; li a0, 0");
  for (const char* way :
       {"--quiet", "--engine=interpret", "--set=simulation.quantum=1", "--rtl=core"}) {
    CAPTURE(way);
    const Run run = program.run({"--platform", "bare", way});
    CHECK(run.stats.at("memory").at("stack_bytes") == with.bytes);
    CHECK_THAT(run.err, !contains("warning"));
  }
}

TEST_CASE("RAM is the variables, the stack and the heap, even where they are never touched") {
  const GuestProgram program = taking(20000, 100000);
  const Run run = program.run({"--platform", "bare"});
  const nlohmann::json& memory = run.stats.at("memory");
  CHECK(is_just_above(memory.at("static_bytes"), 30000));
  CHECK(is_just_above(memory.at("stack_bytes"), 20000));
  CHECK(memory.at("heap_bytes") == 100000);
  CHECK_THAT(run.err, contains(" + 100,000 heap") && !contains("warning"));

  const nlohmann::json cached = program.run().stats.at("memory");
  CHECK(cached.at("static_bytes") == memory.at("static_bytes"));
  for (const nlohmann::json& parts : {memory, cached}) {
    CHECK(parts.at("ram_bytes") == parts.at("static_bytes").get<int>() +
                                       parts.at("stack_bytes").get<int>() +
                                       parts.at("heap_bytes").get<int>());
  }
}

TEST_CASE("memory from malloc counts on every platform, though it is unused and freed") {
  const Run run = GuestProgram::c(R"(
    #include <stdlib.h>
    int main(void) { void* volatile block = malloc(70000); free(block); return 0; })")
                      .run({"--platform", GENERATE("bare", "pqc")});
  CHECK(is_just_above(run.stats.at("memory").at("heap_bytes"), 70000));
}

TEST_CASE("a heap counts without sbrk too") {
  const Run run = GuestProgram::c(R"(
    extern volatile char __heap_start[], __heap_end[];
    int main(void) { __heap_start[49999] = 1; return __heap_end == __heap_start; })")
                      .run({"--platform", "bare"});
  CHECK(run.stats.at("memory").at("heap_bytes") == 50000);
}

TEST_CASE("a figure of RAM that an image has no symbols for is left out") {
  const Arguments bare = {"--platform", "bare"};
  const nlohmann::json no_heap = taking(20000, 0).run(bare).stats.at("memory");
  CHECK(!no_heap.contains("heap_bytes"));
  CHECK(is_just_above(no_heap.at("ram_bytes"), 50000));

  const Run stripped =
      GuestProgram::c(kTakesStackAndHeap, {"-DDEPTH=64", "-DHEAP=64", "-s"}).run(bare);
  CHECK(stripped.stats.at("memory").size() == 1);
  CHECK(is_just_above(stripped.stats.at("memory").at("static_bytes"), 30000));
  CHECK_THAT(stripped.err, !contains("RAM"));
}

TEST_CASE("a stack that leaves its space gets a warning") {
  const Arguments platform = {"--platform", GENERATE("bare", "pqc")};
  const Run meeting = taking(600000, 500000).run(platform);
  CHECK(meeting.status == 0);
  CHECK_THAT(meeting.err, contains("warning: the stack and the heap meet"));
  CHECK(is_just_above(meeting.stats.at("memory").at("stack_bytes"), 600000));
  CHECK(meeting.stats.at("memory").at("heap_bytes") == 500000);

  CHECK_THAT(taking(5000, 100, "4096").run(platform).err,
             contains("warning: stack overflow") && contains("has only 4,096"));
  CHECK_THAT(taking(1030000, 0).run(platform).err,
             contains("warning: stack overflow") && contains("into the program's variables"));
}

}  // namespace pqvp::test
