#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pqvp::test {

// A seeded program for a core with user mode, and with an ISA and a PMP that the seed picks. It
// runs the same random probes in many rounds, each with new PMP entries and privileges, and prints
// every trap and all that it has loaded and stored. Part of each round is in the region `part`.
struct ProtectedProgram {
  std::string source;
  std::vector<std::string> options;  // They give pqvp that core.
  std::string qemu_cpu;
  bool has_compressed = false;
};

ProtectedProgram protected_program(std::uint32_t seed);

}  // namespace pqvp::test
