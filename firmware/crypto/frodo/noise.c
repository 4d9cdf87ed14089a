#include "firmware/crypto/frodo/noise.h"

#include "firmware/crypto/constant_time.h"
#include "firmware/crypto/frodo/parameters.h"

static const uint16_t table[] = {FRODO_NOISE_TABLE};

void frodo_noise_start(struct sponge* stream, uint8_t domain, const uint8_t* seed, size_t bytes) {
  FRODO_HASH_START(stream);
  sponge_absorb_byte(stream, domain);
  sponge_absorb(stream, seed, bytes);
  sponge_finish(stream);
}

static uint16_t sample_of(uint32_t word) {
  uint32_t magnitude = 0;
  for (size_t i = 0; i < sizeof table / sizeof *table; ++i) {
    magnitude += (table[i] - word / 2) >> 31;  // 1 if the entry is the smaller.
  }
  return (uint16_t)choose(mask_if_odd(word), 0 - magnitude, magnitude);
}

void frodo_noise_sample(uint16_t* samples, size_t count, struct sponge* stream) {
  sponge_squeeze(stream, (uint8_t*)samples, count * sizeof *samples);
  for (size_t i = 0; i < count; ++i) samples[i] = sample_of(samples[i]);
}
