#include "vp/tasks/control_blocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "vp/text/text.hpp"

namespace pqvp {
namespace {

using MemberKind = VariableTypes::Member::Kind;

constexpr u32 kMaxTaskNameBytes = 64;
// A smaller array is taken for an element of a stack, and a smaller distance for no bound.
constexpr u32 kLeastStackBytes = 64;
// How far below the end of its array a stack may begin, because of a first frame.
constexpr u32 kMaxFirstFrameBytes = 512;
constexpr u32 kMaxListBytes = 1 << 16;
constexpr std::size_t kMaxListedTasks = 1 << 16;

// What kernels call the lowest address of a task's stack, in lower case and without underscores.
constexpr std::string_view kStackStarts[] = {"pxstack",         "stackbottom", "stacklimit",
                                             "stackstart",      "stackbase",   "stackaddr",
                                             "stackinfo.start", "stack"};
constexpr std::string_view kFreeRtosLists[] = {"pxReadyTasksLists", "xDelayedTaskList1",
                                               "xDelayedTaskList2", "xSuspendedTaskList"};

// FreeRTOS's control block with a 16- or 32-bit tick, and no MPU or integrity checks.
VariableTypes::Members usual_freertos_members() {
  return {{"xStateListItem", {.offset = 4}},
          {"xStateListItem.pxNext", {.offset = 8}},
          {"xStateListItem.pvOwner", {.offset = 16}},
          {"pxStack", {48, 4, MemberKind::Word}},
          {"pcTaskName", {52, kMaxTaskNameBytes, MemberKind::Text}}};
}
constexpr u32 kUsualEventItemOwner = 36;

}  // namespace

ControlBlocks::ControlBlocks(TaskPointer pointer, const Firmware& image, core::WindowTable& windows,
                             GuestMemory& memory)
    : pointer_(std::move(pointer)), image_(image), windows_(windows), memory_(memory) {
  const VariableTypes::Members members = types_.members_behind(pointer_.place.base);
  is_layout_assumed_ = pointer_.is_freertos && members.empty();
  find_members(is_layout_assumed_ ? usual_freertos_members() : members);
  if (!pointer_.is_freertos || !image.symbol_address(kFreeRtosLists[0])) return;
  for (const std::string_view name : kFreeRtosLists) {
    if (const ElfImage::Symbol* const list = symbol_named(image, name)) {
      lists_.push_back({list->address, std::min(list->size, kMaxListBytes)});
    }
  }
}

void ControlBlocks::find_members(const VariableTypes::Members& members) {
  const auto find = [&members](std::string_view ending, MemberKind kind) {
    const auto found = std::ranges::find_if(members, [&](const auto& entry) {
      const MemberKind has = entry.second.kind;
      return (has == kind || has == MemberKind::PointerToText) &&
             replaced(lower_case(entry.first), "_", "").ends_with(ending);
    });
    return found != members.end() ? std::optional(found->second) : std::nullopt;
  };
  name_ = find("name", MemberKind::Text);
  for (const std::string_view ending : kStackStarts) {
    const std::optional<VariableTypes::Member> member = find(ending, MemberKind::Word);
    if (member && !stack_start_) stack_start_ = member->offset;
  }
  const auto item = members.find("xStateListItem");
  const auto next = members.find("xStateListItem.pxNext");
  const auto owner = members.find("xStateListItem.pvOwner");
  if (item == members.end() || next == members.end() || owner == members.end()) return;
  const u32 offset = item->second.offset;
  links_ = {offset, next->second.offset - offset, owner->second.offset - offset};
}

u32 ControlBlocks::word_at(u32 address) const {
  // This is far quicker than a debug transfer. Behind a cache in RTL, it would be out of date.
  const Window* const window = windows_.find_memory(address, 4);
  if (window == nullptr || !window->is_in_place(address, 4))
    return memory_.load<u32>(address).value_or(0);
  u32 word = 0;
  std::memcpy(&word, window->at(address), sizeof word);
  return word;
}

u32 ControlBlocks::running() const {
  const auto [address, size] = pointer_.place;
  return size == 4 ? word_at(address)
                   : bits(word_at(address & ~3U) >> address % 4 * 8, 8 * size - 1, 0);
}

// Both of a task's list items point back to it, which confirms a layout that was only assumed.
bool ControlBlocks::has_layout(u32 task) const {
  return !is_layout_assumed_ || (links_ && word_at(task + links_->item + links_->owner) == task &&
                                 word_at(task + kUsualEventItemOwner) == task);
}

std::string ControlBlocks::stored_name_of(u32 task) const {
  if (!name_ || !has_layout(task)) return "";
  const bool is_in_place = name_->kind == MemberKind::Text;
  const u32 address = is_in_place ? task + name_->offset : word_at(task + name_->offset);
  const u32 limit = std::min(is_in_place ? name_->size : kMaxTaskNameBytes, kMaxTaskNameBytes);
  return printable(memory_.read_string(address, limit).value_or(""));
}

std::string ControlBlocks::name_of(u32 task) const {
  if (std::string name = stored_name_of(task); !name.empty()) return name;
  if (windows_.find_memory(task, 1) == nullptr) return fmt::format("task {}", task);
  const ElfImage::Symbol* const object = object_at(image_, task);
  if (object == nullptr) {
    for (const ElfImage* elf : image_.elf_images()) {
      const auto label =
          std::ranges::find_if(elf->symbols(), [task](const ElfImage::Symbol& symbol) {
            return symbol.address == task && !symbol.name.starts_with('_');
          });
      if (label != elf->symbols().end()) return readable_name(label->name);
    }
    return fmt::format("{:#010x}", task);
  }
  const std::string name = readable_name(object->name);
  return task == object->address ? name : fmt::format("{}+{}", name, task - object->address);
}

ControlBlocks::Bottom ControlBlocks::bottom_of_variable(u32 sp) const {
  if (const std::optional<AddressRange> array = types_.array_at(sp - 1, kLeastStackBytes)) {
    return {array->base, array->base + array->size - sp <= kMaxFirstFrameBytes};
  }
  const ElfImage::Symbol* const object = object_at(image_, sp - 1);
  return {object != nullptr && sp - object->address >= kLeastStackBytes ? object->address : 0};
}

ControlBlocks::Bottom ControlBlocks::bottom_of_stack(u32 task, u32 sp) {
  const u32 stated =
      task != 0 && stack_start_ && has_layout(task) ? word_at(task + *stack_start_) : 0;
  if (pointer_.is_freertos && stated != 0) return {stated, true};
  const auto [known, is_new] = bottoms_by_sp_.try_emplace(sp);
  if (is_new) known->second = bottom_of_variable(sp);
  // A member with such a name may also be the top of the stack, its saved sp or its size.
  const bool is_credible = stated >= known->second.address &&
                           u64{stated} + kLeastStackBytes <= sp &&
                           windows_.find_memory(stated, sp - stated) != nullptr;
  return is_credible ? Bottom{stated, true} : known->second;
}

ControlBlocks::Fingerprint ControlBlocks::fingerprint_of(u32 task) const {
  const u32 sp = saved_sp_of(task);
  return {sp, word_at(sp), stack_start_ && has_layout(task) ? word_at(task + *stack_start_) : 0};
}

// Any word of a list may point to an item, so this need not know how lists are laid out.
std::optional<std::set<u32>> ControlBlocks::listed_tasks() const {
  if (lists_.empty() || !links_ || !has_layout(running())) return std::nullopt;
  std::set<u32> tasks;
  for (const AddressRange& list : lists_) {
    for (u32 offset = 0; offset < list.size; offset += 4) {
      for (u32 item = word_at(list.base + offset); tasks.size() < kMaxListedTasks;
           item = word_at(item + links_->next)) {
        const u32 task = item - links_->item;
        if (windows_.find_memory(item, links_->owner + 4) == nullptr ||
            word_at(item + links_->owner) != task || !tasks.insert(task).second) {
          break;
        }
      }
    }
  }
  return tasks;
}

}  // namespace pqvp
