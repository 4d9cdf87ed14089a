#include "models/verification/coverage.hpp"

#include <fmt/format.h>

#include "models/mckeycutter/mckeycutter.hpp"

namespace pqvp::mckeycutter {
namespace {

using Kind = Transaction::Kind;

// The state is the registers that follow COMMAND.
u32 register_of(const Block& model, u32 offset) { return model.save_state()[offset / 4 - 1]; }

u32 cause_in(const Block& model) {
  return bits(register_of(model, MCKEYCUTTER_REG_STATUS), MCKEYCUTTER_STATUS_CAUSE_SHIFT + 3,
              MCKEYCUTTER_STATUS_CAUSE_SHIFT);
}

bool starts_job(const Transaction& access) {
  return access.kind == Kind::Store && !access.failed && access.offset == MCKEYCUTTER_REG_COMMAND &&
         cause_in(access.model) == 0;
}

void cover_registers(Covergroup& group) {
  std::vector<std::string> names;
  for (const char* name : kRegisterNames) {
    for (const char* what : {"load", "store"}) names.push_back(fmt::format("{} {}", what, name));
  }
  group.bins(names, [](const Transaction& access, const Covergroup::Hit& hit) {
    if (!access.failed) hit(access.offset / 4 * 2 + (access.kind == Kind::Store ? 1 : 0));
  });
  group.point("a narrow access", [](const Transaction& access) { return access.failed; });
  group.point("the interrupt", [](const Transaction& any) { return any.model.interrupt(); });
  group.bins(
      {"error BUSY", "error COMMAND", "error SET", "error COUNT", "error ADDRESS", "error BUS"},
      [](const Transaction& access, const Covergroup::Hit& hit) {
        if (access.kind == Kind::Store) hit(std::size_t{cause_in(access.model)} - 1);
      });
}

void cover_jobs(Covergroup& group) {
  group.bins({"job KEY", "job BATCH", "job SECRET", "job SORT", "a job with MEASURE", "set 348864",
              "set 460896", "set 6688128", "set 6960119", "set 8192128", "a sort of one word",
              "a sort of the most words", "a sort with a short last run"},
             [](const Transaction& access, const Covergroup::Hit& hit) {
               if (!starts_job(access) || access.value == MCKEYCUTTER_COMMAND_WIPE) return;
               hit((access.value & ~MCKEYCUTTER_COMMAND_MEASURE) - 1);
               if ((access.value & MCKEYCUTTER_COMMAND_MEASURE) != 0) hit(4);
               if (access.value != MCKEYCUTTER_COMMAND_SORT) {
                 return hit(5 + register_of(access.model, MCKEYCUTTER_REG_SET));
               }
               const u32 count = register_of(access.model, MCKEYCUTTER_REG_COUNT);
               if (count == 1) hit(10);
               if (count == MCKEYCUTTER_MAX_WORDS) hit(11);
               if (count % (1U << register_of(access.model, MCKEYCUTTER_REG_RUN_BITS)) != 0)
                 hit(12);
             });
  group.point("job WIPE", [](const Transaction& access) {
    return starts_job(access) && access.value == MCKEYCUTTER_COMMAND_WIPE;
  });
  group.bins(
      {"a failed attempt", "a job that makes several keys", "a batch that runs out of seeds"},
      [](const Transaction& access, const Covergroup::Hit& hit) {
        if (access.model.busy()) return;
        const u32 keys = register_of(access.model, MCKEYCUTTER_REG_KEYS);
        const u32 attempts = register_of(access.model, MCKEYCUTTER_REG_ATTEMPTS);
        if (attempts > keys) hit(0);
        if (keys > 1) hit(1);
        if (attempts != 0 && keys == 0) hit(2);
      });
}

}  // namespace

void declare_coverage(Covergroup& group, const Settings& /*settings*/) {
  cover_registers(group);
  cover_jobs(group);
}

}  // namespace pqvp::mckeycutter
