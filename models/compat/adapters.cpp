#include "models/compat/adapters.hpp"

#include <stdexcept>

#include "models/common/errors.hpp"
#include "models/core/core.hpp"

namespace pqvp {
namespace compat {
namespace {

// ---- Released links as views of today's.

class CacheView final : public DataCache, private TagFilter {
 public:
  explicit CacheView(Block& cache) : block(cache) {}

  Block& block;

 private:
  MemoryTarget& link() const { return *block.memory_target(); }

  void attach(RamView ram) override { block.connect_memory(ram_ = PlainMemory(ram), ram.range()); }
  u32 line_bytes() const override { return 1U << link().window()->line_shift; }
  const u64& refills() const override { return *link().window()->refills; }
  u32 transfer(Access access, u32 address, std::span<u8> data) override {
    return link().transfer(access, address, data, 0).value_or(0);
  }
  void debug_transfer(Access access, u32 address, std::span<u8> data) override {
    link().debug_transfer(access, address, data);
  }
  void publish() override { block.finish(); }
  u64 write_back() override { return link().write_back(); }
  TagFilter* tag_filter() override { return permits() != nullptr ? this : nullptr; }

  const u8* permits() const override { return link().window()->permissions; }
  u32 touch(Access access, u32 address) override {
    return link().request_permission(access, address);
  }
  void revoke_permits() override { link().revoke_permissions(); }

  PlainMemory ram_;
};

class MappedView final : public MappedTarget {
 public:
  explicit MappedView(MemoryTarget& link) : link_(link) {
    link.on_result = [this](u32 address, std::span<const u8> bytes) {
      if (on_result) on_result(address, bytes);
    };
  }

 private:
  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64 cycle) override {
    return link_.transfer(access, address, data, cycle);
  }
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
    return link_.debug_transfer(access, address, data);
  }
  Scratchpad* scratchpad() override { return link_.window(); }

  MemoryTarget& link_;
};

// A RamPort cannot report an error, so this one throws.
class RamPortView final : public RamPort {
 public:
  RamPortView(MemoryTarget& link, AddressRange addresses) : link_(link), addresses_(addresses) {}

 private:
  AddressRange addresses() const override { return addresses_; }
  u32 transfer(Access access, u32 address, std::span<u8> data) override {
    const std::optional<u32> wait = link_.transfer(access, address, data, 0);
    if (!wait) throw BusFault::error_response("a block", access, address);
    return *wait;
  }

  MemoryTarget& link_;
  AddressRange addresses_;
};

// ---- Today's links for what users have written against the released ones.

class RamPortLink final : public MemoryTarget {
 public:
  explicit RamPortLink(RamPort& ram) : ram_(ram) {}

 private:
  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64) override {
    return ram_.transfer(access, address, data);
  }
  RangeOutcome transfer_range(Access access, u32 address, std::span<u8> data, u64) override {
    return {ram_.transfer_range(access, address, data)};
  }
  bool debug_transfer(Access, u32, std::span<u8>) override { return false; }

  RamPort& ram_;
};

// The user's own object keeps the state and the counters.
class Adapter : public Block {
  std::vector<u32> save_state() const override { return {}; }
  void load_state(std::span<const u32> /*state*/) override {}
  Counters counters() const override { return {}; }
};

class CacheAdapter final : public Adapter, private MemoryTarget {
 public:
  explicit CacheAdapter(DataCache& cache) : cache_(cache), filter_(cache.tag_filter()) {
    shape.is_cache = true;
    window_ = {
        .kind = filter_ != nullptr ? DirectWindow::Kind::Permitted : DirectWindow::Kind::FetchOnly,
        .line_shift = static_cast<u32>(std::countr_zero(cache.line_bytes())),
        .refills = &cache.refills(),
        .permissions = filter_ != nullptr ? filter_->permits() : nullptr};
  }

 private:
  MemoryTarget* memory_target() override { return this; }
  void connect_memory(MemoryTarget& memory, AddressRange addresses) override {
    const auto require = [](bool holds) {
      if (!holds) throw std::invalid_argument("the RAM behind a DataCache must always grant DMI");
    };
    require(memory.window() != nullptr && memory.window()->memory.range() == addresses);
    memory.on_window_change = [require] { require(false); };
    cache_.attach(window_.memory = memory.window()->memory);
  }

  std::optional<u32> transfer(Access access, u32 address, std::span<u8> data, u64) override {
    return cache_.transfer(access, address, data);
  }
  bool debug_transfer(Access access, u32 address, std::span<u8> data) override {
    cache_.debug_transfer(access, address, data);
    return true;
  }
  bool is_clocked() const override { return false; }
  DirectWindow* window() override { return &window_; }
  u32 request_permission(Access access, u32 address) override {
    return filter_->touch(access, address);
  }
  u64 write_back() override { return cache_.write_back(); }

  DataCache& cache_;
  TagFilter* filter_;
  DirectWindow window_;
};

class MappedAdapter final : public Adapter {
 public:
  MappedAdapter(MappedTarget& target, AddressRange addresses, Block* block)
      : target_(target), block_(block) {
    shape.addresses = addresses;
  }

 private:
  MemoryTarget* memory_target() override { return &target_; }
  Worker* worker() override { return block_ != nullptr ? block_->worker() : nullptr; }
  bool interrupt() const override { return block_ != nullptr && block_->interrupt(); }
  void connect_memory(MemoryTarget& memory, AddressRange addresses) override {
    if (block_ != nullptr) block_->attach_ram(ram_.emplace(memory, addresses));
  }

  MappedTarget& target_;
  Block* block_;
  std::optional<RamPortView> ram_;
};

std::shared_ptr<Block> borrow(Block& block) { return {std::shared_ptr<Block>(), &block}; }

}  // namespace

DataCache* ReleasedBlock::data_cache() {
  auto& block = static_cast<Block&>(*this);
  if (!cache_view_ && block.shape.is_cache) cache_view_ = std::make_shared<CacheView>(block);
  return cache_view_.get();
}

MappedTarget* ReleasedBlock::mapped_target() {
  auto& block = static_cast<Block&>(*this);
  if (!mapped_view_ && !block.shape.is_cache && block.memory_target() != nullptr) {
    mapped_view_ = std::make_shared<MappedView>(*block.memory_target());
  }
  return mapped_view_.get();
}

void ReleasedBlock::attach_ram(RamPort& ram) {
  auto& block = static_cast<Block&>(*this);
  if (block.shape.is_cache) return;  // It gets its RAM through DataCache::attach.
  ram_link_ = std::make_shared<RamPortLink>(ram);
  block.connect_memory(*ram_link_, ram.addresses());
}

std::vector<std::string> ReleasedBlock::result_names() const {
  const StateLayout& layout = static_cast<const Block&>(*this).shape.state;
  std::vector<std::string> names(layout.holds_results ? layout.words() : 0);
  for (std::size_t word = 0; word < names.size(); ++word) names[word] = layout.name_of_word(word);
  return names;
}

std::shared_ptr<Block> block_for(DataCache& cache) {
  if (auto* view = dynamic_cast<CacheView*>(&cache)) return borrow(view->block);
  return std::make_shared<CacheAdapter>(cache);
}

std::shared_ptr<Block> block_for(MappedTarget& target, AddressRange addresses) {
  return std::make_shared<MappedAdapter>(target, addresses, nullptr);
}

std::shared_ptr<Block> block_for(Block& block, AddressRange addresses) {
  if (block.memory_target() == nullptr) {
    return std::make_shared<MappedAdapter>(*block.mapped_target(), addresses, &block);
  }
  block.shape.addresses = addresses;
  return borrow(block);
}

}  // namespace compat

u64 RamPort::transfer_range(Access access, u32 address, std::span<u8> data) {
  u64 wait = 0;
  for_each_word(address, data,
                [&](u32 at, std::span<u8> part) { wait += transfer(access, at, part); });
  return wait;
}

u64 DataCache::transfer_words(Access access, u32 address, std::span<u8> data) {
  u64 wait = 0;
  for_each_word(address, data,
                [&](u32 at, std::span<u8> part) { wait += transfer(access, at, part); });
  return wait;
}

void core::Core::attach(DataCache& cache, const RamView& ram, AccessObserver* observer) {
  const std::shared_ptr<Block> block = compat::block_for(cache);
  MemoryTarget& link = *block->memory_target();
  if (block.use_count() != 0) link.window()->memory = ram;  // An adapter has yet to learn of it.
  released_cache_ = {block, &link};
  attach(link, ram.range(), observer);
}

void core::Core::keep_trail(bool keeps) { keep_history(keeps); }

}  // namespace pqvp
