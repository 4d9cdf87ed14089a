#include "tests/vp/vector_random_forms.hpp"

#include <fmt/format.h>

#include <sstream>

namespace pqvp::test {
namespace {

// Each name goes with each "suffix:operands".
struct Family {
  const char* names;
  const char* variants;
  bool maskable = true;
};

constexpr Family kFamilies[] = {
    {"vadd vand vor vxor vsaddu vsadd", "vv:vvv vx:vvx vi:vvi"},
    {"vsub vminu vmin vmaxu vmax vmul vmulh vmulhu vmulhsu vdivu vdiv vremu vrem vssubu vssub "
     "vaaddu vaadd vasubu vasub vsmul",
     "vv:vvv vx:vvx"},
    {"vrsub", "vx:vvx vi:vvi"},
    {"vsll vsrl vsra vssrl vssra vrgather", "vv:vvv vx:vvx vi:vvu"},
    {"vwaddu vwadd vwsubu vwsub", "vv:wvv vx:wvx wv:wwv wx:wwx"},
    {"vwmul vwmulu vwmulsu", "vv:wvv vx:wvx"},
    {"vmacc vnmsac vmadd vnmsub", "vv:vvv vx:vxv"},
    {"vwmaccu vwmacc vwmaccsu", "vv:wvv vx:wxv"},
    {"vwmaccus", "vx:wxv"},
    {"vnsrl vnsra vnclipu vnclip", "wv:vwv wx:vwx wi:vwu"},
    {"vzext vsext", "vf2:vh vf4:vq"},
    {"vadc vmerge", "vvm:vvv0 vxm:vvx0 vim:vvi0", false},
    {"vsbc", "vvm:vvv0 vxm:vvx0", false},
    {"vmadc", "vvm:mvv0 vxm:mvx0 vim:mvi0 vv:mvv vx:mvx vi:mvi", false},
    {"vmsbc", "vvm:mvv0 vxm:mvx0 vv:mvv vx:mvx", false},
    {"vmseq vmsne vmsleu vmsle", "vv:mvv vx:mvx vi:mvi"},
    {"vmsltu vmslt", "vv:mvv vx:mvx"},
    {"vmsgtu vmsgt", "vx:mvx vi:mvi"},
    {"vmv", "v.v:vv v.x:vx v.i:vi x.s:rm s.x:mx", false},
    {"vredsum vredand vredor vredxor vredminu vredmin vredmaxu vredmax vwredsumu vwredsum",
     "vs:mvm"},
    {"vmand vmnand vmandn vmxor vmor vmnor vmorn vmxnor", "mm:mmm", false},
    {"vcpop vfirst", "m:rm"},
    {"vmsbf vmsif vmsof", "m:mm"},
    {"viota", "m:vm"},
    {"vid", "v:v"},
    {"vslideup vslidedown", "vx:vvx vi:vvu"},
    {"vslide1up vslide1down", "vx:vvx"},
    {"vcompress", "vm:vvm", false},
    {"vlm vsm", "v:ma", false},
};

void add_transfers(std::vector<VectorForm>& forms, int width, int fields) {
  const std::string segments = fields == 1 ? "" : fmt::format("seg{}", fields);
  const auto add = [&](const std::string& prefix, const char* element, const char* operands,
                       const char* suffix = "") {
    forms.push_back({fmt::format("{}{}{}{}{}.v", prefix, segments, element, width, suffix),
                     operands, true, width, fields});
  };
  add("vl", "e", "ea", "ff");
  for (const std::string direction : {"vl", "vs"}) {
    add(direction, "e", "ea");
    add(direction + "s", "e", "eas");
    add(direction + "ux", "ei", "vao");
    add(direction + "ox", "ei", "vao");
  }
}

}  // namespace

std::vector<VectorForm> vector_forms() {
  std::vector<VectorForm> forms = {{"vrgatherei16.vv", "vve", true, 16}};
  for (const Family& family : kFamilies) {
    std::istringstream names(family.names);
    for (std::string name; names >> name;) {
      std::istringstream variants(family.variants);
      for (std::string variant; variants >> variant;) {
        const std::size_t colon = variant.find(':');
        forms.push_back(
            {name + "." + variant.substr(0, colon), variant.substr(colon + 1), family.maskable});
      }
    }
  }
  for (const int width : {8, 16, 32}) {
    for (int fields = 1; fields <= 8; ++fields) add_transfers(forms, width, fields);
  }
  for (const int count : {1, 2, 4, 8}) {
    forms.push_back({fmt::format("vmv{}r.v", count), "nn", false, 0, count});
    forms.push_back({fmt::format("vs{}r.v", count), "na", false, 8, count});
    for (const int width : {8, 16, 32}) {
      forms.push_back({fmt::format("vl{}re{}.v", count, width), "na", false, width, count});
    }
  }
  return forms;
}

}  // namespace pqvp::test
