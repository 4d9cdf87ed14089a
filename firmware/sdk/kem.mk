# Compiles the libraries that PQVP_KEMS names into PQVP_KEM_OBJECTS. pqvp.mk includes this file.

PQVP_KEM_CC ?= $(PQVP_CC)
PQVP_KEM_CFLAGS ?= $(PQVP_CFLAGS) -O2

# Whatever -march is, Clang must keep plain C out of the vector unit, which some kernels own.
pqvp_scalar = $(if $(findstring clang,$(PQVP_KEM_CC)),-mno-implicit-float -DKEM_NO_IMPLICIT_FLOAT)

pqvp_ram_bytes := $(shell sed -n 's/^.define PQVP_RAM_SIZE //p' $(PQVP_BOARD))
PQVP_KEM_SMALL ?= $(shell echo $$(($(pqvp_ram_bytes) <= $(pqvp_small_ram_bytes))))

$(foreach name,$(PQVP_KEMS),$(if $(pqvp_files_$(name)),,\
  $(error There is no library $(name). `pqvp list` names them all)))

pqvp_is_small = $(and $(filter 1,$(PQVP_KEM_SMALL)),$(pqvp_files_$1-small))
pqvp_kems := $(foreach name,$(PQVP_KEMS),$(name)$(if $(call pqvp_is_small,$(name)),-small))
pqvp_objects_of = $(pqvp_files_$1:%=$(PQVP_DIR)$1/%.o)

# The last -march of the flags, with a library's extensions after its single letters.
pqvp_isa = $(subst _, ,$(lastword -march=rv32im \
  $(filter -march=%,$(PQVP_KEM_CC) $(PQVP_KEM_CFLAGS))))
pqvp_isa_with = $(filter-out s% x% z%,$(pqvp_isa)) $1 \
  $(filter-out $(1:=%),$(filter s% x% z%,$(pqvp_isa)))
pqvp_march_with = $(if $1,$(subst $() ,_,$(strip $(call pqvp_isa_with,$1))))

PQVP_KEM_OBJECTS := $(foreach name,$(pqvp_kems),$(call pqvp_objects_of,$(name)))

define pqvp_kem_rule
$(call pqvp_objects_of,$1): $(PQVP_DIR)$1/%.o: $(PQVP_BOARD)
	@mkdir -p $$(@D)
	$$(PQVP_KEM_CC) $$(PQVP_KEM_CFLAGS) $(pqvp_definitions_$1) -I$$(pqvp_sources)/../.. \
	  $$(call pqvp_march_with,$(pqvp_extensions_$1)) \
	  $$(if $$(filter %.c,$$*),$$(pqvp_scalar)) \
	  -I$$(pqvp_sources)/include -I$$(pqvp_headers) -include $(PQVP_BOARD) \
	  -include firmware/crypto/library/prelude.h -c $$(pqvp_sources)/../crypto/$$* -o $$@
endef
$(foreach name,$(sort $(pqvp_kems)),$(eval $(call pqvp_kem_rule,$(name))))
