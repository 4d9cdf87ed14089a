#pragma once

#include <map>
#include <vector>

#include "models/core/engine/superblock.hpp"

namespace pqvp::core {

// Finds the superblocks whose code has been rewritten, for fence.i. It compares whole pages with
// its copies of them, and looks at single instructions only in a page that differs.
class CodeWatch {
 public:
  explicit CodeWatch(Hart& hart) : hart_(hart) {}

  // For each superblock that has just been built.
  void add(Superblock& block) { unseen_.push_back(&block); }
  // It forgets those that it returns.
  std::vector<Superblock*> take_outdated();
  void clear();

 private:
  static constexpr u32 kPageBytes = 1024;

  struct Page {
    u32 address = 0;
    std::vector<u8> copy;  // Empty unless a memory has the whole page in place.
    std::vector<Superblock*> blocks;
  };

  bool is_current(const Superblock& block);
  bool refresh(Page& page);
  void watch(Superblock& block, u32 address);

  Hart& hart_;
  std::vector<Superblock*> unseen_;  // Most programs have no fence.i, and so need no pages.
  std::vector<Page> pages_;
  std::map<u32, std::size_t> page_numbers_;
};

}  // namespace pqvp::core
