# Programs that time one part of a paper. A study names them bench/NAME.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PQVP_IMAGE_DIR}/bench")

pqvp_add_firmware(mckeycutter SOURCES mckeycutter.c)

foreach(scheme IN LISTS PQVP_MCELIECE_PLAIN_SCHEMES)
  add_library(${scheme}-product-main OBJECT extension_product.c)
  target_link_libraries(${scheme}-product-main PRIVATE ${scheme})
  foreach(image IN ITEMS ${scheme}-reference ${scheme}-vector-paper)
    add_program(product-${image} ${image} ${scheme}-product-main)
  endforeach()
endforeach()
