# Part of the firmware project. The small stack is for the overflow test.
pqvp_add_firmware(sdk_probe SOURCES sdk_probe.c STACK_SIZE 64K)
pqvp_add_firmware(cache_probe SOURCES cache_probe.c)
# context_test.cpp compiles this one itself, in several ways. Here it is for the lint.
pqvp_add_firmware(context_probe SOURCES context_probe.c)
pqvp_add_firmware(csram_probe SOURCES csram_probe.c CSRAM_SIZE 512K)
pqvp_add_firmware(mckeycutter_probe SOURCES mckeycutter_probe.c)
pqvp_add_firmware(leak_flows SOURCES leak_flows.c)
pqvp_add_firmware(leak_probe SOURCES leak_probe.c)
pqvp_add_firmware(wiping_probe SOURCES wiping_probe.c)

# No known seed makes an f set's elimination fail, so its retries are tested on a plain set.
pqvp_declare_backend(retries SCHEMES mceliece348864 BASE software BLOCKS mckeycutter SOURCES
  mckeycutter/mceliece/f/search.c mckeycutter/mceliece/jobs.c
  mckeycutter/mceliece/keypair.c scheme_keypair
  mckeycutter/mceliece/sort_runs.c sort_runs)
add_program(mckeycutter_retries mceliece348864-retries tuned_kem_app)

# The tests build these two to see the errors. Each lists the wrong hooks for its file.
pqvp_declare_backend(unlisted SCHEMES hqc-128 BASE reference PAPER SOURCES tyrca_paper/keccak.c)
pqvp_declare_backend(undefined SCHEMES hqc-128 BASE reference PAPER SOURCES
  tyrca_paper/keccak.c keccak_permute gf256_multiply)
foreach(fault IN ITEMS unlisted undefined)
  add_program(${fault}_hook hqc-128-${fault} kem_app)
  set_target_properties(${fault}_hook PROPERTIES EXCLUDE_FROM_ALL ON)
endforeach()

foreach(scheme IN LISTS PQVP_MCELIECE_PLAIN_SCHEMES)
  add_library(${scheme}-kernels-main OBJECT mceliece_kernels.c)
  target_link_libraries(${scheme}-kernels-main PRIVATE ${scheme})
  foreach(image IN ITEMS ${scheme}-reference ${scheme}-vector-paper)
    add_program(${image}-kernels ${image} ${scheme}-kernels-main)
  endforeach()
endforeach()

foreach(scheme IN LISTS PQVP_HQC_R4_SCHEMES)
  add_library(${scheme}-kernels-main OBJECT hqc_kernels.c)
  target_link_libraries(${scheme}-kernels-main PRIVATE ${scheme})
  foreach(backend IN ITEMS software tyrca vector zbc bitmanip)
    add_program(${scheme}-${backend}-kernels ${scheme}-${backend} ${scheme}-kernels-main)
  endforeach()
endforeach()

add_library(alignment_probe OBJECT alignment_probe.c)
target_compile_definitions(alignment_probe PRIVATE KEM_NIST_API)
target_link_libraries(alignment_probe PRIVATE pqvp_crypto_headers)
foreach(library IN ITEMS hqc-128-software-small hqc-1-tyrca-small frodokem-640-aes-software-small
    efrodokem-640-shake-tyrca-small)
  add_program(${library}-alignment ${library} alignment_probe)
  add_program(${library}-stack ${library} stack_probe)
endforeach()

add_library(scratch_probe OBJECT scratch_probe.c)
target_compile_definitions(scratch_probe PRIVATE KEM_NIST_API)
target_link_libraries(scratch_probe PRIVATE pqvp_crypto_headers)
foreach(library IN ITEMS mceliece348864-best mceliece348864f-best mceliece348864f-cache
    mceliece348864f-sorter hqc-128-best efrodokem-640-shake-best frodokem-640-aes-best)
  add_program(${library}-scratch ${library} scratch_probe)
endforeach()
