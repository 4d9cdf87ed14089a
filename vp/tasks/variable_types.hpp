#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "vp/loader/firmware.hpp"

namespace pqvp {

// What the images' DWARF information says of the types of their variables.
class VariableTypes {
 public:
  struct Member {
    enum class Kind : u8 { Text, PointerToText, Word, Other };

    u32 offset = 0;
    u32 size = 0;
    Kind kind = Kind::Other;
  };
  // The members of a nested structure are there too, as "outer.inner".
  using Members = std::map<std::string, Member>;

  explicit VariableTypes(const Firmware& image);
  ~VariableTypes();

  // Those of the structure that the pointer at this address points to. Empty if that is unknown.
  Members members_behind(u32 pointer) const;
  // The innermost array, or row of one, that holds this address and has at least that size.
  std::optional<AddressRange> array_at(u32 address, u32 least_bytes) const;

 private:
  class Index;

  std::unique_ptr<Index> index_;
};

}  // namespace pqvp
