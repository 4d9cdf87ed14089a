#pragma once

#include <optional>
#include <string>

#include "models/cache/config.hpp"
#include "models/cache/operation.hpp"
#include "models/common/block.hpp"

namespace pqvp::cache {

// What ba.config sets.
struct ArrayFormat {
  u32 width = 1;
  u32 polynomial = 1;
};

struct Operand {
  const char* name;
  bool used;
  u32 address;
  u32 bytes;
};

// An instruction that works on lines, with its operands and the cache's current format.
struct Command {
  Command(Operation which, const OffloadRequest& request, const ArrayFormat& array_format,
          const Config& config);

  bool reads_a() const { return operation != Operation::Set; }
  bool reads_b() const;
  bool writes() const { return operation != Operation::Compare; }
  bool transposes() const { return operation >= Operation::ToPlanes; }
  // The bits of an untransposed element. That many lines of them make one line of each plane.
  u32 container_bits() const { return format.width <= 8 ? 8 : format.width <= 16 ? 16 : 32; }

  // The destination, then the two sources.
  std::array<Operand, 3> operands() const;
  // Returns why the cache rejects the command, or nothing if it is valid.
  std::optional<std::string> defect(AddressRange ram) const;

  Operation operation;
  u32 a;
  u32 b;
  u32 d;
  u32 lines;
  u32 line_size;
  u32 plane_stride;  // In lines.
  ArrayFormat format;
};

// The lines that any instruction reads and writes, without the padding between planes.
Footprint footprint_of(const OffloadRequest& request, const ArrayFormat& format,
                       const Config& config, AddressRange ram);

}  // namespace pqvp::cache
