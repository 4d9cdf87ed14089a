#include "vp/config/technology_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "models/common/errors.hpp"
#include "vp/config/toml_file.hpp"
#include "vp/text/sha256.hpp"
#include "vp/text/text.hpp"

namespace pqvp {
namespace {

namespace fs = std::filesystem;
using namespace cost;

constexpr std::string_view kDefaultTechnology = "nangate45";
// Interpolation solves an equation for each design and each axis.
constexpr std::size_t kMaxDesigns = 200;
constexpr std::size_t kMaxAxes = 50;
// Products of figures in this range stay finite.
constexpr double kSmallestFigure = 1e-12;
constexpr double kLargestFigure = 1e18;

bool is_bundled(const fs::path& path) {
  return is_same_file(path, Bundle::technologies().path_of(path.stem().string()));
}

class TechnologyReader : TomlReader {
 public:
  TechnologyReader(const fs::path& path, Technology& technology, std::string& all_bytes)
      : TomlReader(path), path_(path), technology_(technology), all_bytes_(all_bytes) {}

  void read(std::string bytes) {
    technology_.files.push_back(path_);
    all_bytes_ += bytes;
    const toml::table document =
        parse(std::move(bytes), "names and expressions go in straight quotes");
    check_format(document);
    allow_only(document, {"format", "base", "description", "sram", "block", "notes"});
    if (const auto base =
            read_base(document, Bundle::technologies(), technology_.files, "technology")) {
      TechnologyReader(base->path, technology_, all_bytes_).read(base->bytes);
    }
    if (document.contains("sram")) technology_.srams.clear();
    for (const toml::table* const table : tables_in(document, "sram")) add_sram(*table);
    if (!document.contains("block")) return;
    for (const auto& [name, node] : entries_of(table_of(*document.get("block"), "[block.NAME]"))) {
      technology_.blocks.insert_or_assign(std::string(name),
                                          read_block(table_of(*node, "[block.NAME]")));
    }
  }

 private:
  void add_sram(const toml::table& table) {
    allow_only(table,
               {"width", "bytes", "area_um2", "read_pj", "write_pj", "leakage_uw", "period_ns"});
    const Sram sram{figure(table, "width"),    figure(table, "bytes"),
                    figure(table, "area_um2"), figure(table, "read_pj"),
                    figure(table, "write_pj"), figure(table, "leakage_uw"),
                    figure(table, "period_ns")};
    for (const Sram& other : technology_.srams) {
      if (other.width == sram.width && other.bytes == sram.bytes) {
        refuse(table, "an earlier [[sram]] has the same width and bytes; remove one of them");
      }
    }
    technology_.srams.push_back(sram);
  }

  BlockFigures read_block(const toml::table& table) const {
    allow_only(table,
               {"scales_with", "busy", "reads", "writes", "fetches", "memory", "design", "notes"});
    BlockFigures block{.place = place(table.source()),
                       .is_bundled = is_bundled(path_),
                       .busy = expression(table, "busy", "busy_cycles"),
                       .reads = expression(table, "reads", "0"),
                       .writes = expression(table, "writes", "0"),
                       .fetches = expression(table, "fetches", "0")};
    for (const toml::table* const memory : tables_in(table, "memory")) {
      allow_only(*memory, {"name", "count", "bytes", "width", "area_factor", "reads", "writes"});
      block.memories.push_back(
          {expression(*memory, "count", "1"), expression(*memory, "bytes"),
           expression(*memory, "width"), expression(*memory, "area_factor", "1"),
           expression(*memory, "reads", "0"), expression(*memory, "writes", "0")});
    }
    for (const toml::table* const design : tables_in(table, "design")) add_design(*design, block);
    if (block.designs.empty()) refuse(table, "this block has no [[block.NAME.design]]");

    if (const toml::node* const axes = table.get("scales_with")) {
      if (!axes->is_array()) refuse(*axes, "scales_with must be a list, such as [\"lanes\"]");
      for (const toml::node& axis : *axes->as_array())
        block.scales_with.push_back(expression(axis));
    } else {
      for (const auto& [name, value] : block.designs.front().settings) {
        block.scales_with.emplace_back(name, block.place);
      }
    }
    if (block.scales_with.size() > kMaxAxes) {
      refuse(table, fmt::format("a block can scale with at most {} settings", kMaxAxes));
    }
    return block;
  }

  void add_design(const toml::table& table, BlockFigures& block) const {
    allow_only(table,
               {"name", "settings", "area_um2", "period_ns", "leakage_uw", "energy_pj", "notes"});
    Design design{.area_um2 = figure(table, "area_um2"),
                  .period_ns = figure(table, "period_ns"),
                  .leakage_uw = number(required(table, "leakage_uw"), 0)};
    if (const toml::node* const settings = table.get("settings")) {
      for (const auto& [name, node] : entries_of(table_of(*settings, "{ lanes = 4 }"))) {
        design.settings[std::string(name)] =
            node->is_boolean() ? (node->value_or(false) ? 1 : 0) : number(*node, -kLargestFigure);
      }
    }
    if (const toml::node* const energy = table.get("energy_pj")) {
      std::vector<EnergyTerm>& terms = design.energy.emplace();
      for (const auto& [events, node] : entries_of(table_of(*energy, "{ cycles = 1.5 }"))) {
        terms.push_back({{events, place(node->source())}, number(*node, 0)});
      }
    }
    for (const Design& other : block.designs) {
      if (!std::ranges::equal(std::views::keys(other.settings),
                              std::views::keys(design.settings))) {
        refuse(table, "all designs of a block must have the same keys in `settings`");
      }
      if (other.settings == design.settings) {
        refuse(table, "an earlier design has the same settings; remove one of them");
      }
    }
    if (block.designs.size() == kMaxDesigns) {
      refuse(table, fmt::format("a block can have at most {} designs", kMaxDesigns));
    }
    block.designs.push_back(std::move(design));
  }

  void allow_only(const toml::table& table, const std::vector<std::string>& keys) const {
    for (const auto& [key, node] : table) {
      if (std::ranges::find(keys, key.str()) != keys.end()) continue;
      refuse(node, fmt::format("unknown key '{}'; {}", printable(key), suggest(key, keys)));
    }
  }

  const toml::node& required(const toml::table& table, std::string_view key) const {
    if (!table.contains(key)) refuse(table, fmt::format("this table lacks {}", key));
    return *table.get(key);
  }

  const toml::table& table_of(const toml::node& node, std::string_view example) const {
    if (!node.is_table()) refuse(node, fmt::format("expected a table, such as {}", example));
    return *node.as_table();
  }

  std::vector<const toml::table*> tables_in(const toml::table& table, std::string_view key) const {
    const toml::node* const list = table.get(key);
    if (list == nullptr) return {};
    if (!list->is_array()) refuse(*list, fmt::format("each {} goes in two brackets: [[...]]", key));
    std::vector<const toml::table*> tables;
    for (const toml::node& item : *list->as_array()) tables.push_back(&table_of(item, "[[...]]"));
    return tables;
  }

  double number(const toml::node& node, double least) const {
    const std::optional<double> value = node.is_number() ? node.value<double>() : std::nullopt;
    if (value && *value >= least && *value <= kLargestFigure) return *value;
    refuse(node, fmt::format("expected a number from {:g} to {:g}, without quotes or a unit", least,
                             kLargestFigure));
  }

  double figure(const toml::table& table, std::string_view key) const {
    return number(required(table, key), kSmallestFigure);
  }

  Expression expression(const toml::node& node) const {
    return {text_of(node), place(node.source())};
  }

  Expression expression(const toml::table& table, std::string_view key,
                        std::string_view otherwise = "") const {
    if (otherwise.empty() || table.contains(key)) return expression(required(table, key));
    return {otherwise, place(table.source())};
  }

  fs::path path_;
  Technology& technology_;
  std::string& all_bytes_;
};

}  // namespace

Technology load_technology(const PlatformConfig& config) {
  const Section& section = config.section("technology");
  const fs::path path =
      section.word("file").value_or(Bundle::technologies().path_of(kDefaultTechnology));
  std::string bytes;
  section.blame("file", [&] { bytes = read_toml_file(path, "technology file"); });
  Technology technology{printable((is_bundled(path) ? path.stem() : path.filename()).string())};
  std::string all_bytes;
  TechnologyReader(path, technology, all_bytes).read(std::move(bytes));
  technology.sha256 = sha256_in_hex(all_bytes);
  return technology;
}

}  // namespace pqvp
