#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "models/common/types.hpp"

namespace pqvp {

struct Segment {
  std::string label;  // What messages call it, such as "segment 2".
  u32 address = 0;    // The physical address.
  u64 size = 0;       // The size in memory. What lies past `bytes` is zero.
  std::string_view bytes;
};

// One file that is loaded into memory, in whichever format.
class Image {
 public:
  static constexpr u64 kMaxFileBytes = u64{256} << 20;

  Image(const Image&) = delete;
  Image& operator=(const Image&) = delete;
  virtual ~Image() = default;

  // It is safe to print on a terminal.
  const std::string& name() const { return name_; }
  u32 entry() const { return entry_; }
  // There is at least one.
  const std::vector<Segment>& segments() const { return segments_; }
  std::string sha256() const;

 protected:
  Image(std::string bytes, std::string_view name);
  [[noreturn]] void refuse(std::string_view why) const;

  std::string bytes_;
  std::string name_;
  u32 entry_ = 0;
  std::vector<Segment> segments_;
};

// A file that is loaded byte for byte, and entered at its start.
class RawImage final : public Image {
 public:
  // Throws InputError.
  RawImage(std::string bytes, std::string_view name, u32 address);
};

}  // namespace pqvp
