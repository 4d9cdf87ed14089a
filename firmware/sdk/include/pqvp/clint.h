#pragma once

#include <stdbool.h>
#include <stdint.h>

// In ticks since reset; see PQVP_CLINT_TICKS_PER_SECOND.
uint64_t pqvp_clint_time(void);

// The timer interrupt is pending from `time` on. UINT64_MAX withdraws it.
void pqvp_clint_set_alarm(uint64_t time);

void pqvp_clint_set_software_interrupt(bool pending);
