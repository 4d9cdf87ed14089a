// The cache's RTL on its pins, with its three users competing, which its links cannot express.
// The instructions and the accesses are those of its stimulus.
#include <algorithm>
#include <cstring>
#include <optional>

#include "rtl-cosim/buses/cvxif/port.hpp"
#include "rtl-cosim/cache/harness.hpp"
#include "tests/rtl-cosim/flat_cache.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test {
namespace {

// Flat memory takes an access at its grant and an instruction at its commit. That is the RTL's
// order too, because a committed instruction keeps the core waiting.
class CompetingUsers {
 public:
  CompetingUsers(const Settings& settings, u32 seed)
      : random_(seed),
        flat_(settings, seed),
        ram_(flat_.memory.bytes.begin(), flat_.memory.bytes.end()),
        harness_(rtl_, cache::Config(settings)) {
    harness_.connect(memory_, flat_.memory.range());
    harness_.refill.stall = [this] { return random_.chance(refill_stalls_); };
    harness_.evict.stall = [this] { return random_.chance(evict_stalls_); };
  }

  void run() {
    for (const Step& step : flat_.episode.steps) {
      if (const auto* access = std::get_if<step::Transfer>(&step)) accesses_.push_back(*access);
    }
    for (const Step& step : flat_.episode.steps) {
      if (const auto* request = std::get_if<OffloadRequest>(&step)) run_instruction(*request);
    }
  }

  void run_instruction(const OffloadRequest& request) {
    refill_stalls_ = random_.below(2) * 60;
    evict_stalls_ = random_.below(2) * 60;
    cycle({});  // Withdraws any pending offer, whose id may be reused.
    // One commit or kill also covers an earlier rejected instruction, however far back its id is.
    std::optional<cvxif::Tag> older;
    if (random_.chance(50)) {
      older = next_tag(1);
      REQUIRE_FALSE(issue(*older, {.instruction = kForeignInstruction}));
    }
    const cvxif::Tag tag = next_tag(1 + random_.below(13));
    const bool accepted = issue(tag, request);
    while (random_.chance(70)) cycle({});

    cvxif::CpuPins verdict;
    const bool is_kill = random_.chance(30);
    verdict.give_verdict(is_kill ? older.value_or(tag) : tag, is_kill);
    cycle(verdict);
    if (verdict.commit_kill) {
      kills += accepted ? 1 : 0;
      return;
    }
    const OffloadResponse expected = flat_.oracle.execute(request);
    REQUIRE(accepted == expected.accepted);
    if (!accepted) return;
    const cvxif::Result result = await_result();
    REQUIRE(result.we == expected.writes_rd);
    if (result.we) REQUIRE(result.data == expected.result);
  }

  void finish() {
    winding_down_ = true;
    while (access_.req || writing_back_) cycle({});
    writing_back_ = true;
    while (writing_back_) cycle({});
    port_.check_drained();
    harness_.check_drained();
    CHECK(std::ranges::equal(ram_, flat_.memory.bytes));
  }

  unsigned kills = 0;
  unsigned stalled_results = 0;
  unsigned write_backs = 0;
  unsigned loads = 0;

 private:
  cvxif::Tag next_tag(u32 step) {
    instructions_ += step;
    return {.id = static_cast<u8>(instructions_ % cvxif::kIds)};
  }

  bool issue(cvxif::Tag tag, const OffloadRequest& request) {
    for (u8 valid = 0;; valid |= static_cast<u8>(random_.below(cvxif::kAllOperands + 1))) {
      cvxif::CpuPins cpu;
      cpu.offer(tag, request.instruction, request.operands);
      cpu.rs_valid = valid;
      for (unsigned i = 0; i < cvxif::kOperands; ++i) {
        if (bits(valid, i, i) == 0) cpu.rs[i] = random_.word();
      }
      const cvxif::CoprocessorPins coprocessor = cycle(cpu);
      if (coprocessor.issue_ready) return coprocessor.accept;
    }
  }

  cvxif::Result await_result() {
    for (;;) {
      const bool ready = random_.chance(40);
      cvxif::CpuPins cpu{.result_ready = ready};
      // A later instruction is offered, has to wait, and is withdrawn.
      if (random_.chance(30)) {
        cpu.offer({.id = static_cast<u8>((instructions_ + 2) % cvxif::kIds)},
                  encode_cache(CACHE_OPCODE_ARRAYS, CACHE_BA_CONFIG), {3, 5, 0});
      }
      const cvxif::CoprocessorPins coprocessor = cycle(cpu);
      if (cpu.issue_valid && coprocessor.issue_ready) FAIL("the busy RTL took an instruction");
      if (!coprocessor.result_valid) continue;
      if (ready) return coprocessor.result;
      ++stalled_results;
    }
  }

  cvxif::CoprocessorPins cycle(const cvxif::CpuPins& cpu) {
    if (++cycles_ > kCycleLimit) FAIL("the RTL hangs");
    if (!winding_down_ && !access_.req && random_.chance(60)) choose_access();
    if (!winding_down_ && random_.below(3000) == 0) writing_back_ = true;
    harness_.core.drive(access_);
    harness_.request_write_back(writing_back_);
    const cvxif::CoprocessorPins coprocessor = port_.cycle(cpu);
    if (!coprocessor.compressed_ready || coprocessor.compressed_accept)
      FAIL("compressed offers are not refused");
    observe_access(harness_.last_cycle().core);
    if (harness_.last_cycle().write_back_done) {
      writing_back_ = false;
      ++write_backs;
    }
    return coprocessor;
  }

  void choose_access() {
    const auto [access, address, bytes, value] = random_.pick(accesses_);
    access_ = {.req = true,
               .addr = address,
               .we = access == Access::Write,
               .be = static_cast<u8>(((1U << bytes) - 1) << address % 4),
               .wdata = value};
  }

  void observe_access(const obi::SubordinatePins& cache) {
    if (expected_load_) {
      REQUIRE(cache.rvalid);
      REQUIRE(cache.rdata == *expected_load_);
      expected_load_.reset();
      ++loads;
    }
    if (!access_.req || !cache.gnt) return;
    access_.req = false;
    u8* word = flat_.memory.at(access_.addr & ~3U);
    if (!access_.we) std::memcpy(&expected_load_.emplace(), word, sizeof(u32));
    for (u32 i = 0; access_.we && i < sizeof(u32); ++i) {
      if ((access_.be >> i & 1) != 0) word[i] = static_cast<u8>(access_.wdata >> 8 * i);
    }
  }

  static constexpr u32 kForeignInstruction = 0x0000002b;
  static constexpr u64 kCycleLimit = 20'000'000;

  Dice random_;
  FlatCache flat_;
  std::vector<step::Transfer> accesses_;
  std::vector<u8> ram_;
  PlainMemory memory_{{flat_.memory.base, ram_}};
  RtlInstance rtl_{"cache", plugin_path("cache")};
  cache::Harness harness_;
  cvxif::Port port_{rtl_};
  obi::ManagerPins access_;
  std::optional<u32> expected_load_;
  bool writing_back_ = false;
  bool winding_down_ = false;
  u32 refill_stalls_ = 0;
  u32 evict_stalls_ = 0;
  u32 instructions_ = 0;
  u64 cycles_ = 0;
};

TEST_CASE("The cache's RTL stays right under stalls, kills and competing requests") {
  const u32 seed = GENERATE(range(0, 10));
  CompetingUsers core(small_cache({{"overlap_write_back", seed % 2}, {"refill_cycles", 6}}), seed);
  core.run();
  core.finish();
  CHECK(core.kills > 2);
  CHECK(core.stalled_results > 2);
  CHECK(core.write_backs > 0);
  CHECK(core.loads > 10);
}

}  // namespace
}  // namespace pqvp::test
