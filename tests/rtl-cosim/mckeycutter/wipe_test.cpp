#include <pqvp/encodings/mckeycutter.h>

#include "rtl-cosim/harness/rtl_instance.hpp"
#include "tests/rtl-cosim/bench_support.hpp"
#include "tests/rtl-cosim/mckeycutter/snapshot.hpp"
#include "tests/support/catch.hpp"

namespace pqvp::test::mckeycutter {
namespace {

struct Build {
  const char* plugin;
  Snapshot (*snapshot)(const u8& busy_pin);
  std::size_t least_secrets;  // How many variables at least must hold data before a wipe.
};
constexpr Build kWhole{"mckeycutter", snapshot, 300};
constexpr Build kSorterOnly{"variants/mckeycutter-sorter", sorter_snapshot, 15};

// The RTL after the longest sort and, if it can make one, a key, with a RAM whose reads give random
// words.
class UsedBlock {
 public:
  UsedBlock(const Build& build, u32 set, u32 seed) : build_(build), dice_(seed) {
    rtl_.input<u32>("ram_size_i") = 1U << 30;
    rtl_.input<u8, 1>("dma_gnt_i") = 1;
    rtl_.input<u8, 1>("core_we_i") = 1;
    rtl_.input<u8, 4>("core_be_i") = 15;
    rtl_.release_reset();
    write(MCKEYCUTTER_REG_SET, set);
    write(MCKEYCUTTER_REG_COUNT, MCKEYCUTTER_MAX_WORDS);
    write(MCKEYCUTTER_REG_RUN_BITS, MCKEYCUTTER_MAX_RUN_BITS);
    run(MCKEYCUTTER_COMMAND_SORT);
    run(MCKEYCUTTER_COMMAND_KEY);
  }

  void run(u32 command) {
    for (write(MCKEYCUTTER_REG_COMMAND, command); busy_ != 0;) tick();
  }
  std::vector<std::string> differences_from(const UsedBlock& other) const {
    const Snapshot theirs = build_.snapshot(other.busy_);
    std::vector<std::string> names;
    for (const auto& [name, bytes] : build_.snapshot(busy_)) {
      if (bytes != theirs.at(name)) names.push_back(name);
    }
    return names;
  }

 private:
  void write(u32 offset, u32 value) {
    rtl_.input<u32>("core_addr_i") = offset;
    rtl_.input<u32>("core_wdata_i") = value;
    rtl_.input<u8, 1>("core_req_i") = 1;
    tick();
    rtl_.input<u8, 1>("core_req_i") = 0;
  }
  void tick() {
    rtl_.settle();
    const u8 requested = requests_;
    rtl_.clock_edge();
    answers_ = requested;
    answer_ = requested != 0 ? dice_.word() : 0;
  }

  Build build_;
  Dice dice_;
  RtlInstance rtl_{"mckeycutter", plugin_path(build_.plugin)};
  const u8& busy_ = rtl_.output<u8, 1>("busy_o");
  const u8& requests_ = rtl_.output<u8, 1>("dma_req_o");
  u8& answers_ = rtl_.input<u8, 1>("dma_rvalid_i");
  u32& answer_ = rtl_.input<u32>("dma_rdata_i");
};

void check_wipe(u32 set, const Build& build = kWhole) {
  UsedBlock one(build, set, 1);
  UsedBlock other(build, set, 2);
  CHECK(one.differences_from(other).size() > build.least_secrets);
  one.run(MCKEYCUTTER_COMMAND_WIPE);
  other.run(MCKEYCUTTER_COMMAND_WIPE);
  CHECK(one.differences_from(other).empty());
}

}  // namespace

TEST_CASE("after a wipe, no variable of Mckeycutter's RTL depends on earlier jobs' data") {
  check_wipe(MCKEYCUTTER_SET_348864);
}

TEST_CASE("the shorter wipe of Mckeycutter's sorter alone leaves nothing either") {
  check_wipe(MCKEYCUTTER_SET_348864, kSorterOnly);
}

TEST_CASE("a wipe reaches the end of each of Mckeycutter's memories", "[full]") {
  check_wipe(MCKEYCUTTER_SET_8192128);
}

}  // namespace pqvp::test::mckeycutter
