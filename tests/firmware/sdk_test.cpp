// The SDK, through programs/sdk_probe.c.

#include "tests/firmware/image.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

Outcome run_probe(Machine machine, const Words& arguments, const ProcessOptions& options = {}) {
  if (machine == Machine::kQemu) return run_qemu(PQVP_SDK_PROBE, arguments, options);
  Words command = {"run", PQVP_SDK_PROBE, "--platform", "bare", "--quiet", "--"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run_pqvp(command, options);
}

}  // namespace

TEST_CASE("the SDK passes arguments to main and its result to the host") {
  const Outcome outcome = run_probe(Machine::kPqvp, {"a b", "", "\"", "c\\ d", "e\\f"});
  CHECK(outcome.out == R"([a b][]["][c\ d][e\f])");
  CHECK(outcome.status == 5);
}

TEST_CASE("the SDK takes QEMU's kernel path as the program's name") {
  const Outcome outcome =
      run_program({"qemu-system-riscv32", "-M", "virt", "-bios", "none", "-display", "none",
                   "-monitor", "none", "-nic", "none", "-serial", "stdio", "-semihosting",
                   "-kernel", PQVP_SDK_PROBE, "-append", "one two"});
  CHECK(outcome.out == "[one][two]");
  CHECK(outcome.status == 2);
}

TEST_CASE("the SDK sets up the C library") {
  const ScratchDir folder;
  const Outcome outcome = run_probe(GENERATE(Machine::kQemu, Machine::kPqvp), {"library"},
                                    {.directory = folder.path()});
  CHECK(outcome.status == 0);
  CHECK(outcome.out == "constructed 1, thread-local 42\nheap 1 0\nmissing 1\natexit\n");
  CHECK(outcome.err == "diagnostic\n");
  CHECK(read_file(folder / "probe.txt") == "written");
}

TEST_CASE("the SDK's drivers take an exception and every kind of interrupt") {
  const Outcome outcome = run_probe(GENERATE(Machine::kQemu, Machine::kPqvp), {"traps"});
  CHECK(outcome.status == 0);
  CHECK(outcome.out ==
        "exception 11\ninterrupt 3\ninterrupt 7\non time\ninterrupt 11\nsource 10\n");
}

TEST_CASE("the SDK's standard input ends with the UART's") {
  const ScratchDir folder;
  write_file(folder / "in", std::string("a\0\xff", 3));
  const auto run = [&](const std::string& input, const char* part) {
    return run_pqvp({"run", PQVP_SDK_PROBE, "--uart-input", input, "--", part});
  };
  CHECK(run(folder / "in", "input").out == "6100ff 1");
  CHECK(run_probe(Machine::kPqvp, {"input"}).out == " 1");
  CHECK(run(folder / "in", "byte").status == 'a');
  const Outcome endless = run("/dev/null", "byte");
  CHECK(endless.status == 123);
  CHECK_THAT(endless.err, contains("pqvp_uart_read"));
}

TEST_CASE("the SDK's finisher ends the run with a status") {
  const Machine machine = GENERATE(Machine::kQemu, Machine::kPqvp);
  CHECK(run_probe(machine, {"finish"}).status == 0);
  CHECK(run_probe(machine, {"finish", "after", "three", "words"}).status == 3);
}

TEST_CASE("a stack overflow faults in the function that caused it") {
  const Outcome outcome = run_probe(Machine::kPqvp, {"overflow"});
  CHECK(outcome.status == 123);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, contains("recurse"));
}

}  // namespace pqvp::test
