#include "vp/tasks/variable_types.hpp"

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <vector>

namespace pqvp {
namespace {

// A damaged file may have types that hold themselves.
constexpr int kMaxNesting = 32;
constexpr int kMaxMemberNesting = 1;

using Member = VariableTypes::Member;

std::vector<Dwarf_Die> children_of(Dwarf_Die die) {
  std::vector<Dwarf_Die> children;
  if (dwarf_child(&die, &die) != 0) return children;
  do {
    children.push_back(die);
  } while (dwarf_siblingof(&die, &die) == 0);
  return children;
}

std::optional<u32> number_of(Dwarf_Die die, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;
  if (dwarf_formudata(dwarf_attr_integrate(&die, name, &attribute), &value) != 0)
    return std::nullopt;
  return static_cast<u32>(value);
}

// A type without its typedefs and qualifiers. One that is unknown has no tag and no size.
struct Type {
  static Type of(Dwarf_Die owner) {
    Dwarf_Attribute attribute;
    Type type;
    if (dwarf_formref_die(dwarf_attr_integrate(&owner, DW_AT_type, &attribute), &type.die) ==
            nullptr ||
        dwarf_peel_type(&type.die, &type.die) != 0) {
      return {};
    }
    type.tag = dwarf_tag(&type.die);
    Dwarf_Word size = 0;
    if (dwarf_aggregate_size(&type.die, &size) == 0) type.size = static_cast<u32>(size);
    return type;
  }
  bool has_members() const { return tag == DW_TAG_structure_type || tag == DW_TAG_class_type; }

  Dwarf_Die die{};
  int tag = 0;
  u32 size = 0;
};

struct Field {
  std::string name;
  u32 offset;
  Type type;
};

std::vector<Field> fields_of(const Type& type) {
  std::vector<Field> fields;
  if (!type.has_members()) return fields;
  for (Dwarf_Die child : children_of(type.die)) {
    const std::optional<u32> offset = number_of(child, DW_AT_data_member_location);
    const char* const name = dwarf_diename(&child);
    if (offset) fields.push_back({name != nullptr ? name : "", *offset, Type::of(child)});
  }
  return fields;
}

Member::Kind kind_of(const Type& type) {
  const bool is_array = type.tag == DW_TAG_array_type;
  if (is_array || type.tag == DW_TAG_pointer_type) {
    const Type element = Type::of(type.die);
    if (element.tag == DW_TAG_base_type && element.size == 1) {
      return is_array ? Member::Kind::Text : Member::Kind::PointerToText;
    }
  }
  return type.size == 4 && !is_array && !type.has_members() ? Member::Kind::Word
                                                            : Member::Kind::Other;
}

void add_members(const Type& type, const std::string& prefix, u32 base, int nesting,
                 VariableTypes::Members& members) {
  for (const Field& field : fields_of(type)) {
    members[prefix + field.name] = {base + field.offset, field.type.size, kind_of(field.type)};
    if (nesting == kMaxMemberNesting) continue;
    add_members(field.type, prefix + field.name + ".", base + field.offset, nesting + 1, members);
  }
}

// A variable, or a member, row or element of one.
struct Part {
  AddressRange place;
  Type type;
};

// Narrows an array down to the element at `address`, and adds it and its rows to `arrays`.
void enter_array(Part& part, u32 address, std::vector<AddressRange>& arrays) {
  for (const Dwarf_Die& dimension : children_of(part.type.die)) {
    const u32 count = number_of(dimension, DW_AT_count)
                          .value_or(number_of(dimension, DW_AT_upper_bound).value_or(0) + 1);
    if (count == 0 || part.place.size < count) break;
    arrays.push_back(part.place);
    part.place.size /= count;
    part.place.base += (address - part.place.base) / part.place.size * part.place.size;
  }
  part.type = Type::of(part.type.die);
}

bool enter_member(Part& part, u32 address) {
  for (const Field& field : fields_of(part.type)) {
    const AddressRange place{part.place.base + field.offset, field.type.size};
    if (!place.contains(address, 1)) continue;
    part = {place, field.type};
    return true;
  }
  return false;
}

}  // namespace

// The variables with fixed addresses.
class VariableTypes::Index {
 public:
  explicit Index(const Firmware& image) {
    for (const ElfImage* elf : image.elf_images()) {
      Dwarf* const dwarf =
          files_.emplace_back(dwarf_begin_elf(elf->handle(), DWARF_C_READ, nullptr), dwarf_end)
              .get();
      Dwarf_Die die;
      for (Dwarf_CU* unit = nullptr;
           dwarf != nullptr &&
           dwarf_get_units(dwarf, unit, &unit, nullptr, nullptr, &die, nullptr) == 0;) {
        add_variables_in(die, 0);
      }
    }
  }

  // The type of the smallest part of a variable that holds an address. `arrays` gets those around
  // it, from the outermost in.
  Type type_at(u32 address, std::vector<AddressRange>& arrays) const {
    const auto after = variables_.upper_bound(address);
    if (after == variables_.begin()) return {};
    const Type type = Type::of(std::prev(after)->second);
    Part part{{std::prev(after)->first, type.size}, type};
    if (!part.place.contains(address, 1)) return {};
    for (int nesting = 0; nesting < kMaxNesting; ++nesting) {
      if (part.type.tag == DW_TAG_array_type) {
        enter_array(part, address, arrays);
      } else if (!enter_member(part, address)) {
        break;
      }
    }
    return part.type;
  }

 private:
  void add_variables_in(const Dwarf_Die& scope, int nesting) {
    if (nesting == kMaxNesting) return;
    for (Dwarf_Die die : children_of(scope)) {
      const int tag = dwarf_tag(&die);
      if (tag == DW_TAG_variable) add_variable(die);
      if (tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block || tag == DW_TAG_namespace) {
        add_variables_in(die, nesting + 1);
      }
    }
  }

  void add_variable(Dwarf_Die die) {
    Dwarf_Attribute location;
    Dwarf_Op* operations = nullptr;
    std::size_t count = 0;
    if (dwarf_getlocation(dwarf_attr(&die, DW_AT_location, &location), &operations, &count) != 0 ||
        count != 1) {
      return;
    }
    Dwarf_Addr address = operations->number;
    Dwarf_Attribute indexed;
    if (operations->atom == DW_OP_addr ||
        (operations->atom == DW_OP_addrx &&
         dwarf_getlocation_attr(&location, operations, &indexed) == 0 &&
         dwarf_formaddr(&indexed, &address) == 0)) {
      variables_.emplace(static_cast<u32>(address), die);
    }
  }

  std::vector<std::unique_ptr<Dwarf, int (*)(Dwarf*)>> files_;
  std::map<u32, Dwarf_Die> variables_;
};

VariableTypes::VariableTypes(const Firmware& image) : index_(std::make_unique<Index>(image)) {}

VariableTypes::~VariableTypes() = default;

VariableTypes::Members VariableTypes::members_behind(u32 pointer) const {
  std::vector<AddressRange> arrays;
  const Type type = index_->type_at(pointer, arrays);
  Members members;
  if (type.tag == DW_TAG_pointer_type) add_members(Type::of(type.die), "", 0, 0, members);
  return members;
}

std::optional<AddressRange> VariableTypes::array_at(u32 address, u32 least_bytes) const {
  std::vector<AddressRange> arrays;
  index_->type_at(address, arrays);
  while (!arrays.empty() && arrays.back().size < least_bytes) arrays.pop_back();
  return arrays.empty() ? std::nullopt : std::optional(arrays.back());
}

}  // namespace pqvp
