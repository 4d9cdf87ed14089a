#pragma once

#include <memory>

#include "models/core/engine/superblock.hpp"

namespace pqvp::core {

class CodeArena;

// Compiles superblocks to x86-64, runs them, and links them to each other.
class Translator {
 public:
  static bool is_supported();

  explicit Translator(Context& context);
  ~Translator();

  // Sets `block.native`, or returns false if there is no room left. The code is good for the
  // windows, coprocessors and guards as they are now.
  bool translate(Superblock& block);
  Departure run(const Superblock& block);
  // From now on `exit`, if it is translated, goes straight to the translated `target`.
  void link(const Exit& exit, const Superblock& target);
  void clear();

 private:
  struct Links;

  Context& context_;
  std::unique_ptr<CodeArena> arena_;
  std::unique_ptr<Links> links_;
};

}  // namespace pqvp::core
