#pragma once

#include <systemc>

#include "models/common/types.hpp"

namespace pqvp {

// Converts between cycles and the kernel's time. Cycle 0 starts at time 0.
struct Clock {
  sc_core::sc_time time_of(u64 cycles) const {
    return sc_core::sc_time::from_value(cycles * period.value());
  }
  // Rounded up, since a part of a cycle takes all of it.
  u64 cycles_in(const sc_core::sc_time& time) const {
    return time.value() / period.value() + (time.value() % period.value() != 0 ? 1 : 0);
  }
  // Zero if that cycle has begun.
  sc_core::sc_time delay_until(u64 cycle) const {
    return std::max(time_of(cycle), sc_core::sc_time_stamp()) - sc_core::sc_time_stamp();
  }

  sc_core::sc_time period;
};

}  // namespace pqvp
