// The warning for firmware that switches stacks while its tasks are not followed.
#include "tests/vp/tools/tasks/programs.hpp"

namespace pqvp::test {
namespace {

TEST_CASE("A scheduler gets one warning, unless --tasks says what to do") {
  const std::string style =
      GENERATE("PUSHES", "CENTRAL", "LONGJMP", "PREEMPTS", "PREEMPTS_IN_PLACE");
  INFO(style);
  const GuestProgram program = scheduler(style);
  const Run run = run_briefly(program, {"--quiet"});
  CHECK(run.status == 0);
  CHECK(count_of(run.err, "warning: the firmware switches between stacks") == 1);
  CHECK_THAT(run.err, Catch::Contains("--tasks SYMBOL"));
  CHECK(run_briefly(program, {"--quiet", "--engine", "interpret"}).err == run.err);
  CHECK(run_briefly(program, {"--quiet", "--tasks", "none"}).err.empty());
}

TEST_CASE("longjmp, arrays of variable length and a handler's own stack are no task switches") {
  const GuestProgram program = GuestProgram::c(R"(
    #include <alloca.h>
    #include <setjmp.h>
    static jmp_buf places[8];
    _Alignas(16) char handler_stack[256];
    void handler(void);
    __asm__(".text; .align 2; handler: sw sp, handler_stack, t0; la t0, handler_stack + 256;"
            "mv sp, t0; csrr t0, mepc; addi t0, t0, 4; csrw mepc, t0; lw sp, handler_stack; mret");

    static __attribute__((noinline)) void descend(int depth, int last, int back) {
      for (int size = 16; size < 64; size += 16) {
        char array[size];
        __asm__ volatile("ecall" : : "r"(array), "r"(alloca(size)) : "t0", "memory");
      }
      if (setjmp(places[depth]) != 0) return;
      if (depth == last) longjmp(places[back], 1);
      descend(depth + 1, last, back);
    }

    int main(void) {
      __asm__ volatile("csrw mtvec, %0" : : "r"(handler));
      for (int i = 0; i < 64; ++i) descend(0, i % 8, i / 8 % (i % 8 + 1));
      return 0;
    })",
                                               {"-misa-spec=2.2"});
  const Run run = run_briefly(program, {"--quiet"});
  CHECK(run.status == 0);
  CHECK(run.err.empty());
}

TEST_CASE("Clang's alloca, which computes sp in another register, is no task switch") {
  const Run run = GuestProgram::assembly(R"(
    call allocate; call allocate; li a0, 0; j done
  allocate:
    mv s0, sp; li t0, 3
  1:
    addi a0, sp, -16; mv sp, a0; addi t0, t0, -1; bnez t0, 1b
    mv sp, s0; ret
  done:)")
                      .run({"--quiet"});
  CHECK(run.status == 0);
  CHECK(run.err.empty());
}

}  // namespace
}  // namespace pqvp::test
