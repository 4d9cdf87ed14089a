#pragma once

#include <memory>

#include "models/core/engine/callouts.hpp"

namespace pqvp::core {

// Compiles superblocks to x86-64, runs them, and links them to each other.
class Translator {
 public:
  static bool is_supported();

  // It starts with room for that many bytes of code.
  Translator(Context& context, std::size_t bytes);
  ~Translator();

  // Call this first, and when the windows have changed. `tag` is added to the keys of entries.
  void rewire(u64 tag);

  // Sets `block.native`, or returns false if there is no room left. The code is good for the
  // windows, coprocessors and guards as they are now. `source` is the exit that leads to it, if
  // any.
  bool translate(Superblock& block, const Exit* source);
  Departure run(const Superblock& block);
  // From now on `exit`, if it is translated, goes straight to the translated `target`.
  void link(const Exit& exit, const Superblock& target);
  // Unlinks a superblock's translation, and forgets it.
  void withdraw(Superblock& block);
  // Whether it is full, and clear() would give it more room.
  bool wants_to_grow() const;
  void clear();

 private:
  struct Code;

  Context& context_;
  std::unique_ptr<Code> code_;
  u64 tag_ = 0;
};

}  // namespace pqvp::core
