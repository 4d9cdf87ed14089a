// What a client other than a well-behaved gdb may send.
#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

#include "models/verification/dice.hpp"
#include "tests/vp/tools/gdb/session.hpp"
#include "vp/tools/gdb/packets.hpp"

namespace pqvp::test {
namespace {

using Event = gdb::PacketReader::Event;

class Client {
 public:
  explicit Client(int port) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    const sockaddr_in address{.sin_family = AF_INET,
                              .sin_port = htons(static_cast<u16>(port)),
                              .sin_addr = {htonl(INADDR_LOOPBACK)}};
    REQUIRE(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
  }
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() { close(socket_); }

  void write(std::string_view bytes) const {
    REQUIRE(send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes));
  }
  std::string ask(std::string_view packet) {
    write(gdb::frame(packet));
    for (char byte = 0; recv(socket_, &byte, 1, 0) == 1;) {
      if (reader_.feed(byte) == Event::Packet) return reader_.packet();
    }
    return "closed";
  }

 private:
  int socket_;
  gdb::PacketReader reader_;
};

GuestProgram looping() {
  return GuestProgram::assembly("li t0, 1000000\n1: addi t0, t0, -1; bnez t0, 1b; li a0, 5");
}

}  // namespace

TEST_CASE("a packet is found whole after any noise") {
  CHECK(gdb::frame("OK") == "$OK#9a");  // As in gdb's manual.
  Dice dice(1);
  gdb::PacketReader reader;
  const auto noise = [&dice] {
    std::string bytes(dice.below(20), '\0');
    for (char& byte : bytes) byte = dice.one_in(2) ? dice.pick("$#}*-") : char(dice.word());
    return bytes;
  };
  for (int trial = 0; trial < 2000; ++trial) {
    const std::string packet = noise();
    Event event = Event::None;
    for (const char byte : noise() + gdb::frame(packet)) event = reader.feed(byte);
    REQUIRE(event == Event::Packet);
    REQUIRE(reader.packet() == packet);
  }
}

TEST_CASE("malformed packets are refused and change nothing") {
  const GuestProgram program = looping();
  const Run run = run_with_client(program.elf(), {}, [](int port, int /*pid*/) {
    Client client(port);
    client.write("$k#00$k#zz" + gdb::frame(std::string(100000, 'k')) + "$M80000000,");
    for (const char* packet :
         {"m", "m80000000", "mffffffff,ffffffff", "m100000000,4", "M80000000,4:00", "M0,1:00",
          "M80000000,1:zz", "X80000000,ffffffff:", "G00", "p", "pffffffff", "P1=0", "P1", "Z2,0,0",
          "Z2,ffffffff,8", "Z0", "cxyz", "qRcmd,z", "qXfer:features:read:target.xml:ffffff,1"}) {
      CAPTURE(packet);
      CHECK(client.ask(packet) == "E01");
    }
    Dice dice(2);
    for (int trial = 0; trial < 300; ++trial) {
      std::string packet(1, dice.pick({'m', 'p', 'Z', 'z', 'q', 'v', 'G', 'H'}));
      while (!dice.one_in(12)) packet += dice.pick("0128f,,:;=");
      REQUIRE(client.ask(packet) != "closed");
    }
    CHECK(client.ask("m80000000,4") == "37011080");  // lui sp, 0x80100
  });
  CHECK(run.results() == program.run().results());
}

TEST_CASE("a dropped connection takes its breakpoints with it") {
  const GuestProgram program = looping();
  for (const std::string& last : {std::string("$m8000"), gdb::frame("c")}) {
    const Run run = run_with_client(program.elf(), {}, [&last](int port, int /*pid*/) {
      Client client(port);
      CHECK(client.ask("Z0,80000010,4") == "OK");
      client.write(last);
    });
    CHECK(run.results() == program.run().results());
  }
}

// gdb's manual asks for this, under "Interrupts".
TEST_CASE("an interrupt that comes during a stop is kept for the next resume") {
  const GuestProgram program = looping();
  const Run run = run_with_client(program.elf(), {}, [](int port, int /*pid*/) {
    Client client(port);
    CHECK(client.ask("s").starts_with("T05"));
    client.write("\x03");
    CHECK(client.ask("m80000000,4") == "37011080");
    CHECK(client.ask("s").starts_with("T02"));
    CHECK(client.ask("c") == "W05");
  });
  CHECK(run.results() == program.run().results());
}

TEST_CASE("a probe of the port starts nothing, and a second client is turned away") {
  const GuestProgram program = looping();
  const Run run = run_with_client(program.elf(), {}, [](int port, int /*pid*/) {
    {
      const Client probe(port);
    }
    Client client(port);
    CHECK(client.ask("p20") == "00000080");
    CHECK(Client(port).ask("?") == "closed");
    CHECK(client.ask("c") == "W05");
  });
  CHECK(run.results() == program.run().results());
}

TEST_CASE("the gdb port is on loopback alone, is refused if taken, and yields to Ctrl-C") {
  const GuestProgram program = looping();
  const Run run = run_with_client(program.elf(), {}, [&program](int port, int pid) {
    CHECK_THAT(read_file("/proc/net/tcp"), contains(fmt::format("0100007F:{:04X}", port)));
    const Run second = program.run({"--gdb", std::to_string(port)});
    CHECK(second.status == 125);
    CHECK_THAT(second.err, contains("--gdb 0 picks a free port"));
    kill(pid, SIGINT);
  });
  CHECK(run.status == 130);
}

}  // namespace pqvp::test
