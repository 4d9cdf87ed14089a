// --uart. Each port and pseudo-terminal here is one that the test or its own pqvp has just made.

#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <termios.h>

#include <csignal>
#include <regex>
#include <thread>

#include "models/verification/dice.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/guest_program.hpp"
#include "vp/files/descriptor.hpp"

namespace pqvp::test {
namespace {

using namespace std::chrono_literals;
using Arguments = std::vector<std::string>;

constexpr int kPatienceMilliseconds = 60'000;  // Only a test that fails waits this long.

const std::string kUartDriver = R"(
  #include <stdint.h>
  #include <stdio.h>
  #ifndef BASE
  #define BASE 0x10000000
  #endif
  #define UART(n) (*(volatile uint8_t*)(BASE + (n)))
  #define WORD(address) (*(volatile uint32_t*)(address))
  #define MTIME WORD(0x0200bff8)
  #define SET_MIE(bits) __asm__ volatile(".insn i 0x73, 2, x0, %0, 0x304" : : "r"(bits))
  #define MCYCLE ({ uint32_t v; __asm__ volatile(".insn i 0x73, 2, %0, x0, -0x500" : "=r"(v)); v; })
  #define WFI() __asm__ volatile("wfi")
  static void put(int byte) { UART(0) = byte; }
  static int __attribute__((noinline)) ready(void) { volatile int lsr = UART(5); return lsr & 1; }
  static int poll_byte(void) { while (!(UART(5) & 1)) continue; return UART(0); }
  static int poll_with_stores(void) { while (!ready()) continue; return UART(0); }
  static int poll_with_timeout(void) {
    for (uint32_t start = MTIME; !(UART(5) & 1);) if (MTIME - start > 1000000000) return -1;
    return UART(0);
  }
  static int sleep_for_byte(void) {
    UART(1) = 1, WORD(0x0c000028) = 1, WORD(0x0c002000) = 0x400;
    SET_MIE(0x800);
    while (!(UART(5) & 1)) { WFI(); WORD(0x0c200004) = WORD(0x0c200004); }
    return UART(0);
  }
)";

GuestProgram uart_program(const std::string& body, const Arguments& flags = {}) {
  return GuestProgram::c(kUartDriver + "int main(void) {" + body + "}", flags);
}

// After a prompt, it answers each byte with the next higher one, up to a full stop.
GuestProgram shell(const std::string& get = "poll_byte", const Arguments& flags = {}) {
  return uart_program(
      "put('>'); for (int c; (c = " + get + "()) != '.';) put(c + 1); put('!'); return 7;", flags);
}

std::string await_match(const std::filesystem::path& file, const std::string& pattern) {
  for (int waited = 0; waited < kPatienceMilliseconds; waited += 5) {
    const std::string text = read_file(file);
    if (std::smatch match; std::regex_search(text, match, std::regex(pattern))) return match[1];
    std::this_thread::sleep_for(5ms);
  }
  FAIL_CHECK("no " << pattern << " in " << read_file(file));
  return "";
}

// Runs the program, and meanwhile calls `peer` with the port or the path that pqvp prints.
Run run_with_peer(const GuestProgram& program, const Arguments& options,
                  const std::function<void(const std::string&)>& peer) {
  return program.run(
      options, {.while_running = [&](int /*pid*/, const std::filesystem::path& out) {
        peer(await_match(out.parent_path() / "err", R"( is on (?:127\.0\.0\.1:)?(\S+)\n)"));
      }});
}

class Peer {
 public:
  explicit Peer(Descriptor line) : line_(std::move(line)) {}
  explicit Peer(const std::string& place)
      : line_(place.starts_with('/') ? open(place.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC)
                                     : socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    if (place.starts_with('/')) {
      tcflush(line_.get(), TCIFLUSH);  // As serial libraries do.
      return;
    }
    const sockaddr_in address{.sin_family = AF_INET,
                              .sin_port = htons(static_cast<std::uint16_t>(std::stoi(place))),
                              .sin_addr = {htonl(INADDR_LOOPBACK)}};
    CHECK(connect(line_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
  }

  int descriptor() const { return line_.get(); }
  void send(std::string_view bytes) const {
    CHECK(write(line_.get(), bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size()));
  }
  std::string receive(std::size_t size) const {
    std::string bytes(size, '\0');
    std::size_t done = 0;
    for (pollfd line{line_.get(), POLLIN, 0};
         done < size && poll(&line, 1, kPatienceMilliseconds) > 0;) {
      const ssize_t count = read(line_.get(), &bytes[done], size - done);
      if (count <= 0) break;
      done += count;
    }
    return bytes.substr(0, done);
  }

 private:
  Descriptor line_;
};

void talk_to_shell(const std::string& place) {
  const Peer peer(place);
  CHECK(peer.receive(1) == ">");
  std::this_thread::sleep_for(50ms);
  peer.send("HAL");
  CHECK(peer.receive(3) == "IBM");
  peer.send(".");
  CHECK(peer.receive(2) == "!");
}

}  // namespace

TEST_CASE("firmware holds a dialogue over a line, and skips the time in which it waits") {
  const std::string get =
      GENERATE("poll_byte", "poll_with_stores", "poll_with_timeout", "sleep_for_byte");
  const auto program = shell(get);
  for (const Arguments& options : {Arguments{"--uart", "pty"},
                                   {"--uart", "uart=tcp:0", "--engine", "interpret"},
                                   {"--uart", "pty", "--rtl", "core"},
                                   {"--uart", "pty", "--lockstep", "core"}}) {
    const Run run = run_with_peer(program, options, talk_to_shell);
    INFO(get << " " << options.back() << " " << run.err);
    CHECK(run.status == 7);
    CHECK(run.out.empty());
    CHECK(run.counters("core")["sleep_cycles"] > 0);
  }
}

TEST_CASE("a timeout on a quiet line comes after few instructions") {
  // Each waits for 5,000,000 cycles.
  const std::string wait = GENERATE(
      "for (uint32_t start = MTIME; MTIME - start < 500000;) if (ready()) return 1;",
      "for (uint32_t start = MCYCLE; MCYCLE - start < 5000000;) if (UART(5) & 1) return 1;",
      "WORD(0x02004000) = MTIME + 500000, WORD(0x02004004) = 0; SET_MIE(0x80); WFI();");
  const auto program = uart_program(wait + "return 0;");
  for (const char* core : {"--engine=translate", "--rtl=core"}) {
    const Run run = program.run({"--uart", "tcp:0", core});
    INFO(wait << core << run.err);
    CHECK(run.status == 0);
    CHECK(run.stats["cycles"] > 5'000'000);
    CHECK(run.stats["cycles"] < 6'100'000);
    CHECK(run.stats["instructions"] < 50'000);
  }
}

TEST_CASE("firmware that works between its polls loses no time") {
  const std::string work =
      GENERATE("for (int i = 0; i < 20000; ++i) if (UART(5) & 1) return 1;",
               // Here no register shows the count.
               R"(static volatile int n; for (int done = 0; !done && !ready();) __asm__ volatile(
         "lw %0, %1; addi %0, %0, 1; sw %0, %1; srli %0, %0, 14" : "=&r"(done), "+m"(n));)");
  const auto program = uart_program(work + "return 0;");
  const Run live = program.run({"--uart", "tcp:0"});
  CHECK(live.status == 0);
  CHECK(live.results() == program.run().results());
}

TEST_CASE("two runs exchange any bytes, more of them than the kernel buffers") {
  // Each sends everything before it reads anything.
  const auto program = uart_program(R"(
    for (uint32_t i = 0; i < 70000; ++i) put(i + (i >> 8));
    for (uint32_t i = 0; i < 70000; ++i) if (poll_byte() != (uint8_t)(i + (i >> 8))) return 1;
    return 0;)");
  const auto [offer, join] = GENERATE(std::pair("pty", "file:"), std::pair("tcp:0", "connect:"));
  const Run first = run_with_peer(program, {"--uart", offer}, [&, join = join](const auto& place) {
    const Run second = program.run({"--uart", join + place, "--quiet"});
    CHECK(second.status == 0);
    CHECK(second.err.empty());
  });
  CHECK(first.status == 0);
}

TEST_CASE("output waits for a peer that comes after the firmware has exited") {
  const auto program = uart_program("for (int i = 0; i < 9000; ++i) put('a'); return 0;");
  const Run run =
      run_with_peer(program, {"--uart", GENERATE("pty", "tcp:0")}, [](const std::string& place) {
        std::this_thread::sleep_for(200ms);
        CHECK(Peer(place).receive(9001) == std::string(9000, 'a'));
      });
  CHECK(run.status == 0);
  CHECK_THAT(run.err, !contains("warning"));
}

TEST_CASE("a run ends if no peer ever takes its output", "[full]") {
  const Run run = uart_program("put('a'); return 3;").run({"--uart", "pty"});
  CHECK(run.status == 3);
  CHECK_THAT(run.err, contains("no peer has taken the last output of uart"));
}

TEST_CASE("firmware that waits for a peer that has hung up is at fault") {
  const auto [get, message] =
      GENERATE(std::pair("poll_with_stores", "the input of uart has ended"),
               std::pair("sleep_for_byte", "from uart, whose line brings no more input"));
  const auto program = shell(get);
  for (const Arguments& options :
       {Arguments{"--uart", "pty"}, {"--uart", "tcp:0"}, {"--uart", "tcp:0", "--rtl", "core"}}) {
    const Run run = run_with_peer(program, options, [](const std::string& place) {
      const Peer peer(place);
      CHECK(peer.receive(1) == ">");
      peer.send("unanswered");
    });
    CHECK(run.status == 123);
    CHECK_THAT(run.err, contains(message));
  }
}

TEST_CASE("a peer that has only stopped sending gets its answer") {
  const Run run = run_with_peer(shell(), {"--uart", "tcp:0"}, [](const std::string& port) {
    const Peer peer(port);
    peer.send("HAL.");
    shutdown(peer.descriptor(), SHUT_WR);
    CHECK(peer.receive(6) == ">IBM!");
  });
  CHECK(run.status == 7);
}

TEST_CASE("a file on standard input gives the run that --uart-input gives") {
  const ScratchDir folder;
  Dice dice(1);
  std::string input;
  std::string answer = ">";
  while (input.size() < 3000) {
    const auto byte = static_cast<char>(dice.word());
    if (byte == '.') continue;
    input += byte;
    answer += static_cast<char>(byte + 1);
  }
  write_file(folder / "input", input + ".");
  const auto program = shell(GENERATE("poll_byte", "sleep_for_byte"));
  const Run run = program.run({"--uart", "stdio"}, {.input = input + "."});
  CHECK(run.out == answer + "!");
  CHECK(run.results() == program.run({"--uart-input", folder / "input"}).results());
}

TEST_CASE("the bytes of --uart-input come before a line's input, and a file takes the output") {
  const ScratchDir folder;
  write_file(folder / "input", "HA");
  const auto program = shell();
  CHECK(program.run({"--uart-input", folder / "input", "--uart", "stdio"}, {.input = "L."}).out ==
        ">IBM!");
  write_file(folder / "input", "HAL.");
  CHECK(program.run({"--uart-input", folder / "input", "--uart", "file:" + folder / "a=b"})
            .out.empty());
  CHECK(read_file(folder / "a=b") == ">IBM!");
}

TEST_CASE("host calls find standard input empty while a UART has it") {
  const Run run = uart_program("return getchar() == 'a' ? 1 : poll_byte();")
                      .run({"--uart", "stdio"}, {.input = "a"});
  CHECK(run.status == 'a');
  CHECK_THAT(run.err, contains("--uart stdio has standard input"));
}

TEST_CASE("a line goes to the UART that it names") {
  const ScratchDir folder;
  write_file(folder / "p.toml", "[modem]\ntype = \"uart\"\naddress = 0x10001000\ninterrupt = 11\n");
  const Run run = run_with_peer(
      shell("poll_byte", {"-DBASE=0x10001000"}),
      {"--platform", folder / "p.toml", "--uart", "stdio", "--uart", "modem=pty"}, talk_to_shell);
  CHECK(run.status == 7);
  CHECK_THAT(run.err, contains("modem is on /dev/pts/"));
  CHECK_THAT(
      shell().run({"--platform", folder / "p.toml", "--uart=stdio", "--uart=modem=stdio"}).err,
      contains("only one UART can have stdio"));
}

TEST_CASE("a terminal is raw during the run, and restored however that ends") {
  const int signal = GENERATE(0, SIGINT, SIGTERM, SIGUSR1);
  const Peer person(Descriptor(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)));
  REQUIRE(unlockpt(person.descriptor()) == 0);
  const std::string path = ptsname(person.descriptor());
  const Peer keeps_it_open(path);
  const auto local_modes = [&person] {
    termios mode{};
    tcgetattr(person.descriptor(), &mode);
    return mode.c_lflag & (ICANON | ECHO | ISIG);
  };
  const auto program = shell();
  const Outcome outcome = run_program(
      {"sh", "-c", R"(exec "$0" run "$1" --uart stdio <"$2")", PQVP_PROGRAM, program.elf(), path},
      {.while_running = [&](int pid, const std::filesystem::path& out) {
        await_match(out, "(>)");
        CHECK(local_modes() == ISIG);
        person.send("\r\x13\x1a");
        await_match(out, "(>\x0e\x14\x1b)");
        signal == 0 ? person.send(".") : void(kill(pid, signal));
      }});
  CHECK(outcome.status == (signal == 0 ? 7 : signal == SIGUSR1 ? -SIGUSR1 : 130));
  CHECK(local_modes() == (ICANON | ECHO | ISIG));
}

TEST_CASE("gdb interrupts firmware that waits for a line, and the dialogue goes on") {
  const auto program = shell(GENERATE("poll_byte", "sleep_for_byte"));
  const Run run = program.run(
      {"--uart", "pty", "--gdb", "0"},
      {.while_running = [](int /*pid*/, const std::filesystem::path& out) {
        const Peer line(await_match(out.parent_path() / "err", R"(is on (\S+)\n)"));
        const Peer gdb(await_match(out.parent_path() / "err", R"(127\.0\.0\.1:(\d+)\n)"));
        gdb.send("$c#63");
        CHECK(line.receive(1) == ">");
        gdb.send("\x03");
        CHECK(gdb.receive(8) == "+$T02#b6");
        line.send("HAL.");
        gdb.send("+$c#63");
        CHECK(line.receive(4) == "IBM!");
        CHECK(gdb.receive(8) == "+$W07#be");
      }});
  CHECK(run.status == 7);
}

TEST_CASE("firmware that waits for a UART with no input gets a hint, and runs on") {
  const auto hint = contains("uart, which has no input; give it some with --uart stdio");
  const Run patient =
      uart_program("for (int i = 0; i < 210000; ++i) (void)UART(5); return 0;").run();
  CHECK(patient.status == 0);
  CHECK_THAT(patient.err, hint);
  const Run limited = shell().run({"--max-cycles", "100000"});
  CHECK(limited.status == 124);
  CHECK_THAT(limited.err, hint);
  CHECK_THAT(shell("sleep_for_byte").run().err, hint);
  CHECK_THAT(uart_program("for (;;) { while (!(UART(5) & 0x20)) continue; put('a'); }")
                 .run({"--max-cycles", "100000"})
                 .err,
             !hint);
}

TEST_CASE("a bad --uart is refused with the way out") {
  const auto program = shell();
  const std::pair<Arguments, std::string> cases[] = {
      {{"--uart", "serial"}, "give stdio, pty, tcp:PORT, connect:PORT or file:PATH"},
      {{"--uart", "file:"}, "is not a line"},
      {{"--uart", "tcp:65536"}, "is not a port from 0 to 65535"},
      {{"--uart", "connect:0"}, "is not a port from 1 to 65535"},
      {{"--uart", "urat=pty"}, "no UART named 'urat'"},
      {{"--uart", "pty", "--uart", "uart=pty"}, "uart has a line already"},
      {{"--uart", "pty", "--set", "uart.enabled=false"}, "the platform has no UART"},
      {{"--uart", "file:" + program.elf()}, "would overwrite"}};
  for (auto [options, message] : cases) {
    options.emplace_back("--max-cycles=1000");
    const Run run = program.run(options);
    CHECK(run.status == 125);
    CHECK_THAT(run.err, contains(message));
  }
  run_with_peer(program, {"--uart", "tcp:0"}, [&program](const std::string& port) {
    CHECK_THAT(program.run({"--uart", "tcp:" + port}).err, contains("--uart tcp:0 picks a free"));
    talk_to_shell(port);
  });
}

}  // namespace pqvp::test
