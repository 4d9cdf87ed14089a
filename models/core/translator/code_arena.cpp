#include "models/core/translator/code_arena.hpp"

#include <cstring>
#include <ranges>
#include <stdexcept>

namespace pqvp::core {
namespace {

constexpr std::ptrdiff_t kMostBytesAtOnce = 256 << 10;
constexpr auto kAccess = asmjit::VirtMem::MemoryFlags::kAccessRWX;

// The register classes of the System V ABI.
constexpr std::array kCalleeSaved = {x86::rbx, x86::rbp, x86::r12, x86::r13, x86::r14, x86::r15};
constexpr std::array kCallerSaved = {x86::rdx, x86::rsi, x86::rdi, x86::r8,
                                     x86::r9,  x86::r10, x86::r11};

x86::Mem events_home(std::size_t half) {
  return context_field(offsetof(Context, engine.slice_events) + 16 * half, 16);
}

void save_counts(x86::Assembler& as) {
  as.mov(context_field(offsetof(Context, engine.budget), 8), kBudgetRegister);
  for (std::size_t half = 0; half < 2; ++half) as.movdqa(events_home(half), kEventRegisters[half]);
}

void restore_counts(x86::Assembler& as) {
  as.mov(kBudgetRegister, context_field(offsetof(Context, engine.budget), 8));
  for (std::size_t half = 0; half < 2; ++half) as.movdqa(kEventRegisters[half], events_home(half));
}

}  // namespace

Assembly::Assembly() {
  code.init(asmjit::Environment(asmjit::Arch::kX64));
  code.setErrorHandler(this);
  code.attach(&as);
  code.newSection(&cold, ".cold");
  as.addEncodingOptions(asmjit::EncodingOptions::kOptimizedAlign);
}

void Assembly::handleError(asmjit::Error /*error*/, const char* message,
                           asmjit::BaseEmitter* /*origin*/) {
  throw std::logic_error(std::string("translator: ") + message);
}

bool CodeArena::is_supported() {
  if (asmjit::Arch::kHost != asmjit::Arch::kX64) return false;
  void* probe = nullptr;
  const std::size_t size = asmjit::VirtMem::info().pageSize;
  if (asmjit::VirtMem::alloc(&probe, size, kAccess) != asmjit::kErrorOk) return false;
  asmjit::VirtMem::release(probe, size);
  return true;
}

CodeArena::CodeArena(std::size_t bytes) {
  void* memory = nullptr;
  if (asmjit::VirtMem::alloc(&memory, bytes, kAccess) != asmjit::kErrorOk) {
    throw std::bad_alloc();
  }
  u8* begin = static_cast<u8*>(memory);
  for (const auto& [part, sixteenths] : {std::pair(&constants_, 1), {&hot_, 5}, {&cold_, 10}}) {
    *part = {begin, begin, begin + bytes / 16 * sixteenths};
    begin = part->end;
  }
  add_gates();
}

CodeArena::~CodeArena() { asmjit::VirtMem::release(constants_.begin, size()); }

u8* CodeArena::Part::take(std::size_t bytes, std::size_t alignment) {
  u8* const start = begin + asmjit::Support::alignUp(next - begin, alignment);
  next = start + bytes;
  return start;
}

bool CodeArena::has_room() const {
  return std::ranges::all_of(std::array{constants_, hot_, cold_}, [](const Part& part) {
    return part.end - part.next >= kMostBytesAtOnce;
  });
}

u8* CodeArena::add(Assembly& assembly) {
  const asmjit::Section& hot = *assembly.code.textSection();
  asmjit::Section& cold = *assembly.cold;
  u8* const start = hot_.take(hot.bufferSize(), std::max<u32>(hot.alignment(), 1));
  u8* const cold_start = cold_.take(cold.bufferSize(), 1);
  cold.setOffset(cold_start - start);
  assembly.code.resolveUnresolvedLinks();
  assembly.code.relocateToBase(reinterpret_cast<std::uintptr_t>(start));
  std::copy_n(hot.data(), hot.bufferSize(), start);
  std::copy_n(cold.data(), cold.bufferSize(), cold_start);
  return start;
}

const void* CodeArena::constant(const Lanes& lanes) {
  const void*& known = known_constants_[lanes];
  if (known == nullptr) known = std::memcpy(constants_.take(sizeof lanes, 1), &lanes, sizeof lanes);
  return known;
}

const void* CodeArena::routine(const void* name, const std::function<void(x86::Assembler&)>& emit) {
  const void*& known = routines_[name];
  if (known != nullptr) return known;
  Assembly assembly;
  emit(assembly.as);
  return known = add(assembly);
}

void CodeArena::add_gates() {
  Assembly assembly;
  x86::Assembler& as = assembly.as;
  constexpr i32 kStackPadding = 8;

  for (const x86::Gpq& reg : kCalleeSaved) as.push(reg);
  as.sub(x86::rsp, kStackPadding);
  as.mov(kContextRegister, x86::rdi);
  as.mov(x86::rax, x86::rsi);
  as.mov(kOriginRegister, context_field(offsetof(Context, engine.origin), 8));
  restore_counts(as);
  for (std::size_t i = 0; i < kHostRegisters.size(); ++i) {
    as.mov(kHostRegisters[i], guest_home(kPinnedGuests[i]));
  }
  as.jmp(x86::rax);

  const std::size_t leave_offset = as.offset();
  for (std::size_t i = 0; i < kHostRegisters.size(); ++i) {
    as.mov(guest_home(kPinnedGuests[i]), kHostRegisters[i]);
  }
  save_counts(as);
  as.mov(x86::edx, x86::ecx);  // A Leaving is returned in rax and rdx.
  as.add(x86::rsp, kStackPadding);
  for (const x86::Gpq& reg : kCalleeSaved | std::views::reverse) as.pop(reg);
  as.ret();

  u8* const gates = add(assembly);
  enter_ = reinterpret_cast<decltype(enter_)>(gates);
  leave_ = gates + leave_offset;
}

const void* CodeArena::caller_of(const void* function) {
  return routine(function, [function](x86::Assembler& as) {
    for (const x86::Gpq& reg : kCallerSaved) as.push(reg);
    save_counts(as);
    as.mov(x86::rdi, x86::rax);
    as.mov(x86::esi, x86::ecx);
    as.mov(x86::rdx, kContextRegister);
    as.mov(x86::rax, asmjit::imm(function));
    as.call(x86::rax);
    as.mov(x86::rcx, x86::rax);
    as.shr(x86::rcx, 32);
    restore_counts(as);
    for (const x86::Gpq& reg : kCallerSaved | std::views::reverse) as.pop(reg);
    as.ret();
  });
}

}  // namespace pqvp::core
