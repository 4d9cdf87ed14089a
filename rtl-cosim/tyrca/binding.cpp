#include "rtl-cosim/harness/binding.hpp"

#include "models/tyrca/instructions.hpp"
#include "rtl-cosim/buses/cvxif/coprocessor.hpp"

namespace pqvp::tyrca {

std::unique_ptr<Block> bind_rtl(const RtlRequest& request) {
  request.require_defaults_if_ours();
  std::unique_ptr<RtlInstance> rtl = request.load();
  request.require_plain_state(*rtl);
  return std::make_unique<cvxif::Coprocessor<Activity>>(std::move(rtl), request.options);
}

}  // namespace pqvp::tyrca
