#pragma once

#include <unordered_map>

#include "models/core/engine/superblock.hpp"
#include "models/core/translator/convention.hpp"

namespace pqvp::core {

// An assembler that throws when it is asked for something that x86-64 cannot encode.
class Assembly : asmjit::ErrorHandler {
 public:
  Assembly();

  asmjit::CodeHolder code;
  x86::Assembler as;

 private:
  void handleError(asmjit::Error error, const char* message, asmjit::BaseEmitter* origin) override;
};

// Executable memory, with the code that leads into and out of it. It is one piece, so that any
// jump within it has a 32-bit distance.
class CodeArena {
 public:
  static bool is_supported();

  CodeArena();
  ~CodeArena();
  CodeArena(const CodeArena&) = delete;
  CodeArena& operator=(const CodeArena&) = delete;

  // Null if there is no room.
  u8* add(Assembly& assembly);
  // Drops all that was added.
  void clear();

  struct Leaving {
    Superblock* block;
    WayOut way;
  };
  Leaving run(Context& context, const void* code) const { return enter_(&context, code); }
  // Translated code jumps here with its superblock in rax, and the way out in ecx.
  const void* leave() const { return leave_; }
  // A routine that calls `function(rax, ecx, context)`, with the budget and the events in the
  // context. It changes no guest's register, and returns the halves of the result in eax and ecx.
  // Null if there is no room.
  const void* caller_of(const void* function);

 private:
  void add_gates();

  u8* memory_ = nullptr;
  std::size_t used_ = 0;
  std::size_t gates_size_ = 0;
  Leaving (*enter_)(Context*, const void*) = nullptr;
  const void* leave_ = nullptr;
  std::unordered_map<const void*, const void*> callers_;
};

}  // namespace pqvp::core
