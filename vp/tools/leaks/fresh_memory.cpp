#include "vp/tools/leaks/fresh_memory.hpp"

namespace pqvp::leaks {
namespace {

using Allocator = FreshMemory::Allocator;

constexpr u8 kReturnAddress = 1;
constexpr u8 kFirstArgument = 10;
// The top seven bits of the immediate of `sltiu x0`. The low five name the register with the size.
constexpr u32 kInitialisedHint = 1;
constexpr u32 kUninitialisedHint = 2;
constexpr std::size_t kMaxEarlyStores = 64;
constexpr std::size_t kMaxNamedVariables = 10'000;

constexpr std::pair<std::string_view, Allocator> kAllocators[] = {
    {"malloc", Allocator::Malloc},     {"pvPortMalloc", Allocator::Malloc},
    {"calloc", Allocator::Calloc},     {"pvPortCalloc", Allocator::Calloc},
    {"memalign", Allocator::Memalign}, {"aligned_alloc", Allocator::Memalign},
    {"realloc", Allocator::Realloc},   {"free", Allocator::Free},
    {"vPortFree", Allocator::Free}};
constexpr std::string_view kStringFunctions[] = {
    "stpcpy", "stpncpy", "strcat",  "strchr",  "strchrnul", "strcmp", "strcpy",
    "strlen", "strncat", "strncmp", "strncpy", "strnlen",   "strrchr"};
// FreeRTOS looks for the first byte of a stack that is no longer as it has filled it.
constexpr std::string_view kStackMeters[] = {"prvTaskCheckFreeStackSpace", "vTaskGetInfo",
                                             "uxTaskGetStackHighWaterMark",
                                             "uxTaskGetStackHighWaterMark2"};

bool is_initialisation_hint(const core::Instruction& in) {
  const u32 which = in.imm >> 5;
  return in.index == core::row_of("sltiu") && in.rd == 0 &&
         (which == kInitialisedHint || which == kUninitialisedHint);
}

// The bits of a word up to the end of the first byte that is known to be zero.
u32 within_string(Value word) {
  for (const u32 bytes : {0xffU, 0xffffU, 0xffffffU}) {
    if ((word.most() & bytes & ~(bytes >> 8)) == 0) return bytes;
  }
  return kAllSecret;
}

}  // namespace

FreshMemory::FreshMemory(const ToolContext& context, Plane& plane, CallStack& calls)
    : core_(context.platform.core()),
      state_(context.platform.hart().state()),
      console_(context.console),
      plane_(plane),
      calls_(calls) {
  mark_ram(context);
  for (const ElfImage* elf : context.image.elf_images()) find_functions(*elf);
  context.platform.on_reset.emplace_back([this] {
    early_stores_.clear();
    requests_.clear();
    sizes_.clear();
  });
}

// The loader has yet to write the images, which makes their bytes initialised. A user's block may
// fill its own memory unseen, so that is left out.
void FreshMemory::mark_ram(const ToolContext& context) {
  const auto fill = [this](AddressRange range) {
    plane_.memory.for_each_part(range, [](const RamView& part) {
      std::memset(part.bytes.data(), 0xff, part.bytes.size());
    });
  };
  for (const MemoryConfig& memory : memories_of(context.config)) {
    if (memory.writable) fill(memory.range);
  }
  for (const BlockInstance& instance : context.platform.blocks().all()) {
    if (!instance.type->is_users) fill(instance.block->shape.addresses);
  }
  for (const auto [base, size] : context.image.zeroed_ranges()) mark(base, size, kNoOrigin);

  std::size_t named = 0;
  for (const ElfImage* elf : context.image.elf_images()) {
    for (const ElfImage::Symbol& symbol : elf->symbols()) {
      const auto section =
          std::ranges::find(elf->sections(), symbol.section, &LoadedSection::index);
      const bool is_variable = symbol.size != 0 && section != elf->sections().end() &&
                               section->is_writable && section->name != ".bss";
      if (!is_variable || plane_.memory.count(symbol.address, 1) == 0) continue;
      if (++named > kMaxNamedVariables) return;
      plane_.memory.set_origin(plane_.origin_of_variable(readable_name(symbol.name)));
      plane_.memory.note_write(symbol.address, symbol.size);
    }
  }
}

void FreshMemory::find_functions(const ElfImage& elf) {
  for (const ElfImage::Symbol& symbol : elf.symbols()) {
    if (elf.code_section_at(symbol.address) == nullptr) continue;
    for (const auto& [name, allocator] : kAllocators) {
      if (symbol.name == name) allocators_.emplace(symbol.address, allocator);
    }
    const auto excuse = [&](std::span<const std::string_view> names, Excuse why) {
      if (std::ranges::count(names, symbol.name.substr(0, symbol.name.find('.'))) == 0) return;
      excuses_.assign(symbol.address, u64{symbol.address} + symbol.size, why);
    };
    excuse(kStringFunctions, Excuse::ReadsPastString);
    excuse(kStackMeters, Excuse::MeasuresStack);
  }
}

std::optional<FreshMemory::Excuse> FreshMemory::excuse_for(const core::Instruction& in,
                                                           u32 pc) const {
  if (in.kind() != core::Kind::Load) return std::nullopt;
  const std::optional<Excuse> excuse = excuses_.at(pc);
  const bool applies = excuse == Excuse::MeasuresStack || in.index == core::row_of("lw");
  return applies ? excuse : std::nullopt;
}

bool FreshMemory::needs_slow_path(const core::Instruction& in, u32 pc) const {
  return allocators_.contains(pc) || return_addresses_.contains(pc) || is_initialisation_hint(in) ||
         excuse_for(in, pc);
}

// Without an origin, they become initialised.
void FreshMemory::mark(u32 address, u32 size, Origin origin) const {
  plane_.memory.set_origin(origin);
  plane_.memory.mark(address, size, origin != kNoOrigin);
}

// A function is called from many places, which would use up the origins, so its callers are left
// out.
void FreshMemory::add_frame(u32 pc, u32 sp, u32 old_sp) {
  Origin& origin = frames_[pc];
  if (origin == kNoOrigin) origin = plane_.origin_at(Source::Kind::Stack, calls_.bare_site(pc));
  u32 next = sp;
  for (auto store = early_stores_.begin(); store != early_stores_.end();) {
    const auto [base, size] = store->bytes;
    if (base < sp || base >= old_sp) {
      ++store;
      continue;
    }
    if (base > next) mark(next, base - next, origin);
    next = std::max(next, base + size);
    store = early_stores_.erase(store);
  }
  if (next < old_sp) mark(next, old_sp - next, origin);
}

void FreshMemory::note_early_store(AddressRange bytes, u32 sp) {
  if (early_stores_.size() == kMaxEarlyStores) early_stores_.clear();
  const auto base_of = [](const EarlyStore& store) { return store.bytes.base; };
  early_stores_.insert(std::ranges::lower_bound(early_stores_, bytes.base, {}, base_of),
                       {bytes, sp});
}

bool FreshMemory::before(const core::Instruction& /*in*/) {
  if (!requests_.empty()) leave_allocator();
  if (const auto found = allocators_.find(state_.pc); found != allocators_.end()) {
    enter(found->second);
  }
  return false;
}

// One allocator may call another. The outer one returns last, and so has the last word.
void FreshMemory::enter(Allocator allocator) {
  const u32 first = state_.x[kFirstArgument];
  const u32 second = state_.x[kFirstArgument + 1];
  if (allocator == Allocator::Free) {
    sizes_.erase(first);
    return;
  }
  Request request{allocator == Allocator::Malloc ? first : second};
  if (allocator == Allocator::Calloc) {
    request.size *= first;
  } else {
    request.origin = plane_.origin_at(Source::Kind::Heap, calls_.site(state_.pc));
  }
  if (allocator == Allocator::Realloc && first != 0) {
    const auto old = sizes_.find(first);
    request.kept = old != sizes_.end() ? std::min(old->second, request.size) : request.size;
  }
  const u32 return_address = state_.x[kReturnAddress];
  requests_.try_emplace({return_address, state_.x[core::StackMark::kSp]}, request);
  if (return_addresses_.insert(return_address).second) core_.forget_code();
}

void FreshMemory::leave_allocator() {
  const auto found = requests_.extract({state_.pc, state_.x[core::StackMark::kSp]});
  const u32 block = state_.x[kFirstArgument];
  if (!found || block == 0) return;
  const auto [size, kept, origin] = found.mapped();
  sizes_[block] = size;
  mark(block + kept, size - kept, origin);
}

void FreshMemory::retired(const core::Instruction& in, u32 pc) {
  if (is_initialisation_hint(in)) {
    plane_.follow_mark({state_.x[in.rs1], state_.x[in.imm % 32]}, in.imm >> 5 == kUninitialisedHint,
                       calls_.site(pc), console_);
  }
  Tracked& loaded = plane_.registers[in.rd];
  const std::optional<Excuse> excuse = loaded.secret != 0 ? excuse_for(in, pc) : std::nullopt;
  if (!excuse) return;
  const u32 kept =
      excuse == Excuse::MeasuresStack ? 0 : within_string({state_.x[in.rd], loaded.secret});
  loaded = plane_.result(loaded.secret & kept, loaded.origin);
}

}  // namespace pqvp::leaks
