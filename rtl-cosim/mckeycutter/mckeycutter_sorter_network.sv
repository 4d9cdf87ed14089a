// Orders a vector with five comparators in three pipeline stages.
module mckeycutter_sorter_network
  import mckeycutter_sorter_pkg::*;
(
  input  logic     clk_i,
  input  logic     rst_ni,
  input  logic     clear_i,
  input  logic     wipe_i,

  input  logic     valid_i,
  input  element_t vector_i[Lanes],
  output logic     valid_o,
  output element_t vector_o[Lanes],
  output logic     equal_o  // A comparator sees equal keys in this cycle.
);

  localparam int unsigned Layers = 3;
  // The lane that each lane is compared with in each layer. A lane that names itself passes
  // through.
  localparam int unsigned Partners[Layers*Lanes] = '{1, 0, 3, 2,  2, 3, 0, 1,  0, 2, 1, 3};

  logic [Layers-1:0]       valid_q;
  logic [Layers:0]         valid;
  logic [Layers*Lanes-1:0] equal;
  element_t                stage_q[Layers][Lanes];

  assign valid    = {valid_q, valid_i};
  assign valid_o  = valid[Layers];
  assign vector_o = stage_q[Layers-1];
  assign equal_o  = |equal;

  for (genvar layer = 0; layer < Layers; layer++) begin : gen_layers
    element_t entering[Lanes];
    if (layer == 0) begin : gen_first
      assign entering = vector_i;
    end else begin : gen_later
      assign entering = stage_q[layer-1];
    end

    for (genvar lane = 0; lane < Lanes; lane++) begin : gen_lanes
      localparam int unsigned Partner = Partners[layer*Lanes+lane];
      localparam int unsigned Low = lane < Partner ? lane : Partner;
      localparam int unsigned High = lane < Partner ? Partner : lane;

      assign equal[layer*Lanes+lane] =
          lane != High && valid[layer] && entering[Low].key == entering[High].key;

      always_ff @(posedge clk_i) begin
        if (valid[layer] || wipe_i) begin
          stage_q[layer][lane] <=
              entering[Low].key > entering[High].key ? entering[Partner] : entering[lane];
        end
      end
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) valid_q <= '0;
    else valid_q <= clear_i ? '0 : valid[Layers-1:0];
  end

endmodule
