#pragma once

#include <functional>
#include <map>

#include "models/core/engine/superblock.hpp"
#include "models/core/translator/convention.hpp"

namespace pqvp::core {

// An assembler that throws when it is asked for something that x86-64 cannot encode. Rarely run
// code goes to a section of its own, so that it takes no room in the host's caches.
class Assembly : asmjit::ErrorHandler {
 public:
  Assembly();

  asmjit::CodeHolder code;
  x86::Assembler as;
  asmjit::Section* cold = nullptr;

 private:
  void handleError(asmjit::Error error, const char* message, asmjit::BaseEmitter* origin) override;
};

// Executable memory, with the code that leads into and out of it. It is one piece, so that any
// jump within it has a 32-bit distance.
class CodeArena {
 public:
  using Lanes = std::array<u16, 8>;

  static bool is_supported();

  explicit CodeArena(std::size_t bytes);
  ~CodeArena();
  CodeArena(const CodeArena&) = delete;
  CodeArena& operator=(const CodeArena&) = delete;

  std::size_t size() const { return cold_.end - constants_.begin; }
  // Whether there is room for one more superblock, with all that it needs.
  bool has_room() const;
  // Returns the address from which the assembly's sections and labels count.
  u8* add(Assembly& assembly);
  const void* constant(const Lanes& lanes);
  // Code that all translations share, which `emit` makes when its name is first asked for.
  const void* routine(const void* name, const std::function<void(x86::Assembler&)>& emit);

  struct Leaving {
    Superblock* block;
    WayOut way;
  };
  Leaving run(Context& context, const void* code) const { return enter_(&context, code); }
  // Translated code jumps here with its superblock in rax, and the way out in ecx.
  const void* leave() const { return leave_; }
  // A routine that calls `function(rax, ecx, context)`, with the budget and the events in the
  // context. It changes no guest's register, and returns the halves of the result in eax and ecx.
  const void* caller_of(const void* function);

 private:
  struct Part {
    u8* take(std::size_t bytes, std::size_t alignment);

    u8* begin = nullptr;
    u8* next = nullptr;
    u8* end = nullptr;
  };

  void add_gates();

  Part constants_;
  Part hot_;
  Part cold_;
  Leaving (*enter_)(Context*, const void*) = nullptr;
  const void* leave_ = nullptr;
  std::map<Lanes, const void*> known_constants_;
  std::map<const void*, const void*> routines_;
};

}  // namespace pqvp::core
