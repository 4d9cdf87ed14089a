// Walks through a load or store a beat at a time.
//
// The bytes form runs that are contiguous in both memory and the registers: one in all, or one for
// each field of each element. A beat takes what is left of a run in the current port word.
module vector_address_generator
  import cvxif_pkg::*;
  import vector_pkg::*;
#(
  parameter int unsigned Vlen      = 128,
  parameter int unsigned Lanes     = 4,
  parameter int unsigned PortBytes = 4
) (
  input  logic                   clk_i,
  input  logic                   rst_ni,

  input  logic                   enable_i,
  input  logic                   granted_i,
  input  logic                   retire_i,
  input  instruction_t           instruction_i,
  input  word_t                  base_i,
  input  word_t                  stride_i,
  input  logic [Vlen-1:0]        v0_i,

  output place_t                 index_o,
  input  logic [Lanes-1:0][31:0] indices_i,

  output logic                   walking_o,
  output logic                   requests_o,  // The beat belongs to an active element.
  // The address of the beat's first byte, the element that holds it, and all the beat's bytes.
  output word_t                  address_o,
  output count_t                 element_o,
  output logic [PortBytes-1:0]   bytes_o,
  // The byte of the register file that matches the port's lowest, even if that is not enabled.
  output place_t                 place_o,
  output count_t                 in_run_o,    // How many bytes of the run came before the beat.
  output logic                   ends_run_o
);

  logic unused_fields;
  assign unused_fields = ^instruction_i;

  width_t width;
  assign width = instruction_i.width;

  count_t     elements_q;  // How many elements are done.
  logic [2:0] field_q;

  count_t element;  // The run's first.

  always_comb begin
    {element, index_o} = '0;
    if (enable_i) begin
      element = instruction_i.start + elements_q;
      index_o = '{instruction_i.vs2.base, offset_of(element, instruction_i.vs2.width)};
    end
  end

  logic    indexed, by_element, skips;
  word_t   stride, distance;
  offset_t position, lane;
  count_t  elements, left, room, taken;

  always_comb begin
    {indexed, by_element, skips, walking_o, requests_o, ends_run_o} = '0;
    {stride, distance} = '0;
    {position, lane} = '0;
    {elements, left, room, taken} = '0;
    {address_o, element_o} = '0;
    bytes_o = '0;
    place_o = '0;
    if (enable_i) begin
      indexed    = instruction_i.vs2.kind == KindGroup;
      by_element = instruction_i.masked || instruction_i.strided || indexed
                   || instruction_i.last_field != '0 || instruction_i.operation == OpLoadUntilFault;
      walking_o  = element < instruction_i.length;
      skips      = instruction_i.masked && !v0_i[32'(element)%Vlen];
      requests_o = walking_o && !skips;

      stride   = instruction_i.strided ? stride_i : (32'(instruction_i.last_field) + 1) << width;
      distance = word_t'(element) * stride;
      if (indexed) begin
        distance = element_at(indices_i[32'(index_o.offset)/4%Lanes], index_o.offset[1:0],
                              instruction_i.vs2.width, 1'b0);
      end
      address_o = base_i + distance + (word_t'(field_q) << width) + word_t'(in_run_o);

      elements   = by_element ? count_t'(1) : instruction_i.length - element;
      left       = (elements << width) - in_run_o;
      lane       = offset_t'(address_o % PortBytes);
      room       = count_t'(PortBytes) - count_t'(lane);
      ends_run_o = skips || left <= room;
      taken      = ends_run_o ? left : room;
      bytes_o    = ~({PortBytes{1'b1}} << taken) << lane;

      position  = offset_of(element, width) + offset_t'(in_run_o);
      element_o = count_t'(position >> width);
      place_o   = '{instruction_i.vd.base + (register_t'(field_q) << instruction_i.field_size),
                    position - lane};
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      elements_q <= '0;
      field_q    <= '0;
      in_run_o   <= '0;
    end else if (retire_i) begin
      elements_q <= '0;
    end else if (granted_i || (walking_o && skips)) begin
      in_run_o <= ends_run_o ? '0 : in_run_o + taken;
      if (ends_run_o && field_q == instruction_i.last_field) begin
        elements_q <= elements_q + elements;
        field_q    <= '0;
      end else if (ends_run_o) begin
        field_q <= field_q + 1'b1;
      end
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!walking_o) begin
      WholeElements_A: assert ({field_q, in_run_o} == '0)
        else $error("an access ended inside an element");
    end
  end
`endif

endmodule
