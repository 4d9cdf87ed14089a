// All traffic with RAM: a stream of reads, a stream of writes, and the key's rows. Reads go first,
// so that a seed never waits for a whole export. The other two never coincide.
module mckeycutter_mover
  import mckeycutter_job_pkg::*;
#(
  parameter int unsigned ArraySize = 160
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,
  input  logic                 wipe_i,

  input  logic                 read_i,
  input  word_t                read_address_i,
  input  count_t               read_words_i,
  input  logic                 stop_reading_i,
  output logic                 read_valid_o,
  output word_t                read_data_o,

  input  logic                 write_i,
  input  word_t                write_address_i,
  input  count_t               write_words_i,
  // write_data_i must give this word in the next cycle.
  output count_t               write_index_o,
  input  word_t                write_data_i,
  output logic                 writing_o,

  input  logic                 row_valid_i,
  output logic                 row_ready_o,
  input  logic [ArraySize-1:0] row_data_i,
  input  logic [5:0]           row_bytes_i,
  input  word_t                row_address_i,

  output logic                 idle_o,  // Every request so far has been answered.

  output logic                 dma_req_o,
  input  logic                 dma_gnt_i,
  output word_t                dma_addr_o,
  output logic                 dma_we_o,
  output logic [3:0]           dma_be_o,
  output word_t                dma_wdata_o,
  input  logic                 dma_rvalid_i,
  input  word_t                dma_rdata_i
);

  logic     reading, ready;
  word_t    read_address, write_address;
  count_t   unused_read_index;
  request_t row_request, request;

  always_comb begin
    if (reading) request = '{read_address, 1'b0, '1, '0};
    else if (writing_o) request = '{write_address, 1'b1, '1, write_data_i};
    else request = row_request;
  end

  mckeycutter_stream u_reads (
    .clk_i,
    .rst_ni,
    .clear_i     (stop_reading_i),
    .start_i     (read_i),
    .address_i   (read_address_i),
    .words_i     (read_words_i),
    .valid_o     (reading),
    .ready_i     (ready),
    .address_o   (read_address),
    .next_index_o(unused_read_index)
  );

  mckeycutter_stream u_writes (
    .clk_i,
    .rst_ni,
    .clear_i     (1'b0),
    .start_i     (write_i),
    .address_i   (write_address_i),
    .words_i     (write_words_i),
    .valid_o     (writing_o),
    .ready_i     (ready && !reading),
    .address_o   (write_address),
    .next_index_o(write_index_o)
  );

  mckeycutter_key_writer #(
    .ArraySize(ArraySize)
  ) u_key_writer (
    .clk_i,
    .rst_ni,
    .row_valid_i,
    .row_ready_o,
    .row_data_i,
    .row_bytes_i,
    .row_address_i,
    .ready_i  (ready && !reading),
    .request_o(row_request)
  );

  mckeycutter_dma u_dma (
    .clk_i,
    .rst_ni,
    .wipe_i,
    .valid_i  (reading || writing_o || row_valid_i),
    .ready_o  (ready),
    .request_i(request),
    .read_valid_o,
    .read_data_o,
    .idle_o,
    .req_o    (dma_req_o),
    .gnt_i    (dma_gnt_i),
    .addr_o   (dma_addr_o),
    .we_o     (dma_we_o),
    .be_o     (dma_be_o),
    .wdata_o  (dma_wdata_o),
    .rvalid_i (dma_rvalid_i),
    .rdata_i  (dma_rdata_i)
  );

endmodule
