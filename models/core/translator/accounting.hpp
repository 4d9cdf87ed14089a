#pragma once

#include "models/core/translator/emitter.hpp"

// How translated code counts. A superblock pays its expected cycles and events on entry, and each
// exit corrects them.
namespace pqvp::core {

// It leaves the sign flag set if the budget has run out.
void emit_payment(const Superblock& block, Emitter& out);
// Takes back the events of that payment, for an exit that settle() will count.
void emit_withdrawal(const Superblock& block, Emitter& out);

// Whether an exit has anything to correct or to record.
bool needs_settlement(const Exit& exit, const Context& context);
// The form of settle() in translated code. If `next` is given, it ends as emit_payment() does. It
// changes rax and rcx, but keeps eax for an indirect exit.
void emit_settlement(Exit& exit, const Superblock* next, Emitter& out);

}  // namespace pqvp::core
