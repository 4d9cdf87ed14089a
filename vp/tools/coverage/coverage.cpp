#include "vp/tools/tool.hpp"

namespace pqvp {

std::unique_ptr<Tool> make_coverage(const ToolContext& /*context*/) { return nullptr; }

}  // namespace pqvp
