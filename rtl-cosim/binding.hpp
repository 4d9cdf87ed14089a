#pragma once

#include <memory>
#include <string_view>

#include "models/common/block.hpp"
#include "rtl-cosim/rtl_instance.hpp"

namespace pqvp {

// Puts a block's transactors on the pins of its RTL. BLOCK/binding.cpp defines one as
// pqvp::BLOCK::bind_rtl.
using RtlBinding = std::unique_ptr<Block>(std::unique_ptr<RtlInstance>);

// Null if the block has no RTL.
RtlBinding* find_rtl_binding(std::string_view block);

}  // namespace pqvp
