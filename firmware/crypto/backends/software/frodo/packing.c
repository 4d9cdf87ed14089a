// Unrolled over a group, so that every shift is a constant.

#include "firmware/crypto/backends/software/frodo/packing.h"

void frodo_pack_groups(uint8_t* bytes, const uint16_t* entries, size_t groups) {
  for (; groups > 0; --groups, bytes += GROUP_BYTES, entries += FRODO_GROUP_ENTRIES) {
    uint32_t group[FRODO_GROUP_ENTRIES];
#pragma GCC unroll 8
    for (size_t i = 0; i < FRODO_GROUP_ENTRIES; ++i) group[i] = entries[i];
#pragma GCC unroll 16
    for (size_t byte = 0; byte < GROUP_BYTES; ++byte) {
      const size_t i = entry_ending(byte);
      const size_t carried = bits_carried(byte);
      uint32_t value = group[i] >> bits_after(byte);
      if (carried > 0) value = (value & 0xff >> carried) | group[i - 1] << (8 - carried);
      bytes[byte] = (uint8_t)value;
    }
  }
}

void frodo_unpack_groups(uint16_t* entries, const uint8_t* bytes, size_t groups) {
  for (; groups > 0; --groups, bytes += GROUP_BYTES, entries += FRODO_GROUP_ENTRIES) {
    uint32_t group[FRODO_GROUP_ENTRIES] = {0};
#pragma GCC unroll 16
    for (size_t byte = 0; byte < GROUP_BYTES; ++byte) {
      const size_t i = entry_ending(byte);
      const size_t carried = bits_carried(byte);
      group[i] |= (uint32_t)bytes[byte] << bits_after(byte);
      if (carried > 0) group[i - 1] |= bytes[byte] >> (8 - carried);
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < FRODO_GROUP_ENTRIES; ++i) entries[i] = (uint16_t)group[i];
  }
}
