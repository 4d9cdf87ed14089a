include(goppa.cmake OPTIONAL)
include(matrix.cmake OPTIONAL)
include(top.cmake OPTIONAL)
