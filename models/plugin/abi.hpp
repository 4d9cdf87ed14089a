#pragma once

#include "models/common/block.hpp"

// The interface between pqvp and a model that is a plug-in. It is the block contract itself, in
// C++, so the two must be built with the same headers and standard library.
namespace pqvp {

// The top half goes up with every change to the contract. The sizes catch a forgotten one, and
// another standard library.
inline constexpr u64 kModelAbi = u64{4} << 32 | sizeof(BlockType) << 16 | sizeof(Block);

// A plug-in exports one C function of this name, which returns a ModelPlugin.
inline constexpr char kModelEntryPoint[] = "pqvp_model_plugin";

struct ModelPlugin {
  u64 abi;  // First in every version.
  BlockType (*block_type)();
};

// The values of the settings `bus` and `dma`.
enum class SubordinateBus : u8 { Obi, Apb, Axi4Lite };
enum class DmaBus : u8 { None, Obi, Axi4Lite, Axi4 };

}  // namespace pqvp
