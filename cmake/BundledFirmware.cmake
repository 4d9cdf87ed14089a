# What the main build adds to the firmware project, straight after its project().

# The images get installed, so their debugging information must not name this machine's folders.
# Its paths start at the top of the checkout, or at lib/pqvp/ of an installation.
block()
  file(REAL_PATH "${PROJECT_BINARY_DIR}" real_binary_dir)
  add_compile_options("-fdebug-prefix-map=${PROJECT_SOURCE_DIR}=firmware"
    "-fdebug-prefix-map=${PROJECT_BINARY_DIR}=." "-fdebug-prefix-map=${real_binary_dir}=.")
endblock()

# For the lint. Deferred, so that it gets the project's warnings and the SDK's headers.
cmake_language(DEFER CALL add_library lint-examples OBJECT ../examples/firmware/main.c)
