#include "vp/tools/tool.hpp"

namespace pqvp {

std::unique_ptr<Tool> make_script_server(const ToolContext& /*context*/) { return nullptr; }

}  // namespace pqvp
