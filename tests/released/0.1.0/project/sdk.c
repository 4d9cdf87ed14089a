// Firmware that relies on every name of the SDK of release 0.1.0, with its type or value.

#include <pqvp/board.h>
#include <pqvp/cache.h>
#include <pqvp/clint.h>
#include <pqvp/csr.h>
#include <pqvp/csram.h>
#include <pqvp/encodings/cache.h>
#include <pqvp/encodings/core.h>
#include <pqvp/encodings/csram.h>
#include <pqvp/encodings/mckeycutter.h>
#include <pqvp/encodings/tyrca.h>
#include <pqvp/finisher.h>
#include <pqvp/hints.h>
#include <pqvp/mckeycutter.h>
#include <pqvp/memory.h>
#include <pqvp/plic.h>
#include <pqvp/trap.h>
#include <pqvp/tyrca.h>
#include <pqvp/uart.h>
#include <pqvp/vector.h>

#if !defined PQVP_CSRAM_DATA || !defined PQVP_CSRAM_UNINITIALIZED || !defined PQVP_CSR_CLEAR || \
    !defined PQVP_CSR_READ || !defined PQVP_CSR_SET || !defined PQVP_CSR_WRITE ||               \
    !defined PQVP_PUBLIC || !defined PQVP_REGION_BEGIN || !defined PQVP_REGION_END ||           \
    !defined PQVP_SECRET || !defined PQVP_UNINITIALIZED || !defined PQVP_VECTOR_ASM
#error A macro is gone.
#endif

#define VALUE(name, value) _Static_assert((name) == (value), #name)

VALUE(CACHE_BA_ADD, 0x1);
VALUE(CACHE_BA_CONFIG, 0x0);
VALUE(CACHE_BA_GFMUL, 0x3);
VALUE(CACHE_BA_MUL, 0x2);
VALUE(CACHE_CAND, 0x2);
VALUE(CACHE_CCMP, 0x1);
VALUE(CACHE_CCPY, 0x0);
VALUE(CACHE_CINFO, 0x7);
VALUE(CACHE_CNOT, 0x5);
VALUE(CACHE_COR, 0x3);
VALUE(CACHE_CSET, 0x6);
VALUE(CACHE_CXOR, 0x4);
VALUE(CACHE_FROM_PLANES, 0x5);
VALUE(CACHE_INFO_CACHE_BYTES, 0x2);
VALUE(CACHE_INFO_LINE_BYTES, 0x0);
VALUE(CACHE_INFO_ROW_LINES, 0x1);
VALUE(CACHE_MAX_BITS, 0x20);
VALUE(CACHE_MAX_LINES, 0x80);
VALUE(CACHE_OPCODE_ARRAYS, 0x47);
VALUE(CACHE_OPCODE_LINES, 0x43);
VALUE(CACHE_TO_PLANES, 0x4);
VALUE(CORE_ISA_ZBA, 0x01);
VALUE(CORE_ISA_ZBB, 0x02);
VALUE(CORE_ISA_ZBC, 0x04);
VALUE(CORE_ISA_ZBKB, 0x10);
VALUE(CORE_ISA_ZBS, 0x08);
VALUE(CORE_MAILBOX_ARGUMENT, 0x0);
VALUE(CORE_MAILBOX_BASE, 0x00102000);
VALUE(CORE_MAILBOX_OPERATION, 0x4);
VALUE(CORE_MAILBOX_RESULT, 0x8);
VALUE(CSRAM_ABSOLUTE, 0x30);
VALUE(CSRAM_ADD, 0x38);
VALUE(CSRAM_ADD_SATURATED, 0x48);
VALUE(CSRAM_AND, 0xe8);
VALUE(CSRAM_BROADCAST, 0x10);
VALUE(CSRAM_COMPARE, 0x3a);
VALUE(CSRAM_COPY, 0xc0);
VALUE(CSRAM_COPY_IF_EQ, 0x18);
VALUE(CSRAM_COPY_IF_GE, 0x19);
VALUE(CSRAM_COPY_IF_GT, 0x1a);
VALUE(CSRAM_COPY_IF_LE, 0x1b);
VALUE(CSRAM_COPY_IF_LT, 0x1c);
VALUE(CSRAM_COPY_IF_NE, 0x1d);
VALUE(CSRAM_DESTINATION_SHIFT, 0x02);
VALUE(CSRAM_ERROR_ADDRESS, 0x1);
VALUE(CSRAM_ERROR_DESTINATION, 0x4);
VALUE(CSRAM_ERROR_FIRST_SOURCE, 0x5);
VALUE(CSRAM_ERROR_NONE, 0x0);
VALUE(CSRAM_ERROR_NOT_A_WORD, 0x2);
VALUE(CSRAM_ERROR_OPCODE, 0x3);
VALUE(CSRAM_ERROR_SECOND_SOURCE, 0x6);
VALUE(CSRAM_FLAG_EQUAL, 0x4);
VALUE(CSRAM_FLAG_GREATER, 0x1);
VALUE(CSRAM_FLAG_LESS, 0x2);
VALUE(CSRAM_INSTRUCTION_BASE, 0x44000000);
VALUE(CSRAM_INSTRUCTION_BYTES, 0x04000000);
VALUE(CSRAM_LANES16, 0x40);
VALUE(CSRAM_LANES32, 0x80);
VALUE(CSRAM_LANES8, 0x00);
VALUE(CSRAM_LINE_BYTES, 0x10);
VALUE(CSRAM_MAX_LINES, 0x10000);
VALUE(CSRAM_MEMORY_BASE, 0x40000000);
VALUE(CSRAM_MULTIPLY, 0x3b);
VALUE(CSRAM_MULTIPLY_ADD, 0x3c);
VALUE(CSRAM_NAND, 0xeb);
VALUE(CSRAM_NOR, 0xec);
VALUE(CSRAM_NOT, 0xe2);
VALUE(CSRAM_OPCODE_SHIFT, 0x12);
VALUE(CSRAM_OR, 0xe9);
VALUE(CSRAM_OR_REDUCE, 0xe3);
VALUE(CSRAM_SHIFT_LEFT, 0x20);
VALUE(CSRAM_SHIFT_RIGHT, 0x21);
VALUE(CSRAM_SUBTRACT, 0x39);
VALUE(CSRAM_SUBTRACT_SATURATED, 0x49);
VALUE(CSRAM_SWAP32, 0x81);
VALUE(CSRAM_SWAP64, 0xc1);
VALUE(CSRAM_XNOR, 0xed);
VALUE(CSRAM_XOR, 0xea);
VALUE(MCKEYCUTTER_BASE, 0x48000000);
VALUE(MCKEYCUTTER_BYTES, 0x1000);
VALUE(MCKEYCUTTER_CAUSE_ADDRESS, 0x5);
VALUE(MCKEYCUTTER_CAUSE_BUSY, 0x1);
VALUE(MCKEYCUTTER_CAUSE_COMMAND, 0x2);
VALUE(MCKEYCUTTER_CAUSE_COUNT, 0x4);
VALUE(MCKEYCUTTER_CAUSE_SET, 0x3);
VALUE(MCKEYCUTTER_COMMAND_BATCH, 0x2);
VALUE(MCKEYCUTTER_COMMAND_KEY, 0x1);
VALUE(MCKEYCUTTER_COMMAND_MEASURE, 0x100);
VALUE(MCKEYCUTTER_COMMAND_SECRET, 0x3);
VALUE(MCKEYCUTTER_COMMAND_SORT, 0x4);
VALUE(MCKEYCUTTER_INTERRUPT, 0xc);
VALUE(MCKEYCUTTER_MAX_KEYS, 0x400);
VALUE(MCKEYCUTTER_MAX_RUN_BITS, 0xd);
VALUE(MCKEYCUTTER_MAX_SEEDS, 0x10000);
VALUE(MCKEYCUTTER_MAX_WORDS, 0x2000);
VALUE(MCKEYCUTTER_MIN_RUN_BITS, 0x2);
VALUE(MCKEYCUTTER_RECORD_PERMUTATION, 0x120);
VALUE(MCKEYCUTTER_RECORD_POLYNOMIAL, 0x20);
VALUE(MCKEYCUTTER_REG_ATTEMPTS, 0x02c);
VALUE(MCKEYCUTTER_REG_COMMAND, 0x000);
VALUE(MCKEYCUTTER_REG_COUNT, 0x01c);
VALUE(MCKEYCUTTER_REG_DESTINATION, 0x014);
VALUE(MCKEYCUTTER_REG_ENABLE, 0x008);
VALUE(MCKEYCUTTER_REG_KEYS, 0x028);
VALUE(MCKEYCUTTER_REG_PUBLIC_KEY, 0x018);
VALUE(MCKEYCUTTER_REG_RUN_BITS, 0x024);
VALUE(MCKEYCUTTER_REG_SEEDS, 0x020);
VALUE(MCKEYCUTTER_REG_SET, 0x00c);
VALUE(MCKEYCUTTER_REG_SOURCE, 0x010);
VALUE(MCKEYCUTTER_REG_STATUS, 0x004);
VALUE(MCKEYCUTTER_SEED_BYTES, 0x20);
VALUE(MCKEYCUTTER_SET_348864, 0x0);
VALUE(MCKEYCUTTER_SET_460896, 0x1);
VALUE(MCKEYCUTTER_SET_6688128, 0x2);
VALUE(MCKEYCUTTER_SET_6960119, 0x3);
VALUE(MCKEYCUTTER_SET_8192128, 0x4);
VALUE(MCKEYCUTTER_STATUS_BUSY, 0x1);
VALUE(MCKEYCUTTER_STATUS_CAUSE_SHIFT, 0x4);
VALUE(MCKEYCUTTER_STATUS_DONE, 0x2);
VALUE(MCKEYCUTTER_STATUS_ERROR, 0x4);
VALUE(TYRCA_GF_CLMUL0, 0x00);
VALUE(TYRCA_GF_CLMUL1, 0x01);
VALUE(TYRCA_GF_CLMUL2, 0x02);
VALUE(TYRCA_GF_CLMUL3, 0x03);
VALUE(TYRCA_GF_REDUCE_HIGH, 0x04);
VALUE(TYRCA_GF_REDUCE_LOW, 0x06);
VALUE(TYRCA_GF_REDUCE_MIDDLE, 0x05);
VALUE(TYRCA_KECCAK_PERMUTE, 0x01);
VALUE(TYRCA_KECCAK_READ, 0x02);
VALUE(TYRCA_KECCAK_WRITE, 0x00);
VALUE(TYRCA_OPCODE, 0x0b);
VALUE(TYRCA_RING_FINISH, 0x03);
VALUE(TYRCA_RING_HIGH, 0x01);
VALUE(TYRCA_RING_LOW, 0x00);
VALUE(TYRCA_RING_MIDDLE, 0x02);
VALUE(TYRCA_UNIT_GF, 0x1);
VALUE(TYRCA_UNIT_KECCAK, 0x2);
VALUE(TYRCA_UNIT_RING, 0x0);
VALUE(MCKEYCUTTER_OK, 0);
VALUE(PQVP_FINISHER_BASE, 0x00100000);
VALUE(PQVP_CLINT_BASE, 0x02000000);
VALUE(PQVP_PLIC_BASE, 0x0c000000);
VALUE(PQVP_UART_BASE, 0x10000000);
VALUE(PQVP_CLINT_TICKS_PER_SECOND, 10000000);
VALUE(PQVP_UART_SOURCE, 10);
VALUE(PQVP_MSTATUS_MIE, 8);
VALUE(PQVP_MSTATUS_VS_INITIAL, 0x200);
VALUE(PQVP_SOFTWARE_INTERRUPT, 3);
VALUE(PQVP_TIMER_INTERRUPT, 7);
VALUE(PQVP_EXTERNAL_INTERRUPT, 11);

// The pointer makes the compiler check the type, and the linker find the function.
#define FUNCTION(result, name, ...) result (*const name##_as_released)(__VA_ARGS__) = name

FUNCTION(volatile uint8_t*, pqvp_register8, uintptr_t);
FUNCTION(volatile uint32_t*, pqvp_register32, uintptr_t);
FUNCTION(size_t, cache_info, uint32_t);
FUNCTION(size_t, cache_line_bytes, void);
FUNCTION(size_t, cache_row_lines, void);
FUNCTION(size_t, cache_total_bytes, void);
FUNCTION(void, cache_copy, void*, const void*, size_t);
FUNCTION(bool, cache_differ, const void*, const void*, size_t);
FUNCTION(void, cache_and, void*, const void*, const void*, size_t);
FUNCTION(void, cache_or, void*, const void*, const void*, size_t);
FUNCTION(void, cache_xor, void*, const void*, const void*, size_t);
FUNCTION(void, cache_not, void*, const void*, size_t);
FUNCTION(void, cache_set, void*, uint32_t, size_t);
FUNCTION(void, cache_array_configure, uint32_t, uint32_t);
FUNCTION(void, cache_array_add, void*, const void*, const void*, size_t);
FUNCTION(void, cache_array_multiply, void*, const void*, const void*, size_t);
FUNCTION(void, cache_array_gf_multiply, void*, const void*, const void*, size_t);
FUNCTION(void, cache_to_planes, void*, const void*, size_t);
FUNCTION(void, cache_from_planes, void*, const void*, size_t);
FUNCTION(uint64_t, pqvp_clint_time, void);
FUNCTION(void, pqvp_clint_set_alarm, uint64_t);
FUNCTION(void, pqvp_clint_set_software_interrupt, bool);
FUNCTION(uint32_t, csram_line_of, volatile const void*);
FUNCTION(void*, csram_address_of, uint32_t);
FUNCTION(void, csram_issue, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_broadcast8, uint32_t, uint32_t);
FUNCTION(void, csram_broadcast16, uint32_t, uint32_t);
FUNCTION(void, csram_broadcast32, uint32_t, uint32_t);
FUNCTION(void, csram_shift_left8, uint32_t, uint32_t, uint16_t);
FUNCTION(void, csram_shift_left16, uint32_t, uint32_t, uint16_t);
FUNCTION(void, csram_shift_left32, uint32_t, uint32_t, uint16_t);
FUNCTION(void, csram_shift_right8, uint32_t, uint32_t, uint16_t);
FUNCTION(void, csram_shift_right16, uint32_t, uint32_t, uint16_t);
FUNCTION(void, csram_shift_right32, uint32_t, uint32_t, uint16_t);
FUNCTION(void, csram_absolute8, uint32_t, uint32_t);
FUNCTION(void, csram_absolute16, uint32_t, uint32_t);
FUNCTION(void, csram_absolute32, uint32_t, uint32_t);
FUNCTION(void, csram_add8, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_add16, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_add32, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_subtract8, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_subtract16, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_subtract32, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_add_saturated8, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_add_saturated16, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_add_saturated32, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_subtract_saturated8, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_subtract_saturated16, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_subtract_saturated32, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_multiply8, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_multiply16, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_multiply32, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_multiply_add8, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_multiply_add16, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_multiply_add32, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_compare8, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_compare16, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_compare32, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_eq8, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_eq16, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_eq32, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_ge8, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_ge16, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_ge32, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_gt8, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_gt16, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_gt32, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_le8, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_le16, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_le32, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_lt8, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_lt16, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_lt32, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_ne8, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_ne16, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy_if_ne32, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_copy, uint32_t, uint32_t);
FUNCTION(void, csram_not, uint32_t, uint32_t);
FUNCTION(void, csram_or_reduce, uint32_t, uint32_t);
FUNCTION(void, csram_swap32, uint32_t, uint32_t);
FUNCTION(void, csram_swap64, uint32_t, uint32_t);
FUNCTION(void, csram_and, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_or, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_xor, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_nand, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_nor, uint32_t, uint32_t, uint32_t);
FUNCTION(void, csram_xnor, uint32_t, uint32_t, uint32_t);
FUNCTION(void, pqvp_finish, uint8_t);
FUNCTION(const char*, mckeycutter_cause_text, uint32_t);
FUNCTION(struct mckeycutter_job, mckeycutter_key_job, uint32_t, void*, void*, const void*);
FUNCTION(struct mckeycutter_job, mckeycutter_batch_job, uint32_t, void*, void*, uint32_t,
         const void*, uint32_t);
FUNCTION(struct mckeycutter_job, mckeycutter_secret_job, uint32_t, void*, const void*);
FUNCTION(struct mckeycutter_job, mckeycutter_sort_job, uint32_t*, const uint32_t*, uint32_t,
         uint32_t);
FUNCTION(uint32_t, mckeycutter_start, const struct mckeycutter_job*);
FUNCTION(bool, mckeycutter_busy, void);
FUNCTION(struct mckeycutter_result, mckeycutter_poll, void);
FUNCTION(struct mckeycutter_result, mckeycutter_sleep, void);
FUNCTION(struct mckeycutter_result, mckeycutter_run, const struct mckeycutter_job*);
FUNCTION(uint32_t, mckeycutter_start_with_handler, const struct mckeycutter_job*,
         mckeycutter_handler, void*);
FUNCTION(void, mckeycutter_install_trap_handler, void);
FUNCTION(void, mckeycutter_serve_interrupt, void);
FUNCTION(void, pqvp_plic_enable, uint32_t, uint32_t);
FUNCTION(void, pqvp_plic_disable, uint32_t);
FUNCTION(void, pqvp_plic_set_threshold, uint32_t);
FUNCTION(uint32_t, pqvp_plic_claim, void);
FUNCTION(void, pqvp_plic_complete, uint32_t);
FUNCTION(void, pqvp_set_trap_handler, pqvp_trap_handler);
FUNCTION(void, pqvp_enable_interrupt, enum pqvp_interrupt);
FUNCTION(void, pqvp_disable_interrupt, enum pqvp_interrupt);
FUNCTION(void, pqvp_sleep_until, volatile const bool*);
FUNCTION(uint32_t, tyrca_ring_low, uint32_t, uint32_t);
FUNCTION(uint32_t, tyrca_ring_high, uint32_t, uint32_t);
FUNCTION(uint32_t, tyrca_ring_middle, uint32_t, uint32_t);
FUNCTION(uint32_t, tyrca_ring_finish, void);
FUNCTION(uint32_t, tyrca_gf_clmul0, uint32_t, uint32_t);
FUNCTION(uint32_t, tyrca_gf_clmul1, uint32_t, uint32_t);
FUNCTION(uint32_t, tyrca_gf_clmul2, uint32_t, uint32_t);
FUNCTION(uint32_t, tyrca_gf_clmul3, uint32_t, uint32_t);
FUNCTION(uint32_t, tyrca_gf_reduce_high, uint32_t, uint32_t);
FUNCTION(uint32_t, tyrca_gf_reduce_middle, uint32_t, uint32_t);
FUNCTION(uint32_t, tyrca_gf_reduce_low, uint32_t, uint32_t);
FUNCTION(void, tyrca_keccak_write, uint32_t, uint32_t);
FUNCTION(void, tyrca_keccak_permute, void);
FUNCTION(uint32_t, tyrca_keccak_read, uint32_t);
FUNCTION(void, pqvp_uart_write, uint8_t);
FUNCTION(uint8_t, pqvp_uart_read, void);
FUNCTION(bool, pqvp_uart_can_read, void);
FUNCTION(void, pqvp_uart_set_interrupts, bool, bool);
FUNCTION(void, pqvp_vector_enable, void);

int main(void) {
  const struct mckeycutter_job job = {.command = 1,
                                      .set = 1,
                                      .source = 0,
                                      .destination = 0,
                                      .public_key = 0,
                                      .count = 1,
                                      .seeds = 1,
                                      .run_bits = 1};
  const struct mckeycutter_result result = {.cause = 1, .keys = 1, .attempts = 1};
  const struct pqvp_trap trap = {.is_interrupt = true, .code = 1, .value = 1, .pc = 1};
  __asm__ volatile("fence.i");
  return PQVP_CSR_READ(mhartid) + job.count + result.keys + trap.code;
}
