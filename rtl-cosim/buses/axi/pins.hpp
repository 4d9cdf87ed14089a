#pragma once

#include "models/common/types.hpp"

// The signals of an AXI4 link in one cycle. AXI4-Lite is the same with single beats of full width.
namespace pqvp::axi {

enum class Burst : u8 { Fixed, Increment, Wrap, Reserved };

inline constexpr u8 kOkay = 0;
inline constexpr u8 kExclusiveOkay = 1;
inline constexpr u8 kSubordinateError = 2;

// What the channels AW and AR carry.
struct Address {
  bool operator==(const Address&) const = default;

  u32 beat_bytes() const { return 1U << size; }
  u64 address_of(u32 beat) const;
  // A bit for each byte lane that this beat may use.
  u64 lanes_of(u32 beat, u32 data_bytes) const;

  u64 address = 0;
  u64 id = 0;
  u32 beats = 1;
  u8 size = 2;
  Burst burst = Burst::Increment;
};

struct WriteData {
  bool operator==(const WriteData&) const = default;

  u32 data = 0;  // On a link of over 32 bits, a hash of it.
  u64 strobes = 0;
  bool last = true;
};

// What the channels B and R carry.
struct Response {
  bool operator==(const Response&) const = default;

  u8 code = kOkay;
  u64 id = 0;
  u32 data = 0;
  bool last = true;
};

template <class Payload>
struct Channel {
  bool transfers() const { return valid && ready; }

  bool valid = false;
  bool ready = false;
  Payload payload;
};

struct Pins {
  Channel<Address> aw;
  Channel<WriteData> w;
  Channel<Response> b;
  Channel<Address> ar;
  Channel<Response> r;
};

inline u64 Address::address_of(u32 beat) const {
  if (beat == 0 || burst == Burst::Fixed) return address;
  const u64 next = (address >> size << size) + (u64{beat} << size);
  if (burst != Burst::Wrap) return next;
  const u64 span = u64{beats} << size;
  return address / span * span + next % span;
}

inline u64 Address::lanes_of(u32 beat, u32 data_bytes) const {
  const auto first = static_cast<u32>(address_of(beat) % data_bytes);
  const u32 last = first | (beat_bytes() - 1);
  return ~u64{0} >> (63 - last) >> first << first;
}

}  // namespace pqvp::axi
