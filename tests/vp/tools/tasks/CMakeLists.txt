pqvp_add_tests(test-tasks NO_FULL
  SOURCES freertos_test.cpp programs.cpp reports_test.cpp scheduler_test.cpp warning_test.cpp
    ../gdb/session.cpp
  DEPENDS pqvp rtl-cache rtl-core)
target_compile_definitions(test-tasks PRIVATE
  PQVP_FREERTOS_DIR="${PROJECT_BINARY_DIR}/FreeRTOS-Kernel")
