/* The stack lies below everything else, so that an overflow leaves RAM and faults instead of
   overwriting data. Only the entry stub is lower, because QEMU always starts at the base of RAM. */

OUTPUT_ARCH(riscv)
ENTRY(_start)

PROVIDE(pqvp_stack_size = 4M);
PROVIDE(pqvp_ram_size = 128M);
PROVIDE(pqvp_csram_size = 256K);

PHDRS
{
  csram PT_LOAD FLAGS(6);
  entry PT_LOAD FLAGS(5);
  text PT_LOAD FLAGS(5);
  data PT_LOAD FLAGS(6);
  tls PT_TLS;
}

SECTIONS
{
  /* The C-SRAM. Without initialised data its segment is empty, and no loader touches the window. */
  . = 0x40000000;
  .csram : { *(.data.pqvp.csram) } :csram
  .csram_noinit (NOLOAD) : { *(.bss.pqvp.csram) } :NONE
  ASSERT(. - 0x40000000 <= pqvp_csram_size, "The data in the C-SRAM does not fit in CSRAM_SIZE")

  . = 0x80000000;
  .entry : { KEEP(*(.entry)) } :entry

  .stack (NOLOAD) : ALIGN(16) {
    . += pqvp_stack_size;
    . = ALIGN(16);
    __stack = .;
  } :NONE

  .text : ALIGN(4K) { *(.text .text.*) } :text
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) } :text

  .init_array : ALIGN(4) {
    __preinit_array_start = .;
    KEEP(*(.preinit_array))
    __preinit_array_end = .;
    __init_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
    __init_array_end = .;
  } :text
  /* Newer versions of picolibc walk the two arrays as one, and run atexit from .fini_array_onexit. */
  __bothinit_array_start = __preinit_array_start;
  __bothinit_array_end = __init_array_end;
  .fini_array : ALIGN(4) {
    __fini_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*) .fini_array))
    KEEP(*(.fini_array_onexit))
    __fini_array_end = .;
  } :text

  /* Data starts on a page of its own: emulators slow down on stores to a page that holds code. */
  .data : ALIGN(4K) {
    *(.data .data.*)
    __global_pointer$ = . + 0x800;
    *(.sdata .sdata.*)
  } :data

  /* There is one thread, so it uses the thread-local template (errno, for one) in place. */
  .tdata : ALIGN(16) { *(.tdata .tdata.*) } :data :tls
  .tbss : ALIGN(16) { *(.tbss .tbss.* .tcommon) } :data :tls
  pqvp_tls_start = SIZEOF(.tdata) > 0 ? ADDR(.tdata) : ADDR(.tbss);

  /* The linker gives .tbss no addresses of its own, so .bss begins with room for it. */
  .bss ADDR(.tbss) (NOLOAD) : {
    pqvp_bss_start = .;
    . += SIZEOF(.tbss);
    *(.sbss .sbss.* .bss .bss.* COMMON)
    . = ALIGN(4);
    pqvp_bss_end = .;
  } :data

  .noinit (NOLOAD) : { *(.noinit .noinit.*) } :data

  __heap_start = ALIGN(16);
  __heap_end = ADDR(.entry) + pqvp_ram_size;
  ASSERT(__heap_start <= __heap_end, "The stack and the program do not fit in RAM_SIZE")

  /DISCARD/ : { *(.eh_frame .eh_frame_hdr) }
}
