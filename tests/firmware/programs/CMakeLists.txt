# Part of the firmware project. The small stack is for the overflow test.
pqvp_add_firmware(sdk_probe SOURCES sdk_probe.c STACK_SIZE 64K)
pqvp_add_firmware(cache_probe SOURCES cache_probe.c)
pqvp_add_firmware(csram_probe SOURCES csram_probe.c CSRAM_SIZE 512K)
