# Writes OUTPUT, which defines the FUNCTION of snapshot.hpp for the design that Verilator has put in
# FOLDER. It leaves out Verilator's temporaries and the variables of blocks, which hardware lacks.
file(STRINGS "${FOLDER}/Vrtl___024root.h" declarations REGEX " mckeycutter__DOT__[A-Za-z0-9_]+;")
string(REGEX MATCHALL "mckeycutter__DOT__[A-Za-z0-9_]+" names "${declarations}")
list(FILTER names EXCLUDE REGEX "__V|unnamedblk")
list(TRANSFORM names REPLACE ".+" "  {\"\\0\", offsetof(Root, \\0), sizeof(Root::\\0)},\n")
string(JOIN "" rows ${names})
file(WRITE "${OUTPUT}" "#define Vrtl___024root Root_of_${FUNCTION}  // Each design has this class.
#include \"${FOLDER}/Vrtl___024root.h\"
#include \"tests/rtl-cosim/mckeycutter/snapshot.hpp\"
using Root = Vrtl___024root;
static const struct { const char* name; std::size_t offset, size; } kVariables[] = {
${rows}};
pqvp::test::mckeycutter::Snapshot pqvp::test::mckeycutter::${FUNCTION}(const u8& busy_pin) {
  const char* root = reinterpret_cast<const char*>(&busy_pin) - offsetof(Root, busy_o);
  Snapshot all;
  for (const auto& [name, offset, size] : kVariables) all[name].assign(root + offset, size);
  return all;
}
")
