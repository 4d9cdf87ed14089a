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

bool writes_command(const Transaction& access) {
  return access.kind == Kind::Store && !access.failed && access.offset == MCKEYCUTTER_REG_COMMAND;
}

bool starts_job(const Transaction& access) {
  return writes_command(access) && cause_in(access.model) == 0;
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
}

void cover_errors(Covergroup& group, bool sorter_only) {
  constexpr std::array kCauses = {"BUSY", "COMMAND", "SET", "COUNT", "ADDRESS", "BUS"};
  for (u32 cause = 1; cause <= kCauses.size(); ++cause) {
    if (sorter_only && cause == MCKEYCUTTER_CAUSE_SET) continue;
    group.point(fmt::format("error {}", kCauses[cause - 1]), [cause](const Transaction& access) {
      return access.kind == Kind::Store && cause_in(access.model) == cause;
    });
  }
}

void cover_sorts_and_wipes(Covergroup& group) {
  group.bins({"job SORT", "a sort of one word", "a sort of the most words",
              "a sort with a short last run"},
             [](const Transaction& access, const Covergroup::Hit& hit) {
               if (!starts_job(access) || access.value != MCKEYCUTTER_COMMAND_SORT) return;
               const u32 count = register_of(access.model, MCKEYCUTTER_REG_COUNT);
               const u32 run = 1U << register_of(access.model, MCKEYCUTTER_REG_RUN_BITS);
               hit(0);
               if (count == 1) hit(1);
               if (count == MCKEYCUTTER_MAX_WORDS) hit(2);
               if (count % run != 0) hit(3);
             });
  group.point("job WIPE", [](const Transaction& access) {
    return starts_job(access) && access.value == MCKEYCUTTER_COMMAND_WIPE;
  });
}

void cover_refused_keys(Covergroup& group) {
  group.bins({"refused KEY", "refused BATCH", "refused SECRET", "a refused job with MEASURE"},
             [](const Transaction& access, const Covergroup::Hit& hit) {
               const Request job{.command = access.value};
               if (!writes_command(access) || !job.needs_key_generator() ||
                   cause_in(access.model) != MCKEYCUTTER_CAUSE_COMMAND) {
                 return;
               }
               hit(job.kind() - 1);
               if (job.only_measures()) hit(3);
             });
}

void cover_keys(Covergroup& group) {
  group.bins({"job KEY", "job BATCH", "job SECRET", "a job with MEASURE", "set 348864",
              "set 460896", "set 6688128", "set 6960119", "set 8192128"},
             [](const Transaction& access, const Covergroup::Hit& hit) {
               const Request job{.command = access.value};
               if (!starts_job(access) || !job.needs_key_generator()) return;
               hit(job.kind() - 1);
               if (job.only_measures()) hit(3);
               hit(4 + register_of(access.model, MCKEYCUTTER_REG_SET));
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

void declare_coverage(Covergroup& group, const Settings& settings) {
  const bool sorter_only = is_sorter_only(settings);
  cover_registers(group);
  cover_errors(group, sorter_only);
  cover_sorts_and_wipes(group);
  sorter_only ? cover_refused_keys(group) : cover_keys(group);
}

}  // namespace pqvp::mckeycutter
