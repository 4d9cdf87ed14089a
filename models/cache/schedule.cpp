#include "models/cache/schedule.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace pqvp::cache {
namespace {

constexpr u32 kNone = ~0U;

// Counts the cycles of one command. Each operand is given by the number of its first line.
class Scheduler {
 public:
  Scheduler(const Command& command, u32 row_lines, TagStore& tags, u32 step_cycles)
      : command_(command),
        tags_(tags),
        row_lines_(row_lines),
        step_cycles_(step_cycles),
        width_(command.format.width),
        a_(command.reads_a() ? line_of(command.a) : kNone),
        b_(command.reads_b() ? line_of(command.b) : kNone),
        d_(command.writes() ? line_of(command.d) : kNone) {
    const u32 anchor = command.writes() ? d_ : a_;
    shares_bit_lines_ = std::ranges::all_of(std::array{a_, b_}, [&](u32 line) {
      return line == kNone || ((line ^ anchor) & (row_lines - 1)) == 0;
    });
  }

  Cost run() {
    if (command_.transposes()) {
      for (u32 i = 0; i < command_.lines; ++i) transpose(i);
      return cost_;
    }
    for (first_ = 0; first_ < command_.lines; first_ += row_lines_) {
      end_ = std::min(first_ + row_lines_, command_.lines);
      switch (command_.operation) {
        case Operation::Add: add(); break;
        case Operation::Multiply: multiply(); break;
        case Operation::FieldMultiply: field_multiply(); break;
        default: step(a_, b_, d_);
      }
    }
    return cost_;
  }

 private:
  u32 line_of(u32 address) const { return address >> std::countr_zero(command_.line_size); }
  u32 plane(u32 array, u32 k) const { return array + k * command_.plane_stride; }

  void add() {
    for (u32 k = 0; k < width_; ++k) step(plane(a_, k), plane(b_, k), plane(d_, k));
  }

  void multiply() {
    for (u32 j = 0; j < width_; ++j) {
      step(plane(b_, j), kNone, kNone);
      for (u32 k = j; k < width_; ++k) {
        step(plane(a_, k - j), j == 0 ? kNone : plane(d_, k), plane(d_, k));
      }
    }
  }

  void field_multiply() {
    for (u32 j = width_; j-- > 0;) {
      const bool is_first = j == width_ - 1;
      const auto sum = [&](u32 k) { return plane(d_, (k + j) % width_); };
      for (u32 k = 1; k < width_ && !is_first; ++k) {
        if (bits(command_.format.polynomial, k, k) != 0) step(sum(0), sum(k), sum(k));
      }
      step(plane(b_, j), kNone, kNone);
      for (u32 k = 0; k < width_; ++k) step(plane(a_, k), is_first ? kNone : sum(k), sum(k));
    }
  }

  void transpose(u32 i) {
    const u32 container = command_.container_bits();
    const auto visit_side = [&](u32 operand, bool is_ordinary, Use use) {
      for (u32 k = 0; k < (is_ordinary ? container : width_); ++k) {
        visit(is_ordinary ? operand + i * container + k : plane(operand, k) + i, use);
      }
    };
    visit_side(a_, command_.operation == Operation::ToPlanes, Use::Read);
    visit_side(d_, command_.operation == Operation::FromPlanes, Use::Overwrite);
  }

  void visit(u32 line, Use use) { cost_.cycles += tags_.bring(line, use) + step_cycles_; }

  void step(u32 first_read, u32 second_read, u32 written) {
    std::array<u32, 3> storage{};
    std::size_t count = 0;
    for (const u32 operand : {first_read, second_read, written}) {
      if (operand != kNone) storage[count++] = operand + first_;
    }
    const std::span<u32> lines(storage.data(), count);
    const std::size_t reads = written == kNone ? count : count - 1;
    const bool in_place = shares_bit_lines_ && !tags_.collide(lines);

    for (u32 i = first_; i < end_; ++i) {
      for (std::size_t k = 0; k < count; ++k) {
        const Use use = k < reads ? Use::Read : Use::Overwrite;
        if (in_place) {
          cost_.cycles += tags_.bring(lines[k], use, lines);
        } else {
          visit(lines[k], use);
        }
      }
      for (u32& line : lines) ++line;
    }
    if (in_place) cost_.cycles += step_cycles_;
    cost_.slow |= !in_place;
  }

  const Command& command_;
  TagStore& tags_;
  u32 row_lines_;
  u32 step_cycles_;
  u32 width_;
  u32 a_;
  u32 b_;
  u32 d_;
  bool shares_bit_lines_ = false;
  u32 first_ = 0;  // The first line of the current chunk.
  u32 end_ = 0;
  Cost cost_;
};

}  // namespace

Cost schedule(const Command& command, u32 row_lines, TagStore& tags, u32 step_cycles) {
  return Scheduler(command, row_lines, tags, step_cycles).run();
}

}  // namespace pqvp::cache
