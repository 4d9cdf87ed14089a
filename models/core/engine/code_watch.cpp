#include "models/core/engine/code_watch.hpp"

#include <cstring>

namespace pqvp::core {

std::vector<Superblock*> CodeWatch::take_outdated() {
  std::vector<Superblock*> outdated;
  for (Page& page : pages_) {
    if (!refresh(page)) continue;
    std::ranges::copy_if(page.blocks, std::back_inserter(outdated),
                         [this](const Superblock* block) { return !is_current(*block); });
  }
  // A superblock may lie in several pages.
  std::ranges::sort(outdated);
  outdated.erase(std::ranges::unique(outdated).begin(), outdated.end());
  for (Superblock* block : outdated) {
    for (const Step& step : block->steps) {
      for (const u32 address : {step.pc, step.pc + step.in.length - 1}) {
        std::erase(pages_[page_numbers_.at(address / kPageBytes)].blocks, block);
      }
    }
  }

  for (Superblock* block : std::exchange(unseen_, {})) {
    if (!is_current(*block)) {
      outdated.push_back(block);
      continue;
    }
    for (const Step& step : block->steps) {
      for (const u32 address : {step.pc, step.pc + step.in.length - 1}) watch(*block, address);
    }
  }
  return outdated;
}

bool CodeWatch::is_current(const Superblock& block) {
  return std::ranges::all_of(block.steps, [this](const Step& step) {
    const std::optional<Instruction> now = hart_.fetch(step.pc);
    return now && now->encoding == step.in.encoding;
  });
}

// Returns whether the page may have changed.
bool CodeWatch::refresh(Page& page) {
  const u8* const bytes = hart_.windows().code_at(page.address, kPageBytes);
  if (bytes == nullptr) {
    page.copy.clear();
    return true;
  }
  if (!page.copy.empty() && std::memcmp(bytes, page.copy.data(), kPageBytes) == 0) return false;
  page.copy.assign(bytes, bytes + kPageBytes);
  return true;
}

void CodeWatch::watch(Superblock& block, u32 address) {
  const auto [entry, is_new] = page_numbers_.try_emplace(address / kPageBytes, pages_.size());
  if (is_new) refresh(pages_.emplace_back(Page{address / kPageBytes * kPageBytes}));
  std::vector<Superblock*>& blocks = pages_[entry->second].blocks;
  if (blocks.empty() || blocks.back() != &block) blocks.push_back(&block);
}

void CodeWatch::clear() {
  unseen_.clear();
  pages_.clear();
  page_numbers_.clear();
}

}  // namespace pqvp::core
