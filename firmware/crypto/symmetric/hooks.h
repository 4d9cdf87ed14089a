#pragma once

// The symmetric primitives that a back end may supply, for any scheme. Each `extern` declaration is
// a hook, and firmware/Images.cmake says which file supplies it in which image.
//
// Every hook is constant-time: the state and the data are secret, and must not steer a branch, an
// address or a division. Lengths are public. Byte strings may have any alignment.

#include <stddef.h>
#include <stdint.h>

enum { KECCAK_LANES = 25, KECCAK_WORDS = 2 * KECCAK_LANES };

// Keccak-f[1600] of FIPS 202, in place. Lane (x, y) is at index x + 5y.
extern void keccak_permute(uint64_t lanes[KECCAK_LANES]);

// SHAKE, SHA3-256 and SHA3-512 of FIPS 202. The caller starts a sponge, absorbs any number of
// times, finishes, and then squeezes any number of times. A SHA-3 digest is the first 32 or 64
// bytes squeezed. Several sponges may be open at once, so all their state is in the structure.
struct sponge;  // Defined in sha3.h.
extern void shake128_start(struct sponge* sponge);
extern void shake256_start(struct sponge* sponge);
extern void sha3_256_start(struct sponge* sponge);
extern void sha3_512_start(struct sponge* sponge);
extern void sponge_absorb(struct sponge* sponge, const uint8_t* in, size_t bytes);
extern void sponge_absorb_byte(struct sponge* sponge, uint8_t byte);
extern void sponge_finish(struct sponge* sponge);
extern void sponge_squeeze(struct sponge* sponge, uint8_t* out, size_t bytes);

// ---- Hooks that only the tuned back ends call. The defaults are those of `software`. ----

// These take runs of whole blocks, so that the state can stay in an accelerator between blocks.
// `rate` is 72, 136 or 168 bytes. The first permutes, and then XORs in each block and permutes
// again. The second permutes before it copies out each block.
extern void keccak_absorb_blocks(uint64_t lanes[KECCAK_LANES], size_t rate, const uint8_t* in,
                                 size_t blocks);
extern void keccak_squeeze_blocks(uint64_t lanes[KECCAK_LANES], size_t rate, uint8_t* out,
                                  size_t blocks);
