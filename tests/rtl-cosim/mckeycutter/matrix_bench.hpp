#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <tuple>

#include "rtl-cosim/harness/rtl_instance.hpp"
#include "tests/rtl-cosim/bench_support.hpp"
#include "tests/rtl-cosim/mckeycutter/matrix_oracle.hpp"
#include "tests/support/catch.hpp"

// What the benches of part B's units share.
namespace pqvp::test::mckeycutter {

class MatrixUnit : public RtlInstance {
 public:
  MatrixUnit(const std::string& top, const std::string& plugin)
      : RtlInstance(top, plugin_path("mckeycutter-units/" + plugin)) {
    release_reset();
  }

  void tick() {
    settle();
    clock_edge();
  }

  void pulse(std::string_view name) {
    input<u8, 1>(name) = 1;
    tick();
    input<u8, 1>(name) = 0;
  }

  // Returns the cycles until loaded_o.
  u32 load(const Handover& handover, Dice& random, u32 gap_percent) {
    u8& valid = input<u8, 1>("load_valid_i");
    u16& index = input<u16, 13>("load_index_i");
    u16& value = input<u16, 13>("load_value_i");
    const u8& loaded = output<u8, 1>("loaded_o");
    std::size_t sent = 0;
    u32 cycles = 0;
    for (; loaded == 0 && cycles < kLoadLimit; ++cycles) {
      valid = sent < handover.indices.size() && !random.chance(gap_percent);
      index = static_cast<u16>(valid != 0 ? handover.indices[sent] : random.below(8192));
      value = static_cast<u16>(valid != 0 ? handover.values[sent++] : random.below(8192));
      tick();
    }
    REQUIRE(loaded == 1);
    REQUIRE(sent == handover.indices.size());
    return cycles;
  }

 private:
  static constexpr u32 kLoadLimit = 100'000;
};

struct Outcome {
  std::optional<Key> key;
  u32 cycles = 0;
};

// Collects rows, checks the unit's side of the handshake, and assembles the key.
template <unsigned Size>
class KeySink {
 public:
  KeySink(MatrixUnit& unit, const Matrix& matrix)
      : unit_(unit),
        height_(matrix.height()),
        key_(height_ * ((matrix.key_columns() + 7) / 8)),
        writes_(key_.size()) {}

  // Runs until done_o. In each cycle, `drive` sets the other inputs and says if the sink is ready.
  template <typename Drive>
  Outcome run(Drive drive) {
    const u8& done = unit_.output<u8, 1>("done_o");
    u32 cycles = 0;
    for (; done == 0 && cycles < kLimit; ++cycles) {
      ready_ = drive();
      unit_.settle();
      observe();
      unit_.clock_edge();
    }
    for (int later = 0; later < 3; ++later, unit_.tick()) REQUIRE((done == 1 && valid_ == 0));
    if (unit_.output<u8, 1>("singular_o") != 0) {
      REQUIRE(taken_ == 0);
      REQUIRE_FALSE(stalled_);
      return {std::nullopt, cycles};
    }
    REQUIRE(std::ranges::all_of(writes_, [](u8 count) { return count == 1; }));
    return {key_, cycles};
  }

 private:
  using Data = std::array<u8, Size / 8>;
  static constexpr u32 kLimit = 2'000'000;

  void observe() {
    if (valid_ == 0) {
      if (stalled_ || taken_ % height_ != 0) FAIL("a gap after " << taken_ << " rows");
      return;
    }
    const std::tuple row{data_, bytes_, offset_};
    if (stalled_ && stalled_ != row) FAIL("row " << taken_ << " changed while it waited");
    stalled_ = ready_ == 0 ? std::optional(row) : std::nullopt;
    if (stalled_) return;
    for (u32 i = 0; i < data_.size(); ++i) {
      if (i < bytes_) {
        key_.at(offset_ + i) = data_[i];
        ++writes_[offset_ + i];
      } else if (data_[i] != 0) {
        FAIL("row " << taken_ << " has bits past its end");
      }
    }
    ++taken_;
  }

  MatrixUnit& unit_;
  u8& ready_ = unit_.input<u8, 1>("row_ready_i");
  const u8& valid_ = unit_.output<u8, 1>("row_valid_o");
  const Data& data_ = unit_.output<Data>("row_data_o");
  const u8& bytes_ = unit_.output<u8, 6>("row_bytes_o");
  const u32& offset_ = unit_.output<u32, 21>("row_offset_o");
  u32 height_;
  Key key_;
  std::vector<u8> writes_;
  u32 taken_ = 0;
  std::optional<std::tuple<Data, u8, u32>> stalled_;
};

// A row of Table 4 in Zhu et al., which the RTL is to meet within a tenth.
struct PaperCycles {
  void check(const Outcome& outcome) const {
    CHECK(outcome.cycles == Approx(outcome.key ? successful : failed).epsilon(0.1));
  }

  double failed;
  double successful;
};

}  // namespace pqvp::test::mckeycutter
