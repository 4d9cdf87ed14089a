#include "models/csram/activity.hpp"

#include <fmt/format.h>

#include "models/csram/instructions.hpp"

namespace pqvp::csram {

void Activity::record(Access access, u32 address, u32 wait_cycles) {
  if (address < CSRAM_INSTRUCTION_BASE) {
    ++(access == Access::Read ? loads_ : stores_);
    access_wait_cycles_ += wait_cycles;
    return;
  }
  ++instructions_;
  if (operation_of(Instruction(address, 0).opcode).reads == 3) ++multiply_accumulates_;
  instruction_wait_cycles_ += wait_cycles;
}

void Activity::record_error(u32 error, u32 address, u32 word) {
  ++errors_;
  last_error_ = {error, address, word};
}

void Activity::list_counters(CounterList& list, const DirectWindow& direct) const {
  list.add("loads", loads_ + direct.loads);
  list.add("stores", stores_ + direct.stores);
  list.add("instructions", instructions_);
  list.add("multiply_accumulates", multiply_accumulates_);
  list.add("errors", errors_);
  list.add("instruction_wait_cycles", instruction_wait_cycles_);
  list.add("access_wait_cycles", access_wait_cycles_);
}

std::string Activity::error_message() const {
  const Instruction in(last_error_.address, last_error_.word);
  const auto past_the_end = [this](std::string_view what, u32 line) {
    return fmt::format("{} is line {}, and with csram.size = {} KiB the last is {}", what, line,
                       lines_ * CSRAM_LINE_BYTES / 1024, lines_ - 1);
  };
  switch (last_error_.code) {
    case CSRAM_ERROR_ADDRESS:
      return past_the_end("the address",
                          (last_error_.address - CSRAM_MEMORY_BASE) / CSRAM_LINE_BYTES);
    case CSRAM_ERROR_NOT_A_WORD: return "the instruction window takes only aligned 32-bit stores";
    case CSRAM_ERROR_OPCODE: return fmt::format("unknown opcode {:#04x}", in.opcode);
    case CSRAM_ERROR_DESTINATION: return past_the_end("the destination", in.d);
    case CSRAM_ERROR_FIRST_SOURCE: return past_the_end("the first source", in.a);
    case CSRAM_ERROR_SECOND_SOURCE: return past_the_end("the second source", in.b);
    default: return "";
  }
}

}  // namespace pqvp::csram
