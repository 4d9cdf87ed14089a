#include "models/devices/clint.hpp"
#include "models/devices/finisher.hpp"
#include "models/devices/plic.hpp"
#include "models/devices/uart.hpp"
#include "tests/models/bench.hpp"

namespace pqvp {

using sc_core::SC_NS;

TEST_CASE("the CLINT's timer fires on the tick that reaches mtimecmp") {
  test::Bench bench("bench");
  Clint clint("clint");
  bench.socket.bind(clint.socket);
  bench.run([&] {
    sc_core::wait(250, SC_NS);
    CHECK(bench.read(0xbff8) == 2);
    bench.write(0x4000, 7);
    CHECK_FALSE(sc_core::sc_pending_activity());  // The high half is still all ones.
    bench.write(0x4004, 0);
    sc_core::wait(clint.timer_interrupt.posedge_event());
    CHECK(sc_core::sc_time_stamp() == sc_core::sc_time(700, SC_NS));

    bench.write(0xbff8, 3);
    CHECK_FALSE(clint.timer_interrupt.read());
    sc_core::wait(clint.timer_interrupt.posedge_event());
    CHECK(sc_core::sc_time_stamp() == sc_core::sc_time(1100, SC_NS));

    bench.write(0, 1);
    CHECK(clint.software_interrupt.read());
    u32 value = 0;
    CHECK(bench.access(tlm::TLM_READ_COMMAND, 0xbff8, value, 1) != tlm::TLM_OK_RESPONSE);
  });
}

TEST_CASE("the CLINT keeps time exactly at a frequency that divides no second") {
  test::Bench bench("bench");
  Clint clint("clint", 32'768);
  bench.socket.bind(clint.socket);
  bench.run([&] {
    bench.write(0x4000, 1000 * 32'768);
    bench.write(0x4004, 0);
    sc_core::wait(clint.timer_interrupt.posedge_event());
    CHECK(sc_core::sc_time_stamp() == sc_core::sc_time(1000, sc_core::SC_SEC));

    bench.write(0x4000, 1000 * 32'768 + 1);  // A tick takes 30,517,578.125 ps.
    sc_core::wait(clint.timer_interrupt.posedge_event());
    CHECK(sc_core::sc_time_stamp().value() == 1'000'000'030'517'579);
  });
}

TEST_CASE("the PLIC hands out sources by priority, once until each is completed") {
  constexpr u32 kClaim = 0x200004;
  test::Bench bench("bench");
  Plic plic("plic");
  InterruptLine low("low");
  InterruptLine high("high");
  plic.connect(10, low);
  plic.connect(40, high);
  bench.socket.bind(plic.socket);
  bench.run([&] {
    low.write(true);
    high.write(true);
    bench.write(4 * 10, 1);
    bench.write(4 * 40, 3);
    CHECK(bench.read(0x1000) == 1U << 10);
    CHECK_FALSE(plic.interrupt.read());
    bench.write(0x2000, 1U << 10);
    bench.write(0x2004, 1U << 8);
    CHECK(plic.interrupt.read());

    u32 seen = 0;
    bench.peek(kClaim, seen);  // A debugger claims nothing.
    CHECK(seen == 40);
    CHECK(bench.read(kClaim) == 40);
    bench.write(0x200000, 1);
    CHECK_FALSE(plic.interrupt.read());
    CHECK(bench.read(kClaim) == 10);  // A claim ignores the threshold.
    bench.write(0x200000, 0);
    CHECK(bench.read(kClaim) == 0);

    high.write(false);
    bench.write(0x2000, 0);
    bench.write(kClaim, 10);  // Ignored, since that source is now disabled.
    bench.write(0x2000, 1U << 10);
    CHECK(bench.read(kClaim) == 0);
    bench.write(kClaim, 10);
    bench.write(kClaim, 40);
    CHECK(bench.read(kClaim) == 10);
  });
}

TEST_CASE("the UART sends, receives and interrupts as a 16550 does") {
  test::Bench bench("bench");
  std::string sent;
  Uart uart("uart", [&sent](char letter) { sent += letter; });
  bench.socket.bind(uart.socket);
  bench.run([&] {
    bench.write(3, 0x83, 1);
    bench.write(0, 'x', 1);  // The divisor, not data.
    CHECK(bench.read(0, 1) == 'x');
    bench.write(3, 0x03, 1);
    bench.write(0, 'a', 1);
    CHECK(bench.read(5, 1) == 0x60);

    uart.receive("b");
    bench.write(1, 3, 1);
    CHECK(bench.read(2, 1) == 0x04);
    CHECK(bench.read(0, 1) == 'b');
    CHECK(uart.interrupt.read());
    CHECK(bench.read(2, 1) == 0x02);
    CHECK_FALSE(uart.interrupt.read());

    bench.write(4, 0x10, 1);
    bench.write(0, 'c', 1);
    CHECK(bench.read(5, 1) == 0x61);
    CHECK(bench.read(0, 1) == 'c');
    CHECK(sent == "a");
  });
}

// The values are those of the PC16550D's data sheet.
class UartBench {
 public:
  enum Register : u8 { kData, kIer, kIir, kFcr = kIir, kLcr, kMcr, kLsr, kMsr };

  UartBench() { bench.socket.bind(uart.socket); }

  u32 get(Register which) { return bench.read(which, 1); }
  void set(Register which, u32 value) { bench.write(which, value, 1); }
  void send(std::string_view bytes) {
    for (const char byte : bytes) set(kData, byte);
  }
  std::string drain() {
    std::string bytes;
    while (get(kLsr) % 2 == 1) bytes += static_cast<char>(get(kData));
    return bytes;
  }

  test::Bench bench{"bench"};
  Uart uart{"uart", [](char) {}};
};

TEST_CASE_METHOD(UartBench, "the UART's FIFO control clears what was received") {
  bench.run([&] {
    CHECK(std::array{get(kIer), get(kIir), get(kLcr), get(kMcr), get(kLsr)} ==
          std::array<u32, 5>{0, 1, 0, 0, 0x60});
    uart.receive("line");
    set(kMcr, 0x10);
    // From one mode to another, with the bit for the receiver or the transmitter, or with no
    // enable.
    for (const auto& [first, second, left] :
         {std::tuple{1, 3, ""}, {1, 5, "x"}, {1, 0, ""}, {0, 1, ""}, {0, 2, "x"}, {1, 1, "x"}}) {
      CAPTURE(first, second);
      set(kFcr, first);
      send("x");
      set(kFcr, second);
      CHECK(drain() == left);
    }
    set(kMcr, 0);
    CHECK(drain() == "line");
  });
}

TEST_CASE_METHOD(UartBench, "the UART reports an overrun, and a timeout below its trigger level") {
  bench.run([&] {
    set(kMcr, 0x10);
    set(kIer, 0x05);
    send("ab");
    CHECK(get(kIir) == 0x06);
    CHECK(get(kLsr) == 0x63);
    CHECK(get(kIir) == 0x04);
    CHECK(drain() == "b");

    set(kFcr, 0x41);
    send("abc");
    CHECK(get(kIir) == 0xcc);
    send("d");
    CHECK(get(kIir) == 0xc4);
    send("efghijklmnop");
    CHECK(get(kLsr) == 0x61);
    send("q");
    CHECK(get(kLsr) == 0x63);
    CHECK(drain() == "abcdefghijklmnop");
    CHECK_FALSE(uart.interrupt.read());
  });
}

TEST_CASE_METHOD(UartBench, "the UART's modem status follows its outputs in loopback") {
  bench.run([&] {
    CHECK(get(kMsr) == 0xb0);
    set(kIer, 0x08);
    for (const auto& [control, status] : {std::pair{0x10U, 0x0bU},
                                          {0x12, 0x11},
                                          {0x13, 0x32},
                                          {0x1b, 0xb8},
                                          {0x1f, 0xf0},
                                          {0x1b, 0xb4}}) {
      CAPTURE(control);
      set(kMcr, control);
      CHECK(get(kIir) == (status % 16 == 0 ? 1U : 0U));
      CHECK(get(kMsr) == status);
      CHECK_FALSE(uart.interrupt.read());
    }
  });
}

TEST_CASE_METHOD(UartBench, "the UART rings only when asked, and only once its input has ended") {
  bench.run([&] {
    set(kMcr, 0x04);
    CHECK(get(kMsr) == 0xb0);
    uart.receive("a");
    uart.end_input();
    CHECK(get(kMsr) == 0xb0);
    CHECK(drain() == "a");
    CHECK(get(kMsr) == 0xf0);
    set(kMcr, 0x0b);
    CHECK(get(kMsr) / 16 == 0xb);
  });
}

TEST_CASE("the finisher never turns a failure into a pass") {
  test::Bench bench("bench");
  std::vector<u32> codes;
  Finisher finisher("finisher", [&codes](u32 code) { codes.push_back(code); });
  bench.socket.bind(finisher.socket);
  bench.run([&] {
    for (const u32 value : {0x5555, 0x73333, 0x3333, 0x1234}) bench.write(0, value);
  });
  CHECK(codes == std::vector<u32>{0, 7, 1});
}

}  // namespace pqvp
