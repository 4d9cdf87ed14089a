#pragma once

#include <string_view>

#include "models/common/types.hpp"

// The encodings are those that GNU as 2.40 gives, with every operand field zero.
namespace pqvp::test::vector {

inline constexpr u32 kVd = 31U << 7;
inline constexpr u32 kVs1 = 31U << 15;
inline constexpr u32 kVs2 = 31U << 20;
inline constexpr u32 kVm = 1U << 25;
inline constexpr u32 kSources = kVs1 | kVs2;
inline constexpr u32 kUnary = kVd | kVs2 | kVm;

struct Mnemonic {
  std::string_view name;
  u32 word;
  u32 fields = kVd | kSources | kVm;

  // Fills in the operand fields that this instruction has, and ignores the others.
  constexpr u32 with(u32 vd, u32 vs2, u32 vs1, bool masked = false) const {
    return word | ((vd << 7 | (vs1 & 31) << 15 | vs2 << 20 | (masked ? 0 : kVm)) & fields);
  }
};

// clang-format off
// Every computation, and some of each kind of access.
inline constexpr Mnemonic kCovered[] = {
    {"vadd.vv", 0x00000057}, {"vadd.vx", 0x00004057}, {"vadd.vi", 0x00003057},
    {"vand.vv", 0x24000057}, {"vand.vx", 0x24004057}, {"vand.vi", 0x24003057},
    {"vor.vv", 0x28000057}, {"vor.vx", 0x28004057}, {"vor.vi", 0x28003057}, {"vxor.vv", 0x2c000057},
    {"vxor.vx", 0x2c004057}, {"vxor.vi", 0x2c003057}, {"vmseq.vv", 0x60000057},
    {"vmseq.vx", 0x60004057}, {"vmseq.vi", 0x60003057}, {"vmsne.vv", 0x64000057},
    {"vmsne.vx", 0x64004057}, {"vmsne.vi", 0x64003057}, {"vmsleu.vv", 0x70000057},
    {"vmsleu.vx", 0x70004057}, {"vmsleu.vi", 0x70003057}, {"vmsle.vv", 0x74000057},
    {"vmsle.vx", 0x74004057}, {"vmsle.vi", 0x74003057}, {"vsub.vv", 0x08000057},
    {"vsub.vx", 0x08004057}, {"vminu.vv", 0x10000057}, {"vminu.vx", 0x10004057},
    {"vmin.vv", 0x14000057}, {"vmin.vx", 0x14004057}, {"vmaxu.vv", 0x18000057},
    {"vmaxu.vx", 0x18004057}, {"vmax.vv", 0x1c000057}, {"vmax.vx", 0x1c004057},
    {"vmsltu.vv", 0x68000057}, {"vmsltu.vx", 0x68004057}, {"vmslt.vv", 0x6c000057},
    {"vmslt.vx", 0x6c004057}, {"vmul.vv", 0x94002057}, {"vmul.vx", 0x94006057},
    {"vmulh.vv", 0x9c002057}, {"vmulh.vx", 0x9c006057}, {"vmulhu.vv", 0x90002057},
    {"vmulhu.vx", 0x90006057}, {"vmulhsu.vv", 0x98002057}, {"vmulhsu.vx", 0x98006057},
    {"vwaddu.vv", 0xc0002057}, {"vwaddu.vx", 0xc0006057}, {"vwadd.vv", 0xc4002057},
    {"vwadd.vx", 0xc4006057}, {"vwsubu.vv", 0xc8002057}, {"vwsubu.vx", 0xc8006057},
    {"vwsub.vv", 0xcc002057}, {"vwsub.vx", 0xcc006057}, {"vwmulu.vv", 0xe0002057},
    {"vwmulu.vx", 0xe0006057}, {"vwmulsu.vv", 0xe8002057}, {"vwmulsu.vx", 0xe8006057},
    {"vwmul.vv", 0xec002057}, {"vwmul.vx", 0xec006057}, {"vrsub.vx", 0x0c004057},
    {"vrsub.vi", 0x0c003057}, {"vmsgtu.vx", 0x78004057}, {"vmsgtu.vi", 0x78003057},
    {"vmsgt.vx", 0x7c004057}, {"vmsgt.vi", 0x7c003057}, {"vsll.vv", 0x94000057},
    {"vsll.vx", 0x94004057}, {"vsll.vi", 0x94003057}, {"vsrl.vv", 0xa0000057},
    {"vsrl.vx", 0xa0004057}, {"vsrl.vi", 0xa0003057}, {"vsra.vv", 0xa4000057},
    {"vsra.vx", 0xa4004057}, {"vsra.vi", 0xa4003057}, {"vnsrl.wv", 0xb0000057},
    {"vnsrl.wx", 0xb0004057}, {"vnsrl.wi", 0xb0003057}, {"vnsra.wv", 0xb4000057},
    {"vnsra.wx", 0xb4004057}, {"vnsra.wi", 0xb4003057}, {"vwaddu.wv", 0xd0002057},
    {"vwaddu.wx", 0xd0006057}, {"vwadd.wv", 0xd4002057}, {"vwadd.wx", 0xd4006057},
    {"vwsubu.wv", 0xd8002057}, {"vwsubu.wx", 0xd8006057}, {"vwsub.wv", 0xdc002057},
    {"vwsub.wx", 0xdc006057}, {"vmacc.vv", 0xb4002057}, {"vmacc.vx", 0xb4006057},
    {"vnmsac.vv", 0xbc002057}, {"vnmsac.vx", 0xbc006057}, {"vmadd.vv", 0xa4002057},
    {"vmadd.vx", 0xa4006057}, {"vnmsub.vv", 0xac002057}, {"vnmsub.vx", 0xac006057},
    {"vwmaccu.vv", 0xf0002057}, {"vwmaccu.vx", 0xf0006057}, {"vwmacc.vv", 0xf4002057},
    {"vwmacc.vx", 0xf4006057}, {"vwmaccsu.vv", 0xfc002057}, {"vwmaccsu.vx", 0xfc006057},
    {"vwmaccus.vx", 0xf8006057}, {"vslideup.vx", 0x38004057}, {"vslideup.vi", 0x38003057},
    {"vslidedown.vx", 0x3c004057}, {"vslidedown.vi", 0x3c003057}, {"vslide1up.vx", 0x38006057},
    {"vslide1down.vx", 0x3c006057}, {"vadc.vvm", 0x40000057, kVd | kSources},
    {"vadc.vxm", 0x40004057, kVd | kSources}, {"vadc.vim", 0x40003057, kVd | kSources},
    {"vmadc.vvm", 0x44000057, kVd | kSources}, {"vmadc.vv", 0x46000057, kVd | kSources},
    {"vmadc.vxm", 0x44004057, kVd | kSources}, {"vmadc.vx", 0x46004057, kVd | kSources},
    {"vmadc.vim", 0x44003057, kVd | kSources}, {"vmadc.vi", 0x46003057, kVd | kSources},
    {"vsbc.vvm", 0x48000057, kVd | kSources}, {"vsbc.vxm", 0x48004057, kVd | kSources},
    {"vmsbc.vvm", 0x4c000057, kVd | kSources}, {"vmsbc.vv", 0x4e000057, kVd | kSources},
    {"vmsbc.vxm", 0x4c004057, kVd | kSources}, {"vmsbc.vx", 0x4e004057, kVd | kSources},
    {"vmerge.vvm", 0x5c000057, kVd | kSources}, {"vmerge.vxm", 0x5c004057, kVd | kSources},
    {"vmerge.vim", 0x5c003057, kVd | kSources}, {"vmv.v.v", 0x5e000057, kVd | kVs1},
    {"vmv.v.x", 0x5e004057, kVd | kVs1}, {"vmv.v.i", 0x5e003057, kVd | kVs1},
    {"vredsum.vs", 0x00002057}, {"vredand.vs", 0x04002057}, {"vredor.vs", 0x08002057},
    {"vredxor.vs", 0x0c002057}, {"vredminu.vs", 0x10002057}, {"vredmin.vs", 0x14002057},
    {"vredmaxu.vs", 0x18002057}, {"vredmax.vs", 0x1c002057}, {"vwredsumu.vs", 0xc0000057},
    {"vwredsum.vs", 0xc4000057}, {"vmandn.mm", 0x62002057, kVd | kSources},
    {"vmand.mm", 0x66002057, kVd | kSources}, {"vmor.mm", 0x6a002057, kVd | kSources},
    {"vmxor.mm", 0x6e002057, kVd | kSources}, {"vmorn.mm", 0x72002057, kVd | kSources},
    {"vmnand.mm", 0x76002057, kVd | kSources}, {"vmnor.mm", 0x7a002057, kVd | kSources},
    {"vmxnor.mm", 0x7e002057, kVd | kSources}, {"vzext.vf2", 0x48032057, kUnary},
    {"vsext.vf2", 0x4803a057, kUnary}, {"vzext.vf4", 0x48022057, kUnary},
    {"vsext.vf4", 0x4802a057, kUnary}, {"vmsbf.m", 0x5000a057, kUnary},
    {"vmsif.m", 0x5001a057, kUnary}, {"vmsof.m", 0x50012057, kUnary},
    {"viota.m", 0x50082057, kUnary}, {"vcpop.m", 0x40082057, kUnary},
    {"vfirst.m", 0x4008a057, kUnary}, {"vid.v", 0x5008a057, kVd | kVm},
    {"vmv.x.s", 0x42002057, kVd | kVs2}, {"vmv.s.x", 0x42006057, kVd | kVs1},
    {"vmv1r.v", 0x9e003057, kVd | kVs2}, {"vs1r.v", 0x02800027, kVd | kVs1},
    {"vl1re8.v", 0x02800007, kVd | kVs1}, {"vl1re16.v", 0x02805007, kVd | kVs1},
    {"vl1re32.v", 0x02806007, kVd | kVs1}, {"vmv2r.v", 0x9e00b057, kVd | kVs2},
    {"vs2r.v", 0x22800027, kVd | kVs1}, {"vl2re8.v", 0x22800007, kVd | kVs1},
    {"vl2re16.v", 0x22805007, kVd | kVs1}, {"vl2re32.v", 0x22806007, kVd | kVs1},
    {"vmv4r.v", 0x9e01b057, kVd | kVs2}, {"vs4r.v", 0x62800027, kVd | kVs1},
    {"vl4re8.v", 0x62800007, kVd | kVs1}, {"vl4re16.v", 0x62805007, kVd | kVs1},
    {"vl4re32.v", 0x62806007, kVd | kVs1}, {"vmv8r.v", 0x9e03b057, kVd | kVs2},
    {"vs8r.v", 0xe2800027, kVd | kVs1}, {"vl8re8.v", 0xe2800007, kVd | kVs1},
    {"vl8re16.v", 0xe2805007, kVd | kVs1}, {"vl8re32.v", 0xe2806007, kVd | kVs1},
    {"vlm.v", 0x02b00007, kVd | kVs1}, {"vle8.v", 0x00000007, kVd | kVs1 | kVm},
    {"vlse8.v", 0x08000007}, {"vle16.v", 0x00005007, kVd | kVs1 | kVm}, {"vlse16.v", 0x08005007},
    {"vle32.v", 0x00006007, kVd | kVs1 | kVm}, {"vlse32.v", 0x08006007},
    {"vsm.v", 0x02b00027, kVd | kVs1}, {"vse8.v", 0x00000027, kVd | kVs1 | kVm},
    {"vsse8.v", 0x08000027}, {"vse16.v", 0x00005027, kVd | kVs1 | kVm}, {"vsse16.v", 0x08005027},
    {"vse32.v", 0x00006027, kVd | kVs1 | kVm}, {"vsse32.v", 0x08006027},
    {"vdivu.vv", 0x80002057}, {"vdivu.vx", 0x80006057}, {"vdiv.vv", 0x84002057},
    {"vdiv.vx", 0x84006057}, {"vremu.vv", 0x88002057}, {"vremu.vx", 0x88006057},
    {"vrem.vv", 0x8c002057}, {"vrem.vx", 0x8c006057}, {"vssubu.vv", 0x88000057},
    {"vssubu.vx", 0x88004057}, {"vssub.vv", 0x8c000057}, {"vssub.vx", 0x8c004057},
    {"vaaddu.vv", 0x20002057}, {"vaaddu.vx", 0x20006057}, {"vaadd.vv", 0x24002057},
    {"vaadd.vx", 0x24006057}, {"vasubu.vv", 0x28002057}, {"vasubu.vx", 0x28006057},
    {"vasub.vv", 0x2c002057}, {"vasub.vx", 0x2c006057}, {"vsmul.vv", 0x9c000057},
    {"vsmul.vx", 0x9c004057}, {"vsaddu.vv", 0x80000057}, {"vsaddu.vx", 0x80004057},
    {"vsaddu.vi", 0x80003057}, {"vsadd.vv", 0x84000057}, {"vsadd.vx", 0x84004057},
    {"vsadd.vi", 0x84003057}, {"vssrl.vv", 0xa8000057}, {"vssrl.vx", 0xa8004057},
    {"vssrl.vi", 0xa8003057}, {"vssra.vv", 0xac000057}, {"vssra.vx", 0xac004057},
    {"vssra.vi", 0xac003057}, {"vrgather.vv", 0x30000057}, {"vrgather.vx", 0x30004057},
    {"vrgather.vi", 0x30003057}, {"vnclipu.wv", 0xb8000057}, {"vnclipu.wx", 0xb8004057},
    {"vnclipu.wi", 0xb8003057}, {"vnclip.wv", 0xbc000057}, {"vnclip.wx", 0xbc004057},
    {"vnclip.wi", 0xbc003057}, {"vrgatherei16.vv", 0x38000057},
    {"vcompress.vm", 0x5e002057, kVd | kSources}, {"vluxei8.v", 0x04000007},
    {"vloxei16.v", 0x0c005007}, {"vsuxei32.v", 0x04006027}, {"vsoxei8.v", 0x0c000027},
    {"vluxseg2ei8.v", 0x24000007}, {"vlseg2e8.v", 0x20000007, kVd | kVs1 | kVm},
    {"vsseg3e16.v", 0x40005027, kVd | kVs1 | kVm}, {"vle32ff.v", 0x01006007, kVd | kVs1 | kVm},
    {"vlseg2e8ff.v", 0x21000007, kVd | kVs1 | kVm}, {"vlsseg4e8.v", 0x68000007},
    {"vssseg2e32.v", 0x28006027}, {"vluxei32.v", 0x04006007}, {"vle16ff.v", 0x01005007, kVd | kVs1 | kVm},
};
// clang-format on

}  // namespace pqvp::test::vector
