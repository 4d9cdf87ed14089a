#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vp/config/memory_map.hpp"

// What firmware needs to know of a platform, beyond its memory map.
namespace pqvp {

// As -march takes it.
std::string isa_of(const PlatformConfig& config);
// Its own name. The first instance of a type also has the type's name, by which drivers find it.
std::vector<std::string> names_of(const DeviceConfig& device, const PlatformConfig& config);
// The part of a block that holds data, if any does.
std::optional<AddressRange> memory_in(const DeviceConfig& device, const PlatformConfig& config);

}  // namespace pqvp
