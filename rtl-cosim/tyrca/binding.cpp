#include "rtl-cosim/binding.hpp"

#include "models/tyrca/instructions.hpp"
#include "rtl-cosim/cvxif/coprocessor.hpp"

namespace pqvp::tyrca {

std::unique_ptr<Block> bind_rtl(std::unique_ptr<RtlInstance> rtl) {
  return std::make_unique<cvxif::Coprocessor<Activity>>(std::move(rtl));
}

}  // namespace pqvp::tyrca
