#pragma once

#include <filesystem>
#include <optional>

#include "vp/cost/expression.hpp"

// What a technology file holds, in its own units. docs/reference/technology.md describes each key.
namespace pqvp::cost {

struct Sram {
  double width = 0;
  double bytes = 0;
  double area_um2 = 0;
  double read_pj = 0;
  double write_pj = 0;
  double leakage_uw = 0;
  double period_ns = 0;
};

// SRAM macros of one shape inside a block.
struct Macros {
  Expression count;
  Expression bytes;
  Expression width;
  Expression area_factor;
  Expression reads;
  Expression writes;
};

struct EnergyTerm {
  Expression events;
  double pj = 0;  // For each.
};

// The logic of a block, as synthesized with some settings.
struct Design {
  Values settings;
  double area_um2 = 0;
  double period_ns = 0;
  double leakage_uw = 0;
  std::optional<std::vector<EnergyTerm>> energy;
};

struct BlockFigures {
  std::string place;
  bool is_bundled = false;
  std::vector<Expression> scales_with;
  Expression busy;
  Expression reads;
  Expression writes;
  Expression fetches;
  std::vector<Macros> memories;
  std::vector<Design> designs;  // At least one, and all have the same keys in `settings`.
};

struct Technology {
  std::string name;                          // Safe to print.
  std::string sha256;                        // Of the files, one after the other.
  std::vector<std::filesystem::path> files;  // Its own file, then the chain of its bases.
  std::vector<Sram> srams;
  std::map<std::string, BlockFigures, std::less<>> blocks;
};

}  // namespace pqvp::cost
