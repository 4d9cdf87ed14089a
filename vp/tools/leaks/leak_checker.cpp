#include "vp/tools/tool.hpp"

namespace pqvp {

std::unique_ptr<Tool> make_leak_checker(const Workbench& /*bench*/) { return nullptr; }

}  // namespace pqvp
