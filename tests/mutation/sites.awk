# Lists every mechanical change to some SystemVerilog files, one to a line:
# file, line, column, old text and new text, separated by tabs.
BEGIN {
  OFS = "\t"
  count = split(" && : || , || : && , == : != , != : == , + : - , - : + , & : | , | : & , ^ : | ," \
                " << : >> , >> : << , < : >= , > : <= , >= : < ,1'b0:1'b1,1'b1:1'b0,!:,~:", rules, ",")
}

# What is only simulated is not the design.
/^`ifndef SYNTHESIS/, /^`endif/ { next }

{
  code = $0
  sub(/\/\/.*/, "", code)
  # Assertions and sinks for unused signals are not the design, and may take several lines.
  if (code ~ /assert|unused_/) skipping = 1
  if (skipping) {
    if (code ~ /;/) skipping = 0
    next
  }
  # Widths and loop bounds shape the hardware; changing them does not build.
  if (code ~ /^ *(for|typedef|input|output|module|import|parameter|localparam|logic)[ (]/) next

  for (rule = 1; rule <= count; rule++) {
    split(rules[rule], texts, ":")
    for (column = 1; column <= length(code); column++) {
      if (substr(code, column, length(texts[1])) != texts[1]) continue
      if (texts[1] == "!" && substr(code, column + 1, 1) == "=") continue
      print FILENAME, FNR, column, texts[1], texts[2]
    }
  }
}
