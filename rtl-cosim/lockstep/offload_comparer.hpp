#pragma once

#include "rtl-cosim/lockstep/sides.hpp"

namespace pqvp {

// Lockstep on the offload link. Both sides are offered every instruction.
class OffloadComparer final : public OffloadTarget {
 public:
  OffloadComparer(Sides& sides, ModelMemory& memory) : sides_(sides), memory_(memory) {}

  OffloadResponse offload(const OffloadRequest& request) override;
  bool is_vector_unit() const override { return sides_.model->offload_target()->is_vector_unit(); }

 private:
  Sides& sides_;
  ModelMemory& memory_;
};

}  // namespace pqvp
