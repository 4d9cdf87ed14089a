#pragma once

#include <array>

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
      busy_cycles_ += response.cycles;
    } else if (kind != VectorClass::None) {
      ++rejected_;
    }
  }

  Counters counters() const {
    const auto count = [this](VectorClass kind) {
      return accepted_[static_cast<std::size_t>(kind)];
    };
    return {{"configurations", count(VectorClass::Configuration) + count(VectorClass::Csr)},
            {"computations", count(VectorClass::Computation)},
            {"loads", count(VectorClass::Load)},
            {"stores", count(VectorClass::Store)},
            {"rejected", rejected_},
            {"busy_cycles", busy_cycles_}};
  }

 private:
  std::array<u64, static_cast<std::size_t>(VectorClass::Store) + 1> accepted_{};
  u64 rejected_ = 0;
  u64 busy_cycles_ = 0;
};

}  // namespace pqvp::vector
