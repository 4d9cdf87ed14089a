// The program in every bundled image. It is the same for all schemes and back ends.

#include <inttypes.h>
#include <pqvp/hints.h>
#include <stdio.h>
#include <string.h>

#include "firmware/apps/kem/arguments.h"
#include "firmware/apps/kem/files.h"
#include "firmware/apps/kem/randomness.h"
#include "firmware/crypto/kem.h"
#include "firmware/crypto/random.h"

enum status { SUCCESS = 0, KEM_FAILED = 1, BAD_ARGUMENT_OR_FILE = 2 };

// The four values of an exchange. Their paths are unset.
struct exchange {
  struct file public_key;
  struct file secret_key;
  struct file ciphertext;
  struct file shared_secret;
};

static struct file at_path(struct file file, const char* path) {
  file.path = path;
  return file;
}

static void print_field(const char* name, const uint8_t* bytes, size_t size) {
  static const char digits[] = "0123456789ABCDEF";
  PQVP_PUBLIC(bytes, size);  // A known-answer record is published whole, secrets and all.
  printf("%s = ", name);
  for (size_t i = 0; i < size; ++i) {
    putchar(digits[bytes[i] >> 4]);
    putchar(digits[bytes[i] & 0xf]);
  }
  putchar('\n');
}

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

  printf("count = %" PRIu32 "\n", arguments->count);
  print_field("seed", seed, sizeof seed);
  print_field("pk", public_key, kem.public_key_bytes);
  print_field("sk", secret_key, kem.secret_key_bytes);
  print_field("ct", ciphertext, kem.ciphertext_bytes);
  print_field("ss", sent, kem.shared_secret_bytes);

  PQVP_PUBLIC(received, sizeof received);  // It should equal the secret just printed.
  if (well_formed && memcmp(sent, received, sizeof received) == 0) return SUCCESS;
  fputs("error: decapsulation disagrees with encapsulation\n", stderr);
  return KEM_FAILED;
}

static void seed_generator(const struct arguments* arguments) {
  if (arguments->has_seed) {
    test_generator_seed(arguments->seed);
    return;
  }
#ifdef KEM_DRAWS_FROM_TRNG
  draw_from_trng();
#else
  fputs("warning: without --seed, the published seed of count 0 is used; such keys are for tests\n",
        stderr);
  uint8_t seed[TEST_SEED_BYTES];
  test_seed_of_count(seed, 0);
  test_generator_seed(seed);
#endif
}

static enum status refuse_padding(const struct file* file) {
  fprintf(stderr, "error: '%s' is not a %s of %s: its padding bits are not zero\n", file->path,
          file->content, kem.name);
  return KEM_FAILED;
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

int main(int argc, char** argv) {
  struct arguments arguments;
  if (!parse_arguments(&arguments, argc, argv)) return BAD_ARGUMENT_OR_FILE;
  kem_choose_variant(arguments.variant);

  // On the stack, because malloc would clear up to 1.3 MB a byte at a time.
  uint8_t public_key[kem.public_key_bytes];
  uint8_t secret_key[kem.secret_key_bytes];
  uint8_t ciphertext[kem.ciphertext_bytes];
  uint8_t shared_secret[kem.shared_secret_bytes];
  const struct exchange values = {
      .public_key = {NULL, "public key", public_key, sizeof public_key},
      .secret_key = {NULL, "secret key", secret_key, sizeof secret_key},
      .ciphertext = {NULL, "ciphertext", ciphertext, sizeof ciphertext},
      .shared_secret = {NULL, "shared secret", shared_secret, sizeof shared_secret},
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
