#pragma once

#include <functional>

#include "models/verification/coverage.hpp"
#include "models/verification/sequence.hpp"

// Stimulus and coverage points for a block that declares none, from its opcodes or its addresses.
namespace pqvp {

// An instruction, and the values of funct7, funct3 and the opcode that make it.
struct Mnemonic {
  std::string name;
  std::vector<u32> encodings;
};

// What a coprocessor's model accepts, or without probing what it may. The names are its
// disassembler's, if it has one.
std::vector<Mnemonic> mnemonics_of(const BlockType& type, const Settings& settings,
                                   Probing probing);
// The offsets of the words that a peripheral's model lets firmware load, or store to. Only
// the second needs probing.
std::vector<u32> registers_of(const BlockType& type, const Settings& settings, Access access);

// A point for each mnemonic, and for the edge values of each operand.
void add_instruction_points(Covergroup& group, const BlockType& type, const Settings& settings,
                            Probing probing = Probing::Forbidden);
// The same for a coprocessor. For a peripheral, a load of each register and a store to it.
void add_default_points(Covergroup& group, const BlockType& type, const Settings& settings,
                        Probing probing);

std::function<void(Sequence&)> default_stimulus(const BlockType& type, const Settings& settings);

}  // namespace pqvp
