// This keeps count of the bytes, and wipes a state when its operation ends in any way.

#include "firmware/crypto/library/pieces_api.h"

#include <string.h>

#include "firmware/crypto/backends/software/mceliece/key_reader.h"
#include "firmware/crypto/backends/software/mceliece/partial_encaps.h"
#include "firmware/crypto/library/call.h"

// Neither a wiped state nor, in all likelihood, one that was never started has this mark.
enum { OPEN = 0x6e65704f };

struct __attribute__((may_alias)) progress {
  uint32_t mark;
  size_t offset;  // In the public key.
};

struct __attribute__((may_alias)) keypair_state {
  struct progress progress;
  struct key_reader reader;
};

struct __attribute__((may_alias)) enc_state {
  struct progress progress;
  struct partial_encaps encaps;
};

_Static_assert(sizeof(struct keypair_state) == KEM_KEYPAIR_STATE_BYTES, "Update Schemes.cmake");
_Static_assert(sizeof(struct enc_state) == KEM_ENC_STATE_BYTES, "Update Schemes.cmake");
const size_t keypair_state_bytes = KEM_KEYPAIR_STATE_BYTES;
const size_t enc_state_bytes = KEM_ENC_STATE_BYTES;

static inline bool has_room(const struct progress* progress, size_t bytes) {
  return progress->mark == OPEN && bytes <= MCELIECE_PUBLIC_KEY_BYTES - progress->offset;
}

static inline bool is_complete(const struct progress* progress) {
  return progress->mark == OPEN && progress->offset == MCELIECE_PUBLIC_KEY_BYTES;
}

// The barrier keeps the stores, even if the linker can see that nothing reads them.
static inline void wipe(void* state, size_t bytes) {
  memset(state, 0, bytes);
  __asm__ volatile("" : : "r"(state) : "memory");
}

// Adds what two blocks need around a key generation that is not their back end's own.
static inline __attribute__((always_inline)) enum kem_result start_reader(struct key_reader* reader,
                                                                          uint8_t* secret_key) {
  begin_key_generation();
  const enum kem_result result = end_key_generation(key_reader_start(reader, secret_key));
#ifdef KEM_USES_CACHE
  wipe_stack(
      KEM_KEYPAIR_START_STACK);  // The square goes deeper than end_call wipes with the cache.
#endif
  return result;
}

int keypair_start(void* state, uint8_t* secret_key) {
  struct keypair_state* self = state;
  enum kem_result result = begin_call("keypair");
  self->progress = (struct progress){OPEN, 0};
  if (result == KEM_DONE) result = start_reader(&self->reader, secret_key);
  if (result != KEM_DONE) {
    wipe(self, sizeof *self);
    memset(secret_key, 0, kem.secret_key_bytes);
  }
  return end_call(result, KEM_KEYPAIR_START_STACK);
}

int keypair_read(void* state, uint8_t* out, size_t bytes) {
  struct keypair_state* self = state;
  enum kem_result result = begin_call("keypair");
  if (!has_room(&self->progress, bytes)) result = KEM_MISUSED;
  bool touched_secrets = false;
  if (result == KEM_DONE) {
    touched_secrets = key_reader_read(&self->reader, out, self->progress.offset, bytes);
    self->progress.offset += bytes;
  } else {
    wipe(self, sizeof *self);
    if (bytes > 0) memset(out, 0, bytes);
  }
  return end_call(result, touched_secrets ? KEM_KEYPAIR_READ_STACK : 0);
}

int keypair_finish(void* state) {
  struct keypair_state* self = state;
  enum kem_result result = begin_call("keypair");
  if (!is_complete(&self->progress)) result = KEM_MISUSED;
  wipe(self, sizeof *self);
  return end_call(result, 0);
}

int enc_start(void* state) {
  struct enc_state* self = state;
  enum kem_result result = begin_call("encaps");
  self->progress = (struct progress){OPEN, 0};
  if (result == KEM_DONE) result = partial_encaps_start(&self->encaps);
  if (result != KEM_DONE) wipe(self, sizeof *self);
  return end_call(result, KEM_ENC_START_STACK);
}

int enc_update(void* state, const uint8_t* piece, size_t bytes) {
  struct enc_state* self = state;
  enum kem_result result = begin_call("encaps");
  if (!has_room(&self->progress, bytes)) result = KEM_MISUSED;
  if (result == KEM_DONE) {
    result = partial_encaps_update(&self->encaps, piece, self->progress.offset, bytes);
    self->progress.offset += bytes;
  }
  if (result != KEM_DONE) wipe(self, sizeof *self);
  return end_call(result, KEM_ENC_UPDATE_STACK);
}

int enc_finish(uint8_t* ciphertext, uint8_t* shared_secret, void* state) {
  struct enc_state* self = state;
  enum kem_result result = begin_call("encaps");
  if (!is_complete(&self->progress)) result = KEM_MISUSED;
  if (result == KEM_DONE) {
    partial_encaps_finish(ciphertext, shared_secret, &self->encaps);
  } else {
    memset(ciphertext, 0, kem.ciphertext_bytes);
    memset(shared_secret, 0, kem.shared_secret_bytes);
  }
  wipe(self, sizeof *self);
  return end_call(result, KEM_ENC_FINISH_STACK);
}
