`define WIDTH 30
