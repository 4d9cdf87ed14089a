// A vector holds the same entry, or the same byte, of many groups. With a modulus of 16 bits,
// packing only swaps bytes.

#include "firmware/crypto/backends/software/frodo/packing.h"

#include "firmware/crypto/backends/vector/common/length.h"

enum { ENTRY_STRIDE = FRODO_GROUP_ENTRIES * sizeof(uint16_t) };

static void swap_bytes(uint8_t* out, const uint8_t* in, size_t count) {
  for (size_t length; count > 0; count -= length, in += 2 * length, out += 2 * length) {
    length = SET_VECTOR_LENGTH("e16, m8", count);
    // The accesses are of bytes, since packed matrices may have any alignment.
    PQVP_VECTOR_ASM(
        "vsetvli zero, %3, e8, m8, ta, mu\nvle8.v v8, (%1)\n"
        "vsetvli zero, %2, e16, m8, ta, mu\nvsrl.vi v16, v8, 8\nvmacc.vx v16, %4, v8\n"
        "vsetvli zero, %3, e8, m8, ta, mu\nvse8.v v16, (%0)",
        "r"(out), "r"(in), "r"(length), "r"(2 * length), "r"(256));
  }
}

void frodo_pack_groups(uint8_t* bytes, const uint16_t* entries, size_t groups) {
  pqvp_vector_enable();
  if (FRODO_MODULUS_BITS == 16) {
    swap_bytes(bytes, (const uint8_t*)entries, groups * FRODO_GROUP_ENTRIES);
    return;
  }
  for (size_t done = 0, length; done < groups; done += length) {
    length = SET_VECTOR_LENGTH("e8, m4", groups - done);
#pragma GCC unroll 16
    for (size_t byte = 0; byte < GROUP_BYTES; ++byte) {
      const size_t carried = bits_carried(byte);
      // v8 has the entry at hand, and v0 the byte.
      if (carried > 0) PQVP_VECTOR_ASM("vnsrl.wi v4, v8, 0\nvsll.vx v4, v4, %0", "r"(8 - carried));
      if (byte == 0 || entry_ending(byte) != entry_ending(byte - 1)) {
        PQVP_VECTOR_ASM("vlse16.v v8, (%0), %1",
                        "r"(entries + done * FRODO_GROUP_ENTRIES + entry_ending(byte)),
                        "r"(ENTRY_STRIDE));
      }
      PQVP_VECTOR_ASM("vnsrl.wx v0, v8, %0", "r"(bits_after(byte)));
      if (carried > 0)
        PQVP_VECTOR_ASM("vand.vx v0, v0, %0\nvor.vv v0, v0, v4", "r"(0xff >> carried));
      PQVP_VECTOR_ASM("vsse8.v v0, (%0), %1", "r"(bytes + done * GROUP_BYTES + byte),
                      "r"(GROUP_BYTES));
    }
  }
}

void frodo_unpack_groups(uint16_t* entries, const uint8_t* bytes, size_t groups) {
  pqvp_vector_enable();
  if (FRODO_MODULUS_BITS == 16) {
    swap_bytes((uint8_t*)entries, bytes, groups * FRODO_GROUP_ENTRIES);
    return;
  }
  for (size_t done = 0, length; done < groups; done += length) {
    length = SET_VECTOR_LENGTH("e16, m8", groups - done);
    uint16_t* entry = entries + done * FRODO_GROUP_ENTRIES;
#pragma GCC unroll 16
    for (size_t byte = 0; byte < GROUP_BYTES; ++byte) {
      const size_t carried = bits_carried(byte);
      // v8 has the byte at hand, and v16 the entry.
      PQVP_VECTOR_ASM("vlse8.v v0, (%0), %1\nvzext.vf2 v8, v0",
                      "r"(bytes + done * GROUP_BYTES + byte), "r"(GROUP_BYTES));
      if (carried > 0) {
        PQVP_VECTOR_ASM("vsrl.vx v24, v8, %2\nvor.vv v16, v16, v24\nvsse16.v v16, (%0), %1",
                        "r"(entry++), "r"(ENTRY_STRIDE), "r"(8 - carried));
      }
      if (byte == 0 || carried > 0) {
        PQVP_VECTOR_ASM("vsll.vx v16, v8, %0", "r"(bits_after(byte)));
      } else {
        PQVP_VECTOR_ASM("vmacc.vx v16, %0, v8", "r"(1 << bits_after(byte)));
      }
    }
    PQVP_VECTOR_ASM("vsse16.v v16, (%0), %1", "r"(entry), "r"(ENTRY_STRIDE));
  }
}
