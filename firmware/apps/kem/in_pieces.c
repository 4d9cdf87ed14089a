#include "firmware/apps/kem/in_pieces.h"

#include "firmware/apps/kem/adapter.h"
#include "firmware/crypto/library/pieces_api.h"

static size_t state_words(size_t bytes) { return (bytes + 7) / 8; }

// The two operations take turns, and each turn refills the instruction cache, so these pieces are
// large. This is not inlined, so that they lie where the start of the key pair had its stack.
static __attribute__((noinline)) void print_and_use_key(void* keypair, void* encaps) {
  _Alignas(4) uint8_t piece[16 * PIECE_BYTES];
  fputs("pk = ", stdout);
  for (size_t left = kem.public_key_bytes, bytes; left > 0; left -= bytes) {
    bytes = left < sizeof piece ? left : sizeof piece;
    check_status(keypair_read(keypair, piece, bytes));
    check_status(enc_update(encaps, piece, bytes));
    print_hex(piece, bytes);
  }
  putchar('\n');
}

enum status run_kat(const struct arguments* arguments, const struct exchange* values) {
  uint64_t keypair[state_words(keypair_state_bytes)];
  uint64_t encaps[state_words(enc_state_bytes)];
  uint8_t received[kem.shared_secret_bytes];
  uint8_t seed[TEST_SEED_BYTES];

  test_seed_of_count(seed, arguments->count);
  test_generator_seed(seed);
  check_status(keypair_start(keypair, values->secret_key.bytes));
  check_status(enc_start(encaps));

  start_record(arguments->count, seed);
  print_and_use_key(keypair, encaps);

  uint8_t* ciphertext = values->ciphertext.bytes;
  uint8_t* sent = values->shared_secret.bytes;
  check_status(keypair_finish(keypair));
  check_status(enc_finish(ciphertext, sent, encaps));
  const bool well_formed = kem_decaps(received, ciphertext, values->secret_key.bytes);
  return finish_record(values->secret_key.bytes, ciphertext, sent, received, well_formed);
}

static void make_piece(struct pieces* pieces, uint8_t* piece, size_t bytes) {
  check_status(keypair_read(pieces->state, piece, bytes));
}

enum status run_keypair(const struct arguments* arguments, const struct exchange* values) {
  uint64_t state[state_words(keypair_state_bytes)];
  struct pieces pieces = {.handle = make_piece, .state = state};
  struct file outputs[] = {at_path(values->public_key, arguments->paths[0]),
                           at_path(values->secret_key, arguments->paths[1])};
  outputs[0].pieces = &pieces;
  if (!check_outputs(outputs, 2)) return BAD_ARGUMENT_OR_FILE;
  seed_generator(arguments);
  check_status(keypair_start(state, values->secret_key.bytes));
  const bool written = write_outputs(outputs, 2);
  keypair_finish(state);  // It fails only if the writing has.
  return written ? SUCCESS : BAD_ARGUMENT_OR_FILE;
}

static void take_piece(struct pieces* pieces, uint8_t* piece, size_t bytes) {
  if (!pieces->refused) pieces->refused = !check_status(enc_update(pieces->state, piece, bytes));
}

enum status run_encaps(const struct arguments* arguments, const struct exchange* values) {
  uint64_t state[state_words(enc_state_bytes)];
  struct pieces pieces = {.handle = take_piece, .state = state};
  struct file key = at_path(values->public_key, arguments->paths[0]);
  key.pieces = &pieces;
  const struct file outputs[] = {at_path(values->ciphertext, arguments->paths[1]),
                                 at_path(values->shared_secret, arguments->paths[2])};
  if (!check_input(&key) || !check_outputs(outputs, 2)) return BAD_ARGUMENT_OR_FILE;
  seed_generator(arguments);
  check_status(enc_start(state));
  const bool complete = read_input(&key);
  enc_finish(outputs[0].bytes, outputs[1].bytes, state);  // It fails only in the next two cases.
  if (!complete) return BAD_ARGUMENT_OR_FILE;
  if (pieces.refused) return refuse_padding(&key);
  return write_outputs(outputs, 2) ? SUCCESS : BAD_ARGUMENT_OR_FILE;
}
