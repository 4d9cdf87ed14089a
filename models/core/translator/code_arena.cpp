#include "models/core/translator/code_arena.hpp"

#include <ranges>
#include <stdexcept>

namespace pqvp::core {
namespace {

constexpr std::size_t kArenaBytes = 256 << 20;  // The host pays only for the part that is used.
constexpr std::size_t kCodeAlignment = 32;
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

CodeArena::CodeArena() {
  void* memory = nullptr;
  if (asmjit::VirtMem::alloc(&memory, kArenaBytes, kAccess) != asmjit::kErrorOk) {
    throw std::bad_alloc();
  }
  memory_ = static_cast<u8*>(memory);
  add_gates();
  gates_size_ = used_;
}

CodeArena::~CodeArena() { asmjit::VirtMem::release(memory_, kArenaBytes); }

u8* CodeArena::add(Assembly& assembly) {
  assembly.code.flatten();
  assembly.code.resolveUnresolvedLinks();
  if (assembly.code.codeSize() > kArenaBytes - used_) return nullptr;
  u8* const start = memory_ + used_;
  assembly.code.relocateToBase(reinterpret_cast<std::uintptr_t>(start));
  const std::size_t size = assembly.code.codeSize();
  assembly.code.copyFlattenedData(start, size);
  used_ += (size + kCodeAlignment - 1) / kCodeAlignment * kCodeAlignment;
  return start;
}

void CodeArena::clear() {
  used_ = gates_size_;
  callers_.clear();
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
  const void*& caller = callers_[function];
  if (caller != nullptr) return caller;

  Assembly assembly;
  x86::Assembler& as = assembly.as;
  for (const x86::Gpq& reg : kCallerSaved) as.push(reg);
  save_counts(as);
  as.mov(x86::rdi, x86::rax);
  as.mov(x86::esi, x86::ecx);
  as.mov(x86::rdx, kContextRegister);
  as.mov(x86::rax, asmjit::imm(function));
  as.call(x86::rax);
  as.mov(x86::rcx, x86::rax);
  as.shr(x86::rcx, 32);
  as.mov(x86::eax, x86::eax);
  restore_counts(as);
  for (const x86::Gpq& reg : kCallerSaved | std::views::reverse) as.pop(reg);
  as.ret();
  caller = add(assembly);
  return caller;
}

}  // namespace pqvp::core
