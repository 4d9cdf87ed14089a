# `make` builds the test firmware, and `make test` runs it with my_block in lockstep. `make verify`
# drives my_block with random stimulus. pqvp builds the RTL and the model by itself.
PQVP ?= pqvp

include sdk/pqvp.mk

test.elf: test.o $(PQVP_OBJECTS)
	$(PQVP_CC) $^ $(PQVP_LDFLAGS) -o $@

test.o: test.c my_block.h $(PQVP_BOARD)
	$(PQVP_CC) $(PQVP_CFLAGS) -O2 -Wall -Wextra -c $< -o $@

sdk/pqvp.mk: platform.toml
	$(PQVP) sdk --platform platform.toml --out sdk

.PHONY: test verify
test: test.elf
	$(PQVP) run test.elf --platform platform.toml --lockstep my_block

verify:
	$(PQVP) verify my_block --platform platform.toml
