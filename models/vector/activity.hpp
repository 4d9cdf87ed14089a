#pragma once

#include <array>
#include <numeric>

#include "models/common/block.hpp"
#include "models/common/vector_encoding.hpp"

namespace pqvp::vector {

// The block's counters, which are the same in every implementation.
class Activity {
 public:
  void record(const OffloadRequest& request, const OffloadResponse& response) {
    const VectorClass kind = vector_class(request.instruction);
    if (response.accepted) {
      ++accepted_[static_cast<std::size_t>(kind)];
      cycles_[static_cast<std::size_t>(kind)] += response.cycles;
    } else if (kind != VectorClass::None) {
      ++rejected_;
    }
  }
  // Counts cycles in which the memory port has moved data.
  void record_beats(bool stores, u64 beats) { (stores ? write_cycles_ : read_cycles_) += beats; }

  Counters counters() const { return counters_from(*this); }
  void list_counters(CounterList& list) const {
    const auto count = [this](VectorClass kind) {
      return accepted_[static_cast<std::size_t>(kind)];
    };
    list.add("configurations", count(VectorClass::Configuration) + count(VectorClass::Csr));
    list.add("computations", count(VectorClass::Computation));
    list.add("loads", count(VectorClass::Load));
    list.add("stores", count(VectorClass::Store));
    list.add("rejected", rejected_);
    list.add("busy_cycles", std::reduce(cycles_.begin(), cycles_.end()));
    list.add("computation_cycles", cycles_[static_cast<std::size_t>(VectorClass::Computation)]);
    list.add("read_cycles", read_cycles_);
    list.add("write_cycles", write_cycles_);
  }

 private:
  using ByClass = std::array<u64, static_cast<std::size_t>(VectorClass::Store) + 1>;

  ByClass accepted_{};
  ByClass cycles_{};
  u64 rejected_ = 0;
  u64 read_cycles_ = 0;
  u64 write_cycles_ = 0;
};

}  // namespace pqvp::vector
