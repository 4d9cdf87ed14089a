# Follows the Makefile of examples/python.
build/guest.elf: build/guest.o $(PQVP_OBJECTS)
	$(PQVP_CC) $^ $(PQVP_LDFLAGS) -o $@
