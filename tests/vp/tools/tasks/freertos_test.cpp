// FreeRTOS, which pqvp finds by itself.
#include "tests/vp/tools/gdb/session.hpp"
#include "tests/vp/tools/tasks/programs.hpp"

namespace pqvp::test {
namespace {

TEST_CASE("FreeRTOS's tasks are found with their names and stacks") {
  // The second has no types, and the third has the members at other places.
  const std::string flag =
      GENERATE("-g", "-Wl,--strip-debug", "-DconfigUSE_LIST_DATA_INTEGRITY_CHECK_BYTES=1");
  INFO(flag);
  const Run run = run_briefly(freertos({flag}), {"--", "busy-ticks"});
  REQUIRE(run.status == 0);
  CHECK(count_of(run.err, "warning") == 0);
  check_sums(run);
  for (const std::string task : {"worker", "worker#2"}) {
    CHECK(figure(run, task + "/switches") > 20);
    CHECK(figure(run, task + "/regions/job/instructions") == Approx(420'000).margin(20'000));
  }
  // The kernel points to the first task when it creates it, but main goes on.
  CHECK(figure(run, "(no task)/regions/setup/instructions") > 10'000);
  // The firmware prints what the kernel has found unwritten.
  CHECK(figure(run, "first/stack_size_bytes") - figure(run, "first/stack_bytes") ==
        Approx(std::stoi(run.out)).margin(16));
  // The tick hook takes 1,632 bytes, but from the interrupts' stack.
  CHECK(figure(run, "IDLE/regions/tick/calls") > 0);
  CHECK(figure(run, "IDLE/stack_bytes") < 256);
}

TEST_CASE("FreeRTOS's tasks can be deleted, overflow, and be seen in gdb") {
  const GuestProgram program = freertos();

  const Run reuse = run_briefly(program, {"--", "reuse"});
  CHECK(figure(reuse, "twice/address") == figure(reuse, "once/address"));
  CHECK(figure(reuse, "twice/instances") == 2);
  CHECK(figure(reuse, "twice/regions/endless/calls") == 2);
  CHECK(figure(reuse, "once/regions/endless/calls") == 1);
  CHECK(!reuse.stats.at("regions").contains("endless/endless"));
  check_sums(reuse);

  const Run warned = run_briefly(program, {"--", "overflow"});
  CHECK(warned.status == 0);
  CHECK(count_of(warned.err, "warning") == 1);
  CHECK_THAT(warned.err, Catch::Contains("stack overflow in the task 'deep'"));
  const Run stopped = run_briefly(program, {"--tasks", "pxCurrentTCB", "--", "overflow"});
  CHECK(stopped.status == 123);
  CHECK_THAT(stopped.err, Catch::Contains("stack overflow in the task 'deep'") &&
                              Catch::Contains("in recurse at") && Catch::Contains("in task deep"));
  CHECK_THAT(warned.err, Catch::Contains("at cycle " + stopped.stats.at("cycles").dump() + ","));
  const Run unwritten = run_briefly(program, {"--tasks", "pxCurrentTCB", "--", "unwritten"});
  CHECK(unwritten.status == 0);
  CHECK_THAT(unwritten.err, Catch::Contains("the task 'first', though nothing was stored there"));

  const Session session = debug(program.elf(),
                                {"break halfway", "continue", "info threads",
                                 "thread apply all -ascending backtrace", "kill"},
                                {"--", "threads"});
  check_transcript(session, {"\"first\"", "\"sleeper\"", "\"worker\"", "\"unstarted\"", "halfway (",
                             "in first (", "vTaskDelay (", "in nap (", "in sleeper (", "spin (",
                             "in worker (", "endless ("});
  CHECK(count_of(session.transcript, "deleted") == 0);

  const Run in_rtl = run_briefly(program, {"--rtl", "core", "--", "reuse"});
  CHECK(in_rtl.status == 0);
  CHECK(!in_rtl.stats.contains("tasks"));
  CHECK(count_of(in_rtl.err, "tasks are followed only on the core's model") == 1);
  const Run turned_off = run_briefly(program, {"--rtl", "core", "--tasks", "none", "--", "reuse"});
  CHECK(turned_off.status == 0);
  CHECK(count_of(turned_off.err, "warning") == 0);
}

TEST_CASE("gdb steps a task that is switched out, and goes on after a reset has ended the tasks") {
  const GuestProgram program = freertos();
  const Session session =
      debug(program.elf(),
            {"break fill_frame", "continue", "continue", "delete", "thread 2", "set $a0 = $a0 + 1",
             "set $old = $pc", "stepi", "print $pc != $old", "backtrace", "monitor reset",
             "maint flush register-cache", "info threads", "tbreak main", "continue", "continue"},
            {"--", "two-workers"});
  // The second worker gets there after a tick has interrupted the first in the same function.
  check_transcript(session,
                   {"Switching to thread 2", "in fill_frame (", "Could not write register", "= 1",
                    "in fill_frame (", "in worker (", "_start", "main (", "exited normally"});
}

}  // namespace
}  // namespace pqvp::test
