// --tasks on schedulers that pqvp knows nothing about.
#include "tests/vp/tools/gdb/session.hpp"
#include "tests/vp/tools/tasks/programs.hpp"

namespace pqvp::test {
namespace {

std::string any_style() {
  return GENERATE(as<std::string>{}, "PUSHES", "STORES_LAST", "CENTRAL", "LONGJMP", "PREEMPTS",
                  "PREEMPTS_IN_PLACE");
}

Run follow(const GuestProgram& program, Options options = {}) {
  options.insert(options.end(), {"--tasks", "current"});
  return run_briefly(program, options);
}

// The rest is the loop around the spinning, and the switches.
void check_job(const Run& run, const std::string& task, std::int64_t spun) {
  const std::int64_t billed = figure(run, task + "/regions/job/instructions");
  CHECK(billed >= spun);
  CHECK(billed < spun + spun / 50);
}

TEST_CASE("Each task of a hand-written scheduler is billed for its own work") {
  const std::string style = any_style();
  INFO(style);
  const GuestProgram program = scheduler(style);
  const Run run = follow(program);
  REQUIRE(run.status == 0);
  CHECK(count_of(run.err, "warning") == 0);
  check_job(run, "alpha", 100'000);
  check_job(run, "beta", 200'000);
  check_sums(run);
  CHECK(figure(run, "alpha/stack_bytes") < 256);
  CHECK(figure(run, "beta/stack_bytes") == Approx(1024 + 32).margin(32));
  CHECK(figure(run, "beta/stack_size_bytes") == 2048);
  CHECK(run.stats.at("memory").at("stack_bytes") < 512);
  CHECK_THAT(run.err, Catch::Contains("of 2,048 bytes of stack"));

  const Run unfollowed = run_briefly(program, {"--tasks", "none"});
  CHECK(unfollowed.stats.at("blocks") == run.stats.at("blocks"));
  CHECK(unfollowed.stats.at("cycles") == run.stats.at("cycles"));
  CHECK(!unfollowed.stats.contains("tasks"));
  for (const Options& options :
       {Options{"--engine", "interpret"}, Options{"--set", "simulation.quantum=7"},
        Options{"--set", "simulation.translate_after=0"},
        Options{"--rtl", "cache", "--rtl-from", "job"}}) {
    INFO(options.back());
    CHECK(follow(program, options).stats.at("tasks") == run.stats.at("tasks"));
  }
}

TEST_CASE("A task that starts in another's control block is a new one") {
  const std::string style = any_style();
  INFO(style);
  const Run run = follow(scheduler(style, {"-DRESTART"}));
  check_job(run, "alpha", 100'000);
  check_job(run, "gamma", 30'000);
  CHECK(figure(run, "gamma/address") == figure(run, "alpha/address"));
  CHECK(figure(run, "alpha/regions/abandoned/calls") == 1);
  check_sums(run);
}

TEST_CASE("A task that ends with a tail call is told from the next one in its control block") {
  const GuestProgram program = GuestProgram::c(R"(
    struct task { void *pc, *sp; const char* name; } block, outside, *volatile current;
    _Alignas(16) char stack[256];
    void swap(struct task* from, struct task* to), entry(void);
    __asm__(".text; swap: sw ra, 0(a0); sw sp, 4(a0); lw ra, 0(a1); lw sp, 4(a1); ret;"
            "entry: la a0, block; la a1, outside; j swap");

    static void run(const char* name) {
      block = (struct task){entry, stack + sizeof stack, name};
      current = &block;
      swap(&outside, &block);
      current = 0;
    }

    int main(void) {
      run("first");
      run("second");
      return 0;
    })");
  const Run run = follow(program);
  INFO(run.err);
  CHECK(figure(run, "first/switches") == 1);
  CHECK(figure(run, "second/switches") == 1);
  check_sums(run);
}

TEST_CASE("An overflow stops the run at the store, before that has done harm") {
  const std::string style = any_style();
  INFO(style);
  // Each level takes 272 bytes, so seven fit and nine do not.
  CHECK(follow(scheduler(style, {"-DLEVELS=6"})).status == 0);
  const GuestProgram program = scheduler(style, {"-DLEVELS=8"});
  const Run run = follow(program);
  CHECK(run.status == 123);
  CHECK_THAT(run.err, Catch::Contains("stack overflow in the task 'beta'") &&
                          Catch::Contains("which has 2,048 bytes") && Catch::Contains(": sw ") &&
                          Catch::Contains("in recurse at"));
  CHECK(follow(program, {"--engine", "interpret"}).results() == run.results());
  const Options slow_memory = {"--set", "ram.wait_states=1", "--platform", "bare"};
  CHECK_THAT(follow(program, slow_memory).err, Catch::Contains("in recurse at"));
}

TEST_CASE("Without debug information, tasks are named by symbols and stacks bound each other") {
  const Run run = follow(scheduler("PUSHES", {"-DLEVELS=8", "-Wl,--strip-debug"}));
  CHECK(run.status == 123);
  CHECK_THAT(run.err,
             Catch::Contains("the task 'tasks+") && Catch::Contains("at most 2,048 bytes"));
  CHECK(!run.stats.at("tasks").at("tasks").contains("stack_size_bytes"));
}

TEST_CASE("A reset ends all tasks and their regions") {
  const Run run = follow(scheduler("PUSHES", {"-DRESET"}));
  CHECK(run.status == 0);
  CHECK(count_of(run.err, "warning") == 0);
  CHECK(run.stats.at("tasks").size() == 3);
  CHECK(figure(run, "alpha/instances") == 2);
  // It has had two of its ten turns before the reset.
  check_job(run, "alpha", 120'000);
  check_job(run, "beta", 200'000);
  CHECK(figure(run, "beta/regions/cut/calls") == 2);
  check_sums(run);
}

TEST_CASE("Tasks may share one stack, and a region counts only the lines that its task touches") {
  const GuestProgram program = GuestProgram::assembly(R"(
    .macro switch task
    li t0, \task
    sb t0, current, t1
    .endm
    .macro touch first, count
    li t0, \first
    .rept \count
    lw zero, 0(t0)
    addi t0, t0, 1024
    .endr
    .endm
    la s0, name
    switch 1
    slti zero, s0, 1
    touch 0x80200000, 2
    switch 2
    slti zero, s0, 1
    touch 0x80200000, 7
    slti zero, zero, 2
    switch 1
    touch 0x80200000, 4
    slti zero, zero, 2
    li a0, 0
    .data
    name: .asciz "job"
    current: .byte 0
    .size current, 1
  )");
  const Run run = follow(program);
  const std::int64_t line = run.stats.at("settings").at("cache").at("line_size");
  CHECK(figure(run, "task 2/regions/job/counters/core/loads") == 7);
  CHECK(figure(run, "task 2/regions/job/memory/touched_bytes") == 7 * line);
  CHECK(figure(run, "task 1/regions/job/counters/core/loads") == 6);
  // It also stores to the variable.
  CHECK(figure(run, "task 1/regions/job/memory/touched_bytes") == 5 * line);
  check_sums(run);
}

TEST_CASE("gdb shows where a task of a hand-written scheduler has stopped") {
  const std::string style = any_style();
  INFO(style);
  const GuestProgram program = scheduler(style);
  const Session session =
      debug(program.elf(),
            {"break fill_frame", "continue", "thread 2", "thread apply all backtrace", "kill"},
            {"--tasks", "current"});
  check_transcript(session, {"\"alpha\"", "in job (", "in alpha ("});
}

TEST_CASE("The option --tasks refuses what cannot be the variable") {
  const GuestProgram program = scheduler("PUSHES");
  const std::pair<const char*, const char*> cases[] = {
      {"curent", "did you mean 'current'?"},           {"main", "that is a function"},
      {"tasks", "name one inside it as tasks+OFFSET"}, {"tasks+x", "must be a number"},
      {"tasks+99999", "give a smaller offset"},        {"0x10", "is in no writable memory"}};
  for (const auto& [symbol, message] : cases) {
    const Run run = run_briefly(program, {"--tasks", symbol});
    CHECK(run.status == 125);
    CHECK_THAT(run.err, Catch::Contains(message));
  }
  CHECK_THAT(run_briefly(program, {"--tasks", "outside+8"}).err,
             Catch::Contains("no task has run"));
}

}  // namespace
}  // namespace pqvp::test
