// How gdb keeps control: past endings, across connections, and through resets.
#include <fmt/format.h>

#include <csignal>

#include "tests/vp/tools/gdb/session.hpp"
#include "vp/text/text.hpp"

namespace pqvp::test {
namespace {

// It returns the sum of its arguments' first digits, plus 5.
GuestProgram adding() {
  return GuestProgram::c(R"(int total = 5;
    int main(int argc, char** argv) {
      for (int i = 1; i < argc; i++) total += argv[i][0] - '0';
      return total;
    })",
                         {"-O0"});
}

// It runs until someone clears s1.
GuestProgram endless() {
  return GuestProgram::assembly("li s1, 1\nspin: addi a1, a1, 1; bnez s1, spin; li a0, 7");
}

}  // namespace

TEST_CASE("a run goes on past each kind of ending once gdb has changed the state") {
  struct Case {
    std::string source;
    std::string message;
    std::string change;
  };
  const auto [source, message, change] = GENERATE(
      Case{"ebreak", "SIGTRAP", "set $pc = $pc + 4"},
      Case{".word 0xffffffff", "SIGILL", "set $pc = $pc + 4"},
      Case{"here: .word 0xffffffff", "SIGILL", "set *(int*)&here = 0x13"},
      Case{"lw a1, 0(s1)", "load access fault", "set $s1 = $sp"},
      Case{"jalr s1", "instruction access fault", "set $pc = $ra"},
      Case{"ecall", "environment call", "set $pc = $pc + 4"},
      Case{"wfi", "no interrupt can arrive", "set *(int*)$sp = 1"},
      Case{"1: beqz s1, 1b", "a jump to itself", "set $s1 = 1"},
      Case{"la t0, 1f; csrw mtvec, t0; ecall; j 2f; 1: j 1b; 2:", "is stuck",
           "set $pc = $mepc + 4"},
      Case{"la t0, 1f; csrw mtvec, t0; lw a1, 0(s1); j 2f; 1: mret; 2:", "must advance mepc",
           "set $s1 = $sp"},
      Case{"li t0, 60000; 1: addi t0, t0, -1; bnez t0, 1b", "cycle limit",
           "monitor max-cycles 1000000"});
  CAPTURE(source);
  const GuestProgram program = GuestProgram::assembly(source + "\nli a0, 7");
  const Options limit = {"--max-cycles", "100000"};

  const Session mended = debug(program.elf(), {"continue", change, "continue"}, limit);
  check_transcript(mended, {message, "exited with code 07"});
  CHECK(mended.run.status == 7);
  const Session left = debug(program.elf(), {"continue", "continue"}, limit);
  CHECK(left.run.results() == program.run(limit).results());
  CHECK(left.run.status > 120);
}

TEST_CASE("a change that does not help stops at the fault again") {
  const GuestProgram program = GuestProgram::assembly("lw a1, 0(s1)");
  const Session session = debug(program.elf(), {"continue", "set $s1 = 8", "continue", "continue"});
  check_transcript(session, {"address 0x00000000", "address 0x00000008", "exited with code 0173"});
}

TEST_CASE("a fault stops before picolibc's handler ends the run") {
  const GuestProgram program = GuestProgram::c(R"(int* volatile where;
    int seven = 7;
    int main(void) { return *where + seven; })",
                                               {"-O0"});
  const Session left = debug(program.elf(), {"continue", "backtrace", "continue"});
  check_transcript(left, {"null pointer", "SIGSEGV", "#0", "main ()", "exited with code 01"});
  CHECK(left.run.results() == program.run().results());
  check_transcript(debug(program.elf(), {"continue", "set var where = &seven", "jump main"}),
                   {"SIGSEGV", "exited with code 016"});
}

TEST_CASE("gdb stops at a handled exception only when asked to") {
  const GuestProgram program = GuestProgram::assembly(R"(
    la t0, handler; csrw mtvec, t0; csrsi mstatus, 8
  own:
    ebreak
    csrr t0, mstatus; andi t0, t0, 8; add a0, a0, t0; finish a0
  handler:
    li a0, 1; csrr t0, mepc; addi t0, t0, 4; csrw mepc, t0; mret)");
  check_transcript(debug(program.elf(), {"continue"}), {"exited with code 011"});
  const Session caught =
      debug(program.elf(), {"monitor catch on", "continue", "x/i $pc", "continue"});
  check_transcript(caught, {"SIGTRAP", "<own>", "exited with code 011"});
  CHECK(caught.run.results() == program.run().results());
  // The handler does not run, and interrupts are enabled again.
  check_transcript(
      debug(program.elf(), {"monitor catch on", "continue", "set $pc = $pc + 4", "continue"}),
      {"exited with code 010"});
}

TEST_CASE("gdb steps and breaks in a jump to itself") {
  const GuestProgram program = GuestProgram::assembly("self: j self");
  const Session session = debug(program.elf(), {"break *&self", "continue", "continue", "delete",
                                                "stepi", "stepi", "echo kept\\n", "continue"});
  check_transcript(session, {"Breakpoint 1,", "Breakpoint 1,", "kept", "a jump to itself"});
}

TEST_CASE("after a mismatch, only a reset goes on") {
  const std::string image = PQVP_IMAGE_DIR "/hqc-128-tyrca-paper.elf";
  const Options faulty = {"--lockstep", "tyrca=" PQVP_PLUGIN_DIR "/planted/tyrca-gf.so"};
  const Session session = debug(image,
                                {"continue", "monitor reset", "maint flush register-cache",
                                 "tbreak main", "continue", "continue", "set $t0 = 1", "continue"},
                                faulty);
  check_transcript(session, {"result differs", "SIGABRT", "Temporary breakpoint 1,",
                             "result differs", "exited with code 0172"});
}

TEST_CASE("the target waits as it is for the next gdb after disconnect") {
  const GuestProgram program = adding();
  std::string transcript;
  const Run run = run_with_client(program.elf(), {}, [&](int port, int /*pid*/) {
    transcript = converse(program.elf(), port, {"break main", "continue", "disconnect"});
    transcript += converse(program.elf(), port,
                           {"print $pc", "disconnect", remote(port), "print total", "continue"});
  });
  check_transcript({run, transcript}, {"Breakpoint 1", "<main+", "= 5", "exited with code 05"});
  CHECK(run.results() == program.run().results());
}

TEST_CASE("gdb attaches to a running program, and again after it has detached") {
  const GuestProgram program = endless();
  std::string transcript;
  const Run run = run_with_client(program.elf(), {"--gdb-no-wait"}, [&](int port, int /*pid*/) {
    transcript = converse(program.elf(), port, {"print $a1 != 0", "set $a1 = 0", "detach"});
    transcript += converse(program.elf(), port, {"print $a1 != 0", "set $s1 = 0", "continue"});
  });
  check_transcript({run, transcript}, {"= 1", "detached", "= 1", "exited with code 07"});
  CHECK_THAT(run.err, !contains("waiting for gdb"));

  const GuestProgram brief = adding();
  CHECK(brief.run({"--gdb", "0", "--gdb-no-wait"}).results() == brief.run().results());
}

TEST_CASE("monitor reset starts the program and the devices afresh") {
  const GuestProgram program = adding();
  const std::string reset = GENERATE("monitor reset", "monitor reset halt");
  check_transcript(
      debug(program.elf(),
            {"break main", "continue", "set var total = 9", "set $mscratch = 1", reset,
             "maint flush register-cache", "print $pc == &_start", "print $mscratch", "continue",
             "print total", reset, "continue", "continue"}),
      {"Breakpoint 1,", "= 1", "= 0", "Breakpoint 1,", "= 5", "Breakpoint 1,", "code 05"});
}

TEST_CASE("a reset says so when it brings back an older program") {
  const GuestProgram program = adding();
  const Session session =
      debug(program.elf(), {"monitor reset", "echo later\\n",
                            "shell touch -d 2001-01-01 " + program.elf(), "monitor reset"});
  check_transcript(session, {"later", "has changed"});
  CHECK(session.transcript.find("has changed") > session.transcript.find("later"));
}

TEST_CASE("run starts the program again under extended-remote") {
  const GuestProgram program = adding();
  std::string transcript;
  const Run run = run_with_client(program.elf(), {"--", "1"}, [&](int port, int /*pid*/) {
    transcript = converse(program.elf(), port,
                          {"continue", "run", "break main", "run 2 3", "print argc", "run", "kill",
                           "run 4", "continue"},
                          "extended-remote");
  });
  check_transcript({run, transcript}, {"code 06", "code 06", "Breakpoint 1,", "= 3",
                                       "Breakpoint 1,", "killed", "Breakpoint 1,", "code 011"});
  CHECK(run.status == 9);
}

TEST_CASE("run starts the program again after it has failed") {
  const GuestProgram program = GuestProgram::assembly("lw a1, 0(s1)");
  std::string transcript;
  const Run run = run_with_client(program.elf(), {}, [&](int port, int /*pid*/) {
    transcript = converse(program.elf(), port, {"continue", "continue", "run", "continue"},
                          "extended-remote");
  });
  check_transcript({run, transcript}, {"SIGSEGV", "code 0173", "SIGSEGV", "code 0173"});
  CHECK(run.status == 123);
}

TEST_CASE("a breakpoint is hit at once where a jump, a call or run begins") {
  const GuestProgram program = adding();
  std::string transcript;
  const Run run = run_with_client(program.elf(), {}, [&](int port, int /*pid*/) {
    transcript = converse(program.elf(), port,
                          {"break *_start", "run", "break *main", "continue", "stepi", "jump *main",
                           "stepi", "print main(0, 0)", "continue", "continue"},
                          "extended-remote");
  });
  check_transcript({run, transcript},
                   {"Breakpoint 1,", "Breakpoint 2,", "Breakpoint 2,", "Breakpoint 2,", "code 05"});
}

TEST_CASE("under extended-remote, gdb detaches, attaches and kills on one connection") {
  const GuestProgram program = endless();
  std::string transcript;
  const Run run = run_with_client(program.elf(), {}, [&](int port, int /*pid*/) {
    transcript = converse(program.elf(), port, {"detach", "attach 1", "print $a1 != 0", "kill"},
                          "extended-remote");
  });
  check_transcript({run, transcript}, {"detached", "= 1", "killed"});
  CHECK(run.status == 130);
}

TEST_CASE("a wrong monitor command is an error in gdb") {
  const GuestProgram program = adding();
  const ScratchDir folder;
  const std::string command =
      GENERATE("nonsense", "reset run", "cycles 2", "counters nothing", "catch", "max-cycles many");
  // An error ends a file of commands.
  const std::string script = folder / "script";
  write_file(script, "monitor " + command + "\necho went on\\n\n");
  const Session session = debug(program.elf(), {"source " + script, "monitor help"});
  check_transcript(session, {"Error in sourced command file", "monitor reset [halt]"});
  CHECK_THAT(session.transcript, !contains("went on"));
}

TEST_CASE("the launch file for VS Code starts a server that gdb's machine interface can use") {
  const nlohmann::json launch = nlohmann::json::parse(
      read_file(PQVP_SOURCE_DIR "/examples/vscode/launch.json"))["configurations"][0];
  const GuestProgram program = adding();
  const std::string address = launch.at("miDebuggerServerAddress");
  std::string server = replaced(launch.at("debugServerArgs"),
                                launch.at("program").get<std::string>(), program.elf());
  // The file's port may be taken on this machine.
  server = replaced(server, "--gdb " + address.substr(address.find(':') + 1), "--gdb 0");
  std::string transcript;
  const auto drive = [&](int /*pid*/, const std::filesystem::path& out) {
    const std::string rest = await_text(out.parent_path() / "err", launch.at("serverStarted"));
    const int port = std::stoi(rest.substr(rest.rfind(':') + 1));
    const std::string input = fmt::format(
        "-target-select remote 127.0.0.1:{}\n-break-insert main\n-exec-continue\n-thread-info\n"
        "-stack-list-variables --all-values\n-exec-continue\n-gdb-exit\n",
        port);
    transcript =
        run_program({launch.at("miDebuggerPath"), "-nx", "--interpreter=mi", program.elf()},
                    {.input = input})
            .out;
  };
  const std::string folder = std::filesystem::path(PQVP_PROGRAM).parent_path();
  const Outcome outcome =
      run_program({"sh", "-c",
                   fmt::format("PATH='{}' exec {} {}", folder,
                               launch.at("debugServerPath").get<std::string>(), server)},
                  {.while_running = drive});
  check_transcript({{outcome}, transcript},
                   {"^connected", "breakpoint-hit", "current-thread-id=\"1\"", "name=\"argc\"",
                    "exit-code=\"05\""});
}

}  // namespace pqvp::test
