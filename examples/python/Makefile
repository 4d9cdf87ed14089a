# Builds the firmware of exchange.py and campaign.py. It needs pqvp on PATH.
PQVP_KEMS := hqc-128-tyrca

all: build/exchange.elf build/victim.elf

build/sdk/pqvp.mk:
	pqvp sdk --platform board.toml --out build/sdk
include build/sdk/pqvp.mk

build/%.o: %.c $(PQVP_BOARD)
	$(PQVP_CC) $(PQVP_CFLAGS) -O2 -Wall -Wextra -c $< -o $@

build/exchange.elf build/victim.elf: build/%.elf: build/%.o $(PQVP_KEM_OBJECTS) $(PQVP_OBJECTS)
	$(PQVP_CC) $^ $(PQVP_LDFLAGS) -o $@
