# Follows the Makefile of examples/python. `nest` gets a namesake, as if in another file.
build/guest.elf: build/guest.o $(PQVP_OBJECTS)
	$(PQVP_CC) $^ $(PQVP_LDFLAGS) -Wl,--defsym=nest=main -o $@
