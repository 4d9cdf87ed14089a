#pragma once

#include "vp/cost/meter.hpp"
#include "vp/files/output_file.hpp"
#include "vp/platform/platform.hpp"

namespace pqvp {

// Writes the members of the stats' object `regions`, laid out as the rest of the file is. They can
// hold millions of numbers, which as a tree of JSON values would take seconds and hundreds of MB.
void write_regions(const Platform& platform, const cost::Meter& meter, OutputFile& file);
// The same for the object `tasks`, which has the regions of each.
void write_tasks(const Platform& platform, const cost::Meter& meter, OutputFile& file);

}  // namespace pqvp
