// The program in every bundled image. It is the same for all schemes and back ends.

#include <stdio.h>

#include "firmware/apps/kem/commands.h"
#include "firmware/apps/kem/in_pieces.h"

#ifndef KEM_IN_PIECES

static enum status run_kat(const struct arguments* arguments, const struct exchange* values) {
  uint8_t* public_key = values->public_key.bytes;
  uint8_t* secret_key = values->secret_key.bytes;
  uint8_t* ciphertext = values->ciphertext.bytes;
  uint8_t* sent = values->shared_secret.bytes;
  uint8_t received[kem.shared_secret_bytes];
  uint8_t seed[TEST_SEED_BYTES];

  test_seed_of_count(seed, arguments->count);
  test_generator_seed(seed);
  kem_keypair(public_key, secret_key);
  const bool well_formed =
      kem_encaps(ciphertext, sent, public_key) && kem_decaps(received, ciphertext, secret_key);

  start_record(arguments->count, seed);
  print_field("pk", public_key, kem.public_key_bytes);
  return finish_record(secret_key, ciphertext, sent, received, well_formed);
}

static enum status run_keypair(const struct arguments* arguments, const struct exchange* values) {
  const struct file outputs[] = {at_path(values->public_key, arguments->paths[0]),
                                 at_path(values->secret_key, arguments->paths[1])};
  if (!check_outputs(outputs, 2)) return BAD_ARGUMENT_OR_FILE;
  seed_generator(arguments);
  kem_keypair(values->public_key.bytes, values->secret_key.bytes);
  return write_outputs(outputs, 2) ? SUCCESS : BAD_ARGUMENT_OR_FILE;
}

static enum status run_encaps(const struct arguments* arguments, const struct exchange* values) {
  const struct file key = at_path(values->public_key, arguments->paths[0]);
  const struct file outputs[] = {at_path(values->ciphertext, arguments->paths[1]),
                                 at_path(values->shared_secret, arguments->paths[2])};
  if (!read_input(&key) || !check_outputs(outputs, 2)) return BAD_ARGUMENT_OR_FILE;
  seed_generator(arguments);
  if (!kem_encaps(values->ciphertext.bytes, values->shared_secret.bytes, key.bytes)) {
    return refuse_padding(&key);
  }
  return write_outputs(outputs, 2) ? SUCCESS : BAD_ARGUMENT_OR_FILE;
}

#endif

static enum status run_decaps(const struct arguments* arguments, const struct exchange* values) {
  const struct file key = at_path(values->secret_key, arguments->paths[0]);
  const struct file ciphertext = at_path(values->ciphertext, arguments->paths[1]);
  const struct file output = at_path(values->shared_secret, arguments->paths[2]);
  if (!read_input(&key) || !read_input(&ciphertext) || !check_outputs(&output, 1)) {
    return BAD_ARGUMENT_OR_FILE;
  }
  if (!kem_decaps(output.bytes, ciphertext.bytes, key.bytes)) return refuse_padding(&ciphertext);
  return write_outputs(&output, 1) ? SUCCESS : BAD_ARGUMENT_OR_FILE;
}

// A build for a platform has little RAM, so a command there gets room for its own values only.
static inline size_t room_for(size_t bytes, bool used) {
#ifdef PQVP_PLATFORM
  if (!used) return 1;
#else
  (void)used;
#endif
  return bytes;
}

int main(int argc, char** argv) {
  struct arguments arguments;
  if (!parse_arguments(&arguments, argc, argv)) return BAD_ARGUMENT_OR_FILE;
  kem_choose_variant(arguments.variant);

  // On the stack, because malloc would clear up to 1.3 MB a byte at a time.
  const enum command command = arguments.command;
  uint8_t
      public_key[room_for(kem.public_key_bytes, !KEY_IS_IN_PIECES && command != COMMAND_DECAPS)];
  uint8_t secret_key[room_for(kem.secret_key_bytes, command != COMMAND_ENCAPS)];
  uint8_t ciphertext[room_for(kem.ciphertext_bytes, command != COMMAND_KEYPAIR)];
  uint8_t shared_secret[kem.shared_secret_bytes];
  const struct exchange values = {
      .public_key = {.content = "public key", .bytes = public_key, .size = kem.public_key_bytes},
      .secret_key = {.content = "secret key", .bytes = secret_key, .size = kem.secret_key_bytes},
      .ciphertext = {.content = "ciphertext", .bytes = ciphertext, .size = kem.ciphertext_bytes},
      .shared_secret = {.content = "shared secret",
                        .bytes = shared_secret,
                        .size = sizeof shared_secret},
  };

  switch (arguments.command) {
    case COMMAND_KAT: return run_kat(&arguments, &values);
    case COMMAND_KEYPAIR: return run_keypair(&arguments, &values);
    case COMMAND_ENCAPS: return run_encaps(&arguments, &values);
    case COMMAND_DECAPS: return run_decaps(&arguments, &values);
    case COMMAND_HELP: fputs(usage, stdout); break;
  }
  return SUCCESS;
}
