#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "rtl-cosim/harness/rtl_instance.hpp"
#include "tests/rtl-cosim/mckeycutter/extension_oracle.hpp"

// The pins of mckeycutter_goppa and of two of its units.
namespace pqvp::test::mckeycutter {

class GoppaUnit {
 public:
  // Aborts what the unit does, and prepares it for a set.
  void clear(u32 set_number) {
    set_ = kSets.at(set_number);
    rtl_.input<u8, 3>("set_i") = static_cast<u8>(set_number);
    u8& clear = rtl_.input<u8, 1>("clear_i");
    clear = 1;
    run(1);
    clear = 0;
  }

  void run(u32 cycles) {
    for (u32 i = 0; i < cycles; ++i) {
      rtl_.settle();
      rtl_.clock_edge();
    }
  }

  // The cycles until done_o, or a number that no run takes.
  u32 finish() {
    const u8& done = rtl_.output<u8, 1>("done_o");
    u32 cycles = 0;
    for (; done == 0 && cycles < kTimeoutCycles; ++cycles) run(1);
    return cycles;
  }

  // Changes the index before sampling each answer, to check that the output is registered.
  template <typename Index, unsigned Width>
  std::vector<u32> read_port(const char* index_name, const char* answer_name, u32 count) {
    Index& index = rtl_.input<Index, Width>(index_name);
    const u16& answer = rtl_.output<u16, 13>(answer_name);
    std::vector<u32> answers;
    for (u32 i = 0; i <= count; ++i) {
      index = static_cast<Index>(i % count);
      rtl_.settle();
      if (i > 0) answers.push_back(answer);
      rtl_.clock_edge();
    }
    return answers;
  }

  std::vector<u32> values() { return read_port<u16, 13>("point_i", "value_o", 1U << set_.m); }

 protected:
  static constexpr u32 kTimeoutCycles = 200'000;

  explicit GoppaUnit(const std::string& name)
      : rtl_(name, std::filesystem::path(PQVP_PLUGIN_DIR) / "benches" / (name + ".so")) {
    rtl_.release_reset();
  }

  // Leaves `gap` idle cycles before each coefficient.
  void send_beta(const Polynomial& beta, u32 gap) {
    u8& valid = rtl_.input<u8, 1>("beta_valid_i");
    for (const u32 coefficient : beta) {
      run(gap);
      valid = 1;
      rtl_.input<u16, 13>("beta_i") = static_cast<u16>(coefficient);
      run(1);
      valid = 0;
    }
  }

  RtlInstance rtl_;
  Set set_{};
};

class PowersBench final : public GoppaUnit, ClockListener {
 public:
  PowersBench() : GoppaUnit("goppa-powers") { rtl_.listen(*this); }

  void start(const Polynomial& beta, u32 gap = 0) {
    columns.assign(set_.t + 1, Polynomial(set_.t, ~0U));
    ended_ = false;
    send_beta(beta, gap);
  }

  u32 run_to_last_element() {
    u32 cycles = 0;
    for (; !ended_ && cycles < kTimeoutCycles; ++cycles) run(1);
    return cycles;
  }

  std::vector<Polynomial> columns;

 private:
  void before_edge() override {
    if (rtl_.output<u8, 1>("element_valid_o") == 0 || rtl_.input<u8, 1>("clear_i") != 0) return;
    columns.at(rtl_.output<u8>("element_column_o")).at(rtl_.output<u8, 7>("element_row_o")) =
        rtl_.output<u16, 13>("element_o");
    ended_ = rtl_.output<u8, 1>("element_last_o") != 0;
  }
  void after_edge() override {}

  bool ended_ = false;
};

class FftBench : public GoppaUnit {
 public:
  FftBench() : GoppaUnit("goppa-fft") {}

  void start(const Polynomial& g) {
    u8& valid = rtl_.input<u8, 1>("coefficient_valid_i");
    u8& last = rtl_.input<u8, 1>("coefficient_last_i");
    valid = 1;
    for (u32 i = set_.t; i-- > 0;) {
      last = i == 0 ? 1 : 0;
      rtl_.input<u8, 7>("coefficient_index_i") = static_cast<u8>(i);
      rtl_.input<u16, 13>("coefficient_i") = static_cast<u16>(g[i]);
      run(1);
    }
    valid = last = 0;
  }
};

class GoppaBench : public GoppaUnit {
 public:
  GoppaBench() : GoppaUnit("goppa") {}

  void start(const Polynomial& beta, u32 gap = 0) { send_beta(beta, gap); }
  bool singular() { return rtl_.output<u8, 1>("singular_o") != 0; }
  // Reads both ports in one cycle.
  std::pair<u32, u32> look_up(u8 index, u16 point) {
    rtl_.input<u8, 7>("coefficient_index_i") = index;
    rtl_.input<u16, 13>("point_i") = point;
    run(1);
    return {rtl_.output<u16, 13>("coefficient_o"), rtl_.output<u16, 13>("value_o")};
  }
  Polynomial coefficients() {
    return read_port<u8, 7>("coefficient_index_i", "coefficient_o", set_.t);
  }
};

}  // namespace pqvp::test::mckeycutter
