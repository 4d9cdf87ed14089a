#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "vp/config/platform_config.hpp"
#include "vp/loader/firmware.hpp"

namespace pqvp {

// The value of --tasks that turns all of it off.
inline constexpr std::string_view kNoTasks = "none";

// The variable that points to the running task.
struct TaskPointer {
  std::string name;  // As the user would give it.
  AddressRange place;
  bool is_named_by_user = false;
  bool is_freertos = false;
};

// `option` is SYMBOL, SYMBOL+OFFSET or an address. Without it, this looks for FreeRTOS's variable.
// Throws InputError.
std::optional<TaskPointer> find_task_pointer(const std::optional<std::string>& option,
                                             const Firmware& image);

// Throws InputError if the user has named a place that firmware cannot write.
void require_memory_for(const TaskPointer& pointer, const PlatformConfig& config);

// These two return null if there is none.
const ElfImage::Symbol* symbol_named(const Firmware& image, std::string_view name);
const ElfImage::Symbol* object_at(const Firmware& image, u32 address);

}  // namespace pqvp
