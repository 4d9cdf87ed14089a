# Copies INPUT to OUTPUT with OLD replaced by NEW. OLD must occur exactly once, so that a change to
# the RTL cannot quietly turn a planted bug into no bug.
cmake_minimum_required(VERSION 3.25)

file(READ "${INPUT}" text)
string(FIND "${text}" "${OLD}" first)
string(FIND "${text}" "${OLD}" last REVERSE)
if(first EQUAL -1 OR NOT first EQUAL last)
  message(FATAL_ERROR "`${OLD}` must occur exactly once in ${INPUT}; update planted_bugs.cmake")
endif()
string(REPLACE "${OLD}" "${NEW}" text "${text}")
file(WRITE "${OUTPUT}" "${text}")
