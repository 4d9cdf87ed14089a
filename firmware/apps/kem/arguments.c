#include "firmware/apps/kem/arguments.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "firmware/apps/kem/randomness.h"
#include "firmware/crypto/kem.h"

// A count's seed is found by drawing all those before it.
enum { MAX_COUNT = 99999 };

const char usage[] =
    "usage: kat [--count N]               print a known-answer record (the default)\n"
    "       keypair PK SK [--seed HEX]    write a public and a secret key\n"
    "       encaps PK CT SS [--seed HEX]  read PK; write a ciphertext and a shared secret\n"
    "       decaps SK CT SS               read SK and CT; write the shared secret\n"
#ifdef KEM_DRAWS_FROM_TRNG
    "without --seed, keypair and encaps draw their randomness from the TRNG\n";
#else
    "kat and encaps of a McEliece image also take --variant NAME, the way to encrypt\n";
#endif

struct option {
  const char* name;
  bool (*parse)(struct arguments* arguments, const char* value);
};

enum { MAX_OPTIONS = 2 };

struct syntax {
  const char* name;
  enum command command;
  size_t paths;
  struct option options[MAX_OPTIONS];  // Unused entries have no name.
};

__attribute__((format(printf, 1, 2))) static bool refuse(const char* format, ...) {
  va_list values;
  va_start(values, format);
  fputs("error: ", stderr);
  vfprintf(stderr, format, values);
  fprintf(stderr, "\n%s", usage);
  va_end(values);
  return false;
}

static bool parse_count(struct arguments* arguments, const char* text) {
  const char* next = text;
  while (isdigit((unsigned char)*next) && arguments->count <= MAX_COUNT) {
    arguments->count = 10 * arguments->count + (uint32_t)(*next++ - '0');
  }
  if (next == text || *next != '\0' || arguments->count > MAX_COUNT) {
    return refuse("--count takes a whole number from 0 to %d, not '%s'", MAX_COUNT, text);
  }
  return true;
}

static int hex_value(char digit) {
  return digit <= '9' ? digit - '0' : tolower((unsigned char)digit) - 'a' + 10;
}

static bool parse_seed(struct arguments* arguments, const char* text) {
  const size_t digits = strspn(text, "0123456789abcdefABCDEF");
  if (text[digits] != '\0') {
    return refuse("--seed takes hexadecimal digits, and character %zu is not one", digits + 1);
  }
  if (digits != 2 * TEST_SEED_BYTES) {
    return refuse("--seed takes %d hexadecimal digits, not %zu", 2 * TEST_SEED_BYTES, digits);
  }
  for (size_t i = 0; i < TEST_SEED_BYTES; ++i) {
    arguments->seed[i] = (uint8_t)(hex_value(text[2 * i]) << 4 | hex_value(text[2 * i + 1]));
  }
  arguments->has_seed = true;
  return true;
}

static bool parse_variant(struct arguments* arguments, const char* text) {
  if (kem_variant_name(0) == NULL) return refuse("%s has no variants", kem.name);
  for (size_t i = 0; kem_variant_name(i) != NULL; ++i) {
    arguments->variant = i;
    if (strcmp(text, kem_variant_name(i)) == 0) return true;
  }
  fprintf(stderr, "error: this image has no variant '%s'; it has %s (the default)", text,
          kem_variant_name(0));
  for (size_t i = 1; kem_variant_name(i) != NULL; ++i) fprintf(stderr, ", %s", kem_variant_name(i));
  fputc('\n', stderr);
  return false;
}

static const struct syntax syntaxes[] = {
    {"kat", COMMAND_KAT, 0, {{"--count", parse_count}, {"--variant", parse_variant}}},
    {"keypair", COMMAND_KEYPAIR, 2, {{"--seed", parse_seed}}},
    {"encaps", COMMAND_ENCAPS, 3, {{"--seed", parse_seed}, {"--variant", parse_variant}}},
    {"decaps", COMMAND_DECAPS, 3, {{NULL, NULL}}},
    {"--help", COMMAND_HELP, 0, {{NULL, NULL}}},
};

static const struct syntax* find_syntax(const char* name) {
  for (size_t i = 0; i < sizeof syntaxes / sizeof *syntaxes; ++i) {
    if (strcmp(name, syntaxes[i].name) == 0) return &syntaxes[i];
  }
  return NULL;
}

// True for both `--option` and `--option=VALUE`.
static bool names_option(const char* word, const char* option) {
  return option != NULL && strcspn(word, "=") == strlen(option) &&
         strncmp(word, option, strlen(option)) == 0;
}

static const struct option* find_option(const struct syntax* syntax, const char* word) {
  for (size_t i = 0; i < MAX_OPTIONS; ++i) {
    if (names_option(word, syntax->options[i].name)) return &syntax->options[i];
  }
  return NULL;
}

// One name used twice would overwrite a key or lose an output.
static bool check_paths(const char* const* paths, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    if (paths[i][0] == '\0') return refuse("a file name is empty");
    for (size_t j = 0; j < i; ++j) {
      if (strcmp(paths[i], paths[j]) == 0) return refuse("'%s' is named twice", paths[i]);
    }
  }
  return true;
}

bool parse_arguments(struct arguments* arguments, int argc, char** argv) {
  *arguments = (struct arguments){.command = COMMAND_KAT};
  if (argc < 2) return true;
  const struct syntax* syntax = find_syntax(argv[1]);
  if (syntax == NULL) return refuse("unknown command '%s'", argv[1]);
  arguments->command = syntax->command;

  size_t paths = 0;
  bool given[MAX_OPTIONS] = {false};
  for (int i = 2; i < argc; ++i) {
    const char* word = argv[i];
    const struct option* option = find_option(syntax, word);
    if (option != NULL) {
      if (given[option - syntax->options]) return refuse("%s is given twice", option->name);
      given[option - syntax->options] = true;
      const char* equals = strchr(word, '=');
      if (equals == NULL && ++i == argc) return refuse("%s needs a value", word);
      if (!option->parse(arguments, equals == NULL ? argv[i] : equals + 1)) return false;
    } else if (word[0] == '-') {
      return refuse("%s has no option '%s'", syntax->name, word);
    } else if (paths == syntax->paths) {
      return refuse("unexpected argument '%s'", word);
    } else {
      arguments->paths[paths++] = word;
    }
  }
  if (paths < syntax->paths) {
    return refuse("%s takes %zu file names, not %zu", syntax->name, syntax->paths, paths);
  }
  return check_paths(arguments->paths, paths);
}
