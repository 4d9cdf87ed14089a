#pragma once

#include <algorithm>
#include <deque>
#include <stdexcept>

#include "models/plugin/abi.hpp"

namespace pqvp {

// The bookkeeping of a Block, for a model that wants to state only its behaviour.
class SimpleModel : public Block {
 public:
  explicit SimpleModel(const Settings& settings)
      : has_dma_(settings.contains("dma") &&
                 static_cast<DmaBus>(settings.at("dma")) != DmaBus::None) {}

  void connect_memory(MemoryTarget& memory, AddressRange /*addresses*/) override {
    memory_ = &memory;
  }
  std::vector<u32> save_state() const override {
    std::vector<u32> state;
    for (const std::span<u32> words : kept_) state.insert(state.end(), words.begin(), words.end());
    return state;
  }
  void load_state(std::span<const u32> state) override {
    if (state.size() != shape.state.words()) throw std::invalid_argument("a state of another size");
    for (const std::span<u32> words : kept_) {
      std::copy_n(state.begin(), words.size(), words.begin());
      state = state.subspan(words.size());
    }
  }
  Counters counters() const override { return {counters_.begin(), counters_.end()}; }

 protected:
  // Call these three in the constructor. The first two add a member to the block's state, which a
  // reset restores and --rtl-from moves. The order is that of the RTL's `state`.
  void keep(std::string name, u32& word) { keep(std::move(name), {&word, 1}); }
  void keep(std::string name, std::span<u32> words) {
    shape.state.fields.push_back({std::move(name), 1, static_cast<u32>(words.size())});
    kept_.push_back(words);
  }
  // Adds a counter to the stats.
  u64& counter(const char* name) { return counters_.emplace_back(Counter{name}).value; }

  // DMA. Each word takes a cycle and memory's wait, which move `now_` on. They return false for a
  // bus error.
  template <class Word>
  bool read_memory(u32 address, std::span<Word> words) {
    return move(Access::Read, address, {reinterpret_cast<u8*>(words.data()), words.size_bytes()});
  }
  template <class Word>
  bool write_memory(u32 address, std::span<Word> words) {
    const auto* const first = reinterpret_cast<const u8*>(words.data());
    std::vector<u8> bytes(first, first + words.size_bytes());
    return move(Access::Write, address, bytes);
  }

  bool has_dma() const { return has_dma_; }

  u64 now_ = 0;

 private:
  bool move(Access access, u32 address, std::span<u8> bytes) {
    if (!has_dma_) throw std::logic_error("it uses memory, but its table sets no dma");
    bool is_done = true;
    for_each_word(address, bytes, [&](u32 word, std::span<u8> part) {
      const std::optional<u32> wait = is_done ? memory_->transfer(access, word, part, now_) : 0;
      if (is_done) now_ += 1 + wait.value_or(0);
      is_done = is_done && wait;
    });
    return is_done;
  }

  bool has_dma_;
  MemoryTarget* memory_ = nullptr;
  std::vector<std::span<u32>> kept_;
  std::deque<Counter> counters_;
};

}  // namespace pqvp
