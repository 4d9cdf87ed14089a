// A plug-in with interface version 2 spelt out, as one that was built for release 0.1.0 has it. It
// is a core with the required ports, and all it does is to store exit code 42 to the finisher.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum direction { INPUT, OUTPUT };

struct port {
  const char* name;
  uint32_t direction;
  uint32_t width;
  void* value;
};

struct instance {
  const char* block;
  const struct port* ports;
  uint32_t port_count;
  const void* state;
  uint32_t state_count;
};

struct api {
  uint32_t abi_version;
  struct instance* (*create)(const char** error);
  void (*destroy)(struct instance*);
  const char* (*evaluate)(struct instance*);
  void (*enable_assertions)(struct instance*, bool);
  const char* (*open_waves)(struct instance*, const char* path);
  const char* (*record_waves)(struct instance*, uint64_t time);
  const char* (*close_waves)(struct instance*);
};

static uint8_t reset_n, request, low, high = 1, all_bytes = 0xf, ignored_bit;
static uint32_t zero, finisher = 0x100000, command = 42 << 16 | 0x3333, ignored_word;

static const struct port ports[] = {
    {"clk_i", INPUT, 1, &ignored_bit},
    {"rst_ni", INPUT, 1, &reset_n},
    {"instr_req_o", OUTPUT, 1, &low},
    {"instr_addr_o", OUTPUT, 32, &zero},
    {"instr_gnt_i", INPUT, 1, &ignored_bit},
    {"instr_rvalid_i", INPUT, 1, &ignored_bit},
    {"instr_rdata_i", INPUT, 32, &ignored_word},
    {"data_req_o", OUTPUT, 1, &request},
    {"data_addr_o", OUTPUT, 32, &finisher},
    {"data_we_o", OUTPUT, 1, &high},
    {"data_be_o", OUTPUT, 4, &all_bytes},
    {"data_wdata_o", OUTPUT, 32, &command},
    {"data_gnt_i", INPUT, 1, &ignored_bit},
    {"data_rvalid_i", INPUT, 1, &ignored_bit},
    {"data_rdata_i", INPUT, 32, &ignored_word},
};

static struct instance* create(const char** error) {
  static struct instance core = {"core", ports, sizeof ports / sizeof *ports, NULL, 0};
  (void)error;
  return &core;
}

static void destroy(struct instance* core) { (void)core; }

static const char* evaluate(struct instance* core) {
  (void)core;
  request = reset_n;
  return NULL;
}

static void enable_assertions(struct instance* core, bool on) {
  (void)core;
  (void)on;
}

static const char* open_waves(struct instance* core, const char* path) {
  (void)core;
  (void)path;
  return "this core has no waves";
}

const struct api* pqvp_rtl_plugin(void) {
  static const struct api api = {2,          create, destroy, evaluate, enable_assertions,
                                 open_waves, NULL,   NULL};
  return &api;
}
