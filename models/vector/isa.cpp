#include "models/vector/isa.hpp"

#include "models/vector/permutations.hpp"

namespace pqvp::vector {
namespace {

namespace s = semantics;

// The forms: vector, scalar and immediate under OPI, then vector and scalar under OPM.
constexpr u32 kV = 1 << 0;
constexpr u32 kX = 1 << 4;
constexpr u32 kI = 1 << 3;
constexpr u32 kU = kI | kUnsignedImmediate;
constexpr u32 kMv = 1 << 2;
constexpr u32 kMx = 1 << 6;
constexpr u32 kM = kMv | kMx;

constexpr u32 kVm = 1 << 25;
constexpr u32 kVs2 = 31 << 20;
constexpr u32 kVs1 = 31 << 15;
constexpr u32 vs1(u32 value) { return value << 15; }

// clang-format off
constexpr Computation kComputations[] = {
    {"vadd",         0x00, kV | kX | kI, Shape::Single,     kSingle<s::add>},
    {"vsub",         0x02, kV | kX,      Shape::Single,     kSingle<s::sub>},
    {"vrsub",        0x03, kX | kI,      Shape::Single,     kSingle<s::rsub>},
    {"vminu",        0x04, kV | kX,      Shape::Single,     kSingle<s::minu>},
    {"vmin",         0x05, kV | kX,      Shape::Single,     kSingle<s::min>},
    {"vmaxu",        0x06, kV | kX,      Shape::Single,     kSingle<s::maxu>},
    {"vmax",         0x07, kV | kX,      Shape::Single,     kSingle<s::max>},
    {"vand",         0x09, kV | kX | kI, Shape::Single,     kSingle<s::bit_and>},
    {"vor",          0x0a, kV | kX | kI, Shape::Single,     kSingle<s::bit_or>},
    {"vxor",         0x0b, kV | kX | kI, Shape::Single,     kSingle<s::bit_xor>},
    {"vrgather",     0x0c, kV | kX | kU, Shape::Gather,     kGather},
    {"vrgatherei16", 0x0e, kV,           Shape::Gather16,   kGather16},
    {"vslideup",     0x0e, kX | kU,      Shape::SlideUp,    kByWidth<SlideUp>},
    {"vslidedown",   0x0f, kX | kU,      Shape::SlideDown,  kByWidth<SlideDown>},
    {"vadc",         0x10, kV | kX | kI, Shape::CarryIn,    kCarryIn<s::addu>, kVm, 0},
    {"vmadc",        0x11, kV | kX | kI, Shape::CarryOut,   kCarryOut<s::carry_out>},
    {"vsbc",         0x12, kV | kX,      Shape::CarryIn,    kCarryIn<s::subu>, kVm, 0},
    {"vmsbc",        0x13, kV | kX,      Shape::CarryOut,   kCarryOut<s::borrow_out>},
    {"vmerge",       0x17, kV | kX | kI, Shape::CarryIn,    kCarryIn<s::merge>, kVm, 0},
    {"vmv",          0x17, kV | kX | kI, Shape::Move,       kSingle<s::second>, kVm | kVs2, kVm},
    {"vmseq",        0x18, kV | kX | kI, Shape::Compare,    kCompare<s::eq>},
    {"vmsne",        0x19, kV | kX | kI, Shape::Compare,    kCompare<s::ne>},
    {"vmsltu",       0x1a, kV | kX,      Shape::Compare,    kCompare<s::ltu>},
    {"vmslt",        0x1b, kV | kX,      Shape::Compare,    kCompare<s::lt>},
    {"vmsleu",       0x1c, kV | kX | kI, Shape::Compare,    kCompare<s::leu>},
    {"vmsle",        0x1d, kV | kX | kI, Shape::Compare,    kCompare<s::le>},
    {"vmsgtu",       0x1e, kX | kI,      Shape::Compare,    kCompare<s::gtu>},
    {"vmsgt",        0x1f, kX | kI,      Shape::Compare,    kCompare<s::gt>},
    {"vsaddu",       0x20, kV | kX | kI, Shape::Single,     kSingle<s::saddu>},
    {"vsadd",        0x21, kV | kX | kI, Shape::Single,     kSingle<s::sadd>},
    {"vssubu",       0x22, kV | kX,      Shape::Single,     kSingle<s::ssubu>},
    {"vssub",        0x23, kV | kX,      Shape::Single,     kSingle<s::ssub>},
    {"vsll",         0x25, kV | kX | kU, Shape::Single,     kSingle<s::sll>},
    {"vsmul",        0x27, kV | kX,      Shape::Single,     kSingle<s::smul>},
    {"vmv1r.v",      0x27, kU, Shape::MoveRegisters, kByWidth<MoveRegisters>, kVm | kVs1, kVm | vs1(0)},
    {"vmv2r.v",      0x27, kU, Shape::MoveRegisters, kByWidth<MoveRegisters>, kVm | kVs1, kVm | vs1(1)},
    {"vmv4r.v",      0x27, kU, Shape::MoveRegisters, kByWidth<MoveRegisters>, kVm | kVs1, kVm | vs1(3)},
    {"vmv8r.v",      0x27, kU, Shape::MoveRegisters, kByWidth<MoveRegisters>, kVm | kVs1, kVm | vs1(7)},
    {"vsrl",         0x28, kV | kX | kU, Shape::Single,     kSingle<s::srl>},
    {"vsra",         0x29, kV | kX | kU, Shape::Single,     kSingle<s::sra>},
    {"vssrl",        0x2a, kV | kX | kU, Shape::Single,     kSingle<s::ssrl>},
    {"vssra",        0x2b, kV | kX | kU, Shape::Single,     kSingle<s::ssra>},
    {"vnsrl",        0x2c, kV | kX | kU, Shape::Narrow,     kNarrow<s::srl>},
    {"vnsra",        0x2d, kV | kX | kU, Shape::Narrow,     kNarrow<s::sra>},
    {"vnclipu",      0x2e, kV | kX | kU, Shape::Narrow,     kNarrow<s::nclipu>},
    {"vnclip",       0x2f, kV | kX | kU, Shape::Narrow,     kNarrow<s::nclip>},
    {"vwredsumu.vs", 0x30, kV,           Shape::WideReduce, kWideReduce<s::addu>},
    {"vwredsum.vs",  0x31, kV,           Shape::WideReduce, kWideReduce<s::add>},

    {"vredsum.vs",   0x00, kMv, Shape::Reduce,       kReduce<s::add>},
    {"vredand.vs",   0x01, kMv, Shape::Reduce,       kReduce<s::bit_and>},
    {"vredor.vs",    0x02, kMv, Shape::Reduce,       kReduce<s::bit_or>},
    {"vredxor.vs",   0x03, kMv, Shape::Reduce,       kReduce<s::bit_xor>},
    {"vredminu.vs",  0x04, kMv, Shape::Reduce,       kReduce<s::minu>},
    {"vredmin.vs",   0x05, kMv, Shape::Reduce,       kReduce<s::min>},
    {"vredmaxu.vs",  0x06, kMv, Shape::Reduce,       kReduce<s::maxu>},
    {"vredmax.vs",   0x07, kMv, Shape::Reduce,       kReduce<s::max>},
    {"vaaddu",       0x08, kM,  Shape::Single,       kSingle<s::aaddu>},
    {"vaadd",        0x09, kM,  Shape::Single,       kSingle<s::aadd>},
    {"vasubu",       0x0a, kM,  Shape::Single,       kSingle<s::asubu>},
    {"vasub",        0x0b, kM,  Shape::Single,       kSingle<s::asub>},
    {"vslide1up",    0x0e, kMx, Shape::SlideUp,      kByWidth<SlideOneUp>},
    {"vslide1down",  0x0f, kMx, Shape::SlideDown,    kByWidth<SlideOneDown>},
    {"vmv.x.s",      0x10, kMv, Shape::ToScalar,     kByWidth<ToScalar>, kVm | kVs1, kVm},
    {"vcpop.m",      0x10, kMv, Shape::MaskToScalar, kAnyWidth<count_bits>, kVs1, vs1(16)},
    {"vfirst.m",     0x10, kMv, Shape::MaskToScalar, kAnyWidth<find_first>, kVs1, vs1(17)},
    {"vmv.s.x",      0x10, kMx, Shape::FromScalar,   kByWidth<FromScalar>, kVm | kVs2, kVm},
    {"vzext.vf4",    0x12, kMv, Shape::Extend4,      kExtend4<s::first_unsigned>, kVs1, vs1(4)},
    {"vsext.vf4",    0x12, kMv, Shape::Extend4,      kExtend4<s::first>, kVs1, vs1(5)},
    {"vzext.vf2",    0x12, kMv, Shape::Extend2,      kExtend2<s::first_unsigned>, kVs1, vs1(6)},
    {"vsext.vf2",    0x12, kMv, Shape::Extend2,      kExtend2<s::first>, kVs1, vs1(7)},
    {"vmsbf.m",      0x14, kMv, Shape::MaskPrefix,   kAnyWidth<mark_first<true, false>>, kVs1, vs1(1)},
    {"vmsof.m",      0x14, kMv, Shape::MaskPrefix,   kAnyWidth<mark_first<false, true>>, kVs1, vs1(2)},
    {"vmsif.m",      0x14, kMv, Shape::MaskPrefix,   kAnyWidth<mark_first<true, true>>, kVs1, vs1(3)},
    {"viota.m",      0x14, kMv, Shape::Iota,         kByWidth<Iota>, kVs1, vs1(16)},
    {"vid.v",        0x14, kMv, Shape::Index,        kByWidth<Index>, kVs2 | kVs1, vs1(17)},
    {"vcompress.vm", 0x17, kMv, Shape::Compress,     kByWidth<Compress>, kVm, kVm},
    {"vmandn.mm",    0x18, kMv, Shape::MaskLogic,    kMaskLogic<s::and_not>, kVm, kVm},
    {"vmand.mm",     0x19, kMv, Shape::MaskLogic,    kMaskLogic<s::bit_and>, kVm, kVm},
    {"vmor.mm",      0x1a, kMv, Shape::MaskLogic,    kMaskLogic<s::bit_or>, kVm, kVm},
    {"vmxor.mm",     0x1b, kMv, Shape::MaskLogic,    kMaskLogic<s::bit_xor>, kVm, kVm},
    {"vmorn.mm",     0x1c, kMv, Shape::MaskLogic,    kMaskLogic<s::or_not>, kVm, kVm},
    {"vmnand.mm",    0x1d, kMv, Shape::MaskLogic,    kMaskLogic<s::nand>, kVm, kVm},
    {"vmnor.mm",     0x1e, kMv, Shape::MaskLogic,    kMaskLogic<s::nor>, kVm, kVm},
    {"vmxnor.mm",    0x1f, kMv, Shape::MaskLogic,    kMaskLogic<s::xnor>, kVm, kVm},
    {"vdivu",        0x20, kM,  Shape::Divide,       kSingle<s::divu>},
    {"vdiv",         0x21, kM,  Shape::Divide,       kSingle<s::div>},
    {"vremu",        0x22, kM,  Shape::Divide,       kSingle<s::remu>},
    {"vrem",         0x23, kM,  Shape::Divide,       kSingle<s::rem>},
    {"vmulhu",       0x24, kM,  Shape::Single,       kSingle<s::mulhu>},
    {"vmul",         0x25, kM,  Shape::Single,       kSingle<s::mulu>},
    {"vmulhsu",      0x26, kM,  Shape::Single,       kSingle<s::mulhsu>},
    {"vmulh",        0x27, kM,  Shape::Single,       kSingle<s::mulh>},
    {"vmadd",        0x29, kM,  Shape::Accumulate,   kSingle<s::madd>},
    {"vnmsub",       0x2b, kM,  Shape::Accumulate,   kSingle<s::nmsub>},
    {"vmacc",        0x2d, kM,  Shape::Accumulate,   kSingle<s::macc>},
    {"vnmsac",       0x2f, kM,  Shape::Accumulate,   kSingle<s::nmsac>},
    {"vwaddu",       0x30, kM,  Shape::Widen,        kWiden<s::addu>},
    {"vwadd",        0x31, kM,  Shape::Widen,        kWiden<s::add>},
    {"vwsubu",       0x32, kM,  Shape::Widen,        kWiden<s::subu>},
    {"vwsub",        0x33, kM,  Shape::Widen,        kWiden<s::sub>},
    {"vwaddu",       0x34, kM,  Shape::WideFirst,    kWideFirst<s::addu>},
    {"vwadd",        0x35, kM,  Shape::WideFirst,    kWideFirst<s::add>},
    {"vwsubu",       0x36, kM,  Shape::WideFirst,    kWideFirst<s::subu>},
    {"vwsub",        0x37, kM,  Shape::WideFirst,    kWideFirst<s::sub>},
    {"vwmulu",       0x38, kM,  Shape::Widen,        kWiden<s::mulu>},
    {"vwmulsu",      0x3a, kM,  Shape::Widen,        kWiden<s::mulsu>},
    {"vwmul",        0x3b, kM,  Shape::Widen,        kWiden<s::mul>},
    {"vwmaccu",      0x3c, kM,  Shape::WidenAccumulate, kWiden<s::maccu>},
    {"vwmacc",       0x3d, kM,  Shape::WidenAccumulate, kWiden<s::macc>},
    {"vwmaccus",     0x3e, kMx, Shape::WidenAccumulate, kWiden<s::maccus>},
    {"vwmaccsu",     0x3f, kM,  Shape::WidenAccumulate, kWiden<s::maccsu>},
};
// clang-format on

std::optional<Transfer::Mode> unit_stride_mode(const Transfer& transfer, const Fields& fields) {
  switch (fields.vs2) {
    case 0x00: return Transfer::Mode::Unit;
    case 0x08:
      if (fields.is_masked || !std::has_single_bit(transfer.fields)) return std::nullopt;
      return transfer.stores && transfer.width != 0 ? std::nullopt
                                                    : std::optional(Transfer::Mode::Whole);
    case 0x0b:
      if (fields.is_masked || transfer.fields != 1 || transfer.width != 0) return std::nullopt;
      return Transfer::Mode::Mask;
    case 0x10: return transfer.stores ? std::nullopt : std::optional(Transfer::Mode::FirstFault);
    default: return std::nullopt;
  }
}

}  // namespace

std::span<const Computation> computations() { return kComputations; }

const Computation* find_computation(u32 instruction) {
  if (vector_class(instruction) != VectorClass::Computation) return nullptr;
  for (const Computation& row : kComputations) {
    if (row.funct6 == bits(instruction, 31, 26) && (instruction & row.mask) == row.match &&
        (row.forms >> Fields(instruction).funct3 & 1) != 0) {
      return &row;
    }
  }
  return nullptr;
}

std::optional<Transfer> find_transfer(u32 instruction) {
  const VectorClass kind = vector_class(instruction);
  const Fields fields(instruction);
  Transfer transfer{.stores = kind == VectorClass::Store,
                    .width = static_cast<int>(fields.funct3 % 4),
                    .fields = bits(instruction, 31, 29) + 1};
  if ((kind != VectorClass::Load && !transfer.stores) || transfer.width > kMaxWidth ||
      bits(instruction, 28, 28) != 0) {
    return std::nullopt;
  }
  const std::optional<Transfer::Mode> modes[] = {unit_stride_mode(transfer, fields),
                                                 Transfer::Mode::Unordered, Transfer::Mode::Strided,
                                                 Transfer::Mode::Ordered};
  const std::optional<Transfer::Mode> mode = modes[bits(instruction, 27, 26)];
  if (!mode) return std::nullopt;
  transfer.mode = *mode;
  return transfer;
}

}  // namespace pqvp::vector
