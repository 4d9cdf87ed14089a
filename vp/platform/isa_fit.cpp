#include "vp/platform/isa_fit.hpp"

#include <fmt/format.h>

#include "vp/config/isa_string.hpp"

namespace pqvp {

std::vector<std::string> isa_warnings(const PlatformConfig& config, const ElfImage& image,
                                      const Block* vector_unit) {
  std::vector<std::string> warnings;
  const Isa isa = Isa::from_setting(config.value("core", "isa"));
  if (image.architecture().find("_f2p") != std::string::npos) {
    warnings.push_back(image.name() +
                       " was built for a core with an FPU; here its floating-point instructions "
                       "are illegal or belong to the cache, so use -march=rv32imac");
  }

  Isa enough = isa;
  enough.extensions &=
      static_cast<core::Extensions>(omissions_of(image.architecture()) | core::kAllExtensions);
  if (enough != isa) {
    warnings.push_back(fmt::format(
        "{} was built for more than {}, so some of its instructions may be illegal; build it "
        "with that -march, or use --set core.isa={}",
        image.name(), format_isa(isa), format_isa(enough)));
  }

  if (isa.vector_bits == 0) return warnings;
  if (vector_unit == nullptr) {
    warnings.emplace_back(
        "core.isa names vector instructions, but they are illegal, since the platform has no "
        "vector unit; use --set vector.enabled=true");
    return warnings;
  }
  const auto& fields = vector_unit->shape.state.fields;
  const u32 vlen = 32 * std::ranges::find(fields, "v", &StateField::name)->words;
  if (vlen < isa.vector_bits) {
    warnings.push_back(fmt::format(
        "core.isa names zvl{0}b, but the vector unit's registers have {1} bits; use --set "
        "vector.vlen={0}",
        isa.vector_bits, vlen));
  }
  return warnings;
}

}  // namespace pqvp
