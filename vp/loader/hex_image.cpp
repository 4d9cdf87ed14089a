#include "vp/loader/hex_image.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <optional>

#include "models/common/errors.hpp"
#include "vp/text/text.hpp"
#include "vp/text/text_encoding.hpp"

namespace pqvp {
namespace {

enum RecordType : u8 { kData, kEnd, kSegmentBase, kSegmentStart, kLinearBase, kLinearStart };

constexpr std::string_view kHexDigits = "0123456789abcdefABCDEF";
constexpr std::size_t kFrameBytes = 5;  // The length, the offset, the type and the checksum.
constexpr std::size_t kDataBytesOfType[] = {0, 0, 2, 4, 2, 4};
constexpr char kEndOfDosText = '\x1a';

// Bytes that are no text stay as they are, so that the reader can name the line that holds them.
std::string text_of(std::string_view bytes) {
  try {
    return normalise_text(std::string(bytes));
  } catch (const InputError&) {
    return std::string(bytes);
  }
}

u32 big_endian(std::string_view bytes) {
  return std::accumulate(bytes.begin(), bytes.end(), 0U,
                         [](u32 value, char byte) { return value << 8 | static_cast<u8>(byte); });
}

class HexReader {
 public:
  HexReader(std::string_view text, const std::string& name) : name_(name) {
    while (!text.empty() && text.front() != kEndOfDosText) {
      const std::size_t end = std::min(text.find('\n'), text.size());
      ++line_;
      read_line(text.substr(0, end));
      text.remove_prefix(std::min(end + 1, text.size()));
    }
    if (!has_ended_) refuse("the end record :00000001FF is missing; build or copy the file again");
    if (runs_.empty()) refuse("the file ends before it has any data");
  }

  std::optional<u32> start() const { return start_; }

  // Joins the records that adjoin or repeat each other into segments, whose bytes go into `data`.
  std::vector<Segment> segments(std::string& data) {
    std::ranges::stable_sort(runs_, {}, &Run::address);
    data.reserve(pool_.size());  // It never grows past this, so the views stay valid.
    std::vector<Segment> segments;
    for (const Run& run : runs_) {
      if (segments.empty() || run.address > segments.back().address + segments.back().size) {
        segments.push_back({fmt::format("the data from line {}", run.line), run.address});
      }
      Segment& segment = segments.back();
      const std::string_view bytes = std::string_view(pool_).substr(run.offset, run.size);
      const std::string_view known = segment.bytes.substr(run.address - segment.address, run.size);
      if (const auto at = std::ranges::mismatch(known, bytes).in1; at != known.end()) {
        refuse_conflict(run, run.address + static_cast<u32>(at - known.begin()));
      }
      data += bytes.substr(known.size());
      segment.size += bytes.size() - known.size();
      segment.bytes = std::string_view(data).substr(data.size() - segment.size);
    }
    return segments;
  }

 private:
  // Bytes of one record, at consecutive addresses.
  struct Run {
    u32 address;
    u32 size;
    u32 offset;  // In pool_.
    u32 line;
  };

  [[noreturn]] void refuse(std::string_view why) const {
    throw InputError(fmt::format("{}:{}: {}", name_, std::max(line_, 1U), why));
  }

  [[noreturn]] void refuse_conflict(const Run& run, u32 address) {
    const Run& other = *std::ranges::find_if(
        runs_, [address](const Run& earlier) { return address - earlier.address < earlier.size; });
    line_ = std::max(run.line, other.line);
    refuse(fmt::format("line {} has put another byte at {:#010x}; remove one of the two records",
                       std::min(run.line, other.line), address));
  }

  void read_line(std::string_view line) {
    line = trim(line.substr(0, line.find_last_not_of(kEndOfDosText) + 1));
    if (line.empty()) return;
    if (has_ended_) refuse("the file goes on after its end record; give each file its own --load");
    if (line.front() != ':') {
      refuse(fmt::format("an Intel HEX record starts with ':', not '{}'",
                         printable(line.substr(0, 1))));
    }
    const std::string record = decode(line.substr(1));
    const std::string_view fields = record;
    take(static_cast<u8>(record[3]), big_endian(fields.substr(1, 2)),
         fields.substr(4, record.size() - kFrameBytes));
  }

  // Returns the record's bytes, once its length and its checksum are right.
  std::string decode(std::string_view digits) const {
    if (const std::size_t at = digits.find_first_not_of(kHexDigits); at != std::string_view::npos) {
      refuse(fmt::format("'{}' is not a hexadecimal digit; build or copy the file again",
                         printable(digits.substr(at, 1))));
    }
    std::string record(digits.size() / 2, '\0');
    u8 sum = 0;
    for (std::size_t i = 0; i < record.size(); ++i) {
      u8 byte = 0;
      std::from_chars(digits.data() + 2 * i, digits.data() + 2 * i + 2, byte, 16);
      record[i] = static_cast<char>(byte);
      sum += byte;
    }
    const std::size_t needed = 2 * (kFrameBytes + static_cast<u8>(record[0]));
    if (digits.size() != needed) {
      refuse(fmt::format(
          "the record has {} digits, but its length calls for {}; build or copy the file again",
          digits.size(), needed));
    }
    if (sum != 0) {
      refuse(
          fmt::format("the checksum is {:02X}, but the record's bytes give {:02X}; build or copy "
                      "the file again",
                      static_cast<u8>(record.back()), static_cast<u8>(record.back() - sum)));
    }
    return record;
  }

  void take(u8 type, u32 offset, std::string_view data) {
    if (type > kLinearStart) {
      refuse(fmt::format("the record has type {:02X}, but Intel HEX has only 00 to 05", type));
    }
    if (type == kData) return add_data(offset, data);
    if (data.size() != kDataBytesOfType[type]) {
      refuse(fmt::format("a record of type {:02X} must have the length {:02X}, not {:02X}", type,
                         kDataBytesOfType[type], data.size()));
    }
    const u32 value = big_endian(data);
    if (type == kEnd) {
      has_ended_ = true;
    } else if (type == kSegmentBase || type == kLinearBase) {
      is_segmented_ = type == kSegmentBase;
      base_ = value << (is_segmented_ ? 4 : 16);
    } else {
      set_start(type == kLinearStart ? value : (value >> 16 << 4) + (value & 0xffff));
    }
  }

  // Addresses wrap round within a segment of 64 KiB, and otherwise at 4 GiB.
  void add_data(u32 offset, std::string_view data) {
    const u64 room = is_segmented_ ? 0x10000 - offset : (u64{1} << 32) - (base_ + offset);
    add_run(base_ + offset, data.substr(0, room));
    if (room < data.size()) add_run(is_segmented_ ? base_ : 0, data.substr(room));
  }

  void add_run(u32 address, std::string_view data) {
    if (data.empty()) return;
    runs_.push_back(
        {address, static_cast<u32>(data.size()), static_cast<u32>(pool_.size()), line_});
    pool_ += data;
  }

  void set_start(u32 address) {
    if (start_.value_or(address) != address) {
      refuse(fmt::format("an earlier record starts the program at {:#010x}; remove one of the two",
                         *start_));
    }
    start_ = address;
  }

  const std::string& name_;
  u32 line_ = 0;
  u32 base_ = 0;
  bool is_segmented_ = false;
  bool has_ended_ = false;
  std::optional<u32> start_;
  std::vector<Run> runs_;
  std::string pool_;
};

}  // namespace

bool HexImage::recognises(std::string_view bytes) {
  constexpr std::size_t kHeadBytes = 256;
  const std::string head = text_of(bytes.substr(0, kHeadBytes));
  const std::string_view text = trim(head);
  return text.starts_with(':') && text.find_first_not_of(kHexDigits, 1) > 2 * kFrameBytes;
}

HexImage::HexImage(std::string bytes, std::string_view name) : Image(std::move(bytes), name) {
  HexReader reader(text_of(bytes_), name_);
  segments_ = reader.segments(data_);
  entry_ = reader.start().value_or(segments_.front().address);
}

}  // namespace pqvp
