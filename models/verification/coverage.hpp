#pragma once

#include <functional>
#include <string>
#include <vector>

#include "models/common/block.hpp"

namespace pqvp {

// Named cases that ought to be exercised, and which of them have been.
class Coverage {
 public:
  // Returns the index of the first. The others follow it.
  std::size_t declare(const std::vector<std::string>& names);
  void hit(std::size_t index) { is_hit_[index] = 1; }
  // Points are the same if their names are.
  void merge(const Coverage& other);

  std::size_t total() const { return names_.size(); }
  std::vector<std::string> exercised() const { return names_where(1); }
  std::vector<std::string> missed() const { return names_where(0); }

 protected:
  std::vector<u8> is_hit_;

 private:
  std::vector<std::string> names_where(u8 is_hit) const;

  std::vector<std::string> names_;
};

// Something that lockstep has compared on a block's links, as the model saw it.
struct Transaction {
  enum class Kind : u8 { Instruction, Load, Store, WriteBack };

  bool is_access() const { return kind == Kind::Load || kind == Kind::Store; }
  bool is_accepted_instruction() const { return kind == Kind::Instruction && !failed; }

  Kind kind = Kind::Instruction;
  const Block& model;   // As it is afterwards.
  bool failed = false;  // Rejected, or a bus error.
  u64 cycles = 0;       // Of an instruction, or the wait of an access.
  u32 value = 0;        // The result, or the bytes loaded or stored.
  // Of an instruction.
  OffloadRequest request;
  // Of an access.
  u32 offset = 0;
  u32 size = 0;
  u64 cycle = 0;
};

// A block's coverage points, and how to tell when one is hit; see docs/reference/verify.md.
class Covergroup : public Coverage {
 public:
  // Takes the index of a bin. An index past the last bin is ignored.
  using Hit = std::function<void(std::size_t bin)>;
  using Sampler = std::function<void(const Transaction&, const Hit&)>;

  // Each function sees every transaction until all of its points are hit.
  void bins(const std::vector<std::string>& names, Sampler sampler);
  void point(const std::string& name, std::function<bool(const Transaction&)> is_hit);

  void sample(const Transaction& transaction);

 private:
  struct Open {
    std::size_t first;
    std::size_t count;
    std::size_t left;
    Sampler sampler;
  };

  std::vector<Open> open_;
};

// Whether a spare instance of a model may be run, to learn what it accepts. Beside firmware it may
// not, since a user's model could print or write files.
enum class Probing : u8 { Forbidden, Allowed };

// The points that `type` declares, after the default ones if it is a user's or declares none.
Covergroup covergroup_of(const BlockType& type, const Settings& settings, Probing probing);

// The value of one of a block's counters.
u64 count_of(const Block& block, std::string_view counter);

}  // namespace pqvp
