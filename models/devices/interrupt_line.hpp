#pragma once

#include <systemc>

namespace pqvp {

// An interrupt line. Its device drives it from whichever process makes the register access.
using InterruptLine = sc_core::sc_signal<bool, sc_core::SC_UNCHECKED_WRITERS>;

}  // namespace pqvp
