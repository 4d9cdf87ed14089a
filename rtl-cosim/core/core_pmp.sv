// Physical memory protection: its CSRs, and the checks of the instruction in ID and the access in
// EX. An entry that the core is strapped without stays 0.
module core_pmp
  import cvxif_pkg::word_t;
  import core_pkg::*;
(
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic [4:0] regions_i,

  input  logic       csr_access_i,
  input  logic       csr_writes_i,
  input  csr_t       csr_i,
  input  word_t      csr_write_data_i,
  output word_t      csr_read_data_o,

  input  logic       fetch_user_i,
  input  word_t      fetch_pc_i,
  input  logic       fetch_compressed_i,
  output logic       fetch_lower_denied_o,
  output logic       fetch_upper_denied_o,

  input  logic       data_check_i,
  input  logic       data_user_i,
  input  logic       data_writes_i,
  input  word_t      data_address_i,
  input  logic [1:0] data_size_i,  // As in funct3.
  output logic       data_denied_o
);

  localparam int Entries = 16;
  localparam logic [4:0] NoEntry = 5'(Entries);

  typedef enum logic [1:0] {
    Off,
    Tor,
    Na4,
    Napot
  } mode_e;

  typedef struct packed {
    logic execute;
    logic write;
    logic read;
  } rights_t;

  typedef struct packed {
    logic       locked;
    logic [1:0] reserved;
    mode_e      mode;
    rights_t    rights;
  } cfg_t;

  localparam rights_t Read = 3'b001;
  localparam rights_t Write = 3'b010;
  localparam rights_t Execute = 3'b100;

  cfg_t [Entries-1:0] pmpcfg_q;
  word_t              pmpaddr_q[Entries];

  //////////
  // CSRs //
  //////////

  function automatic logic is_writable(logic [3:0] entry);
    return 5'(entry) < regions_i && !pmpcfg_q[entry].locked;
  endfunction

  function automatic logic begins_locked_range(logic [3:0] entry);
    return entry != '1 && pmpcfg_q[entry+4'd1].locked && pmpcfg_q[entry+4'd1].mode == Tor;
  endfunction

  // Writing without reading is reserved, so such an entry gets neither.
  function automatic word_t written_cfgs(logic [1:0] group);
    word_t cfgs = pmpcfg_q[4*group+:4];
    for (int lane = 0; lane < 4; lane++) begin
      cfg_t cfg = csr_write_data_i[8*lane+:8];
      cfg.reserved = '0;
      cfg.rights.write &= cfg.rights.read;
      if (is_writable({group, 2'(lane)})) cfgs[8*lane+:8] = cfg;
    end
    return cfgs;
  endfunction

  assign csr_read_data_o = csr_i[4] ? pmpaddr_q[csr_i[3:0]] : pmpcfg_q[4*csr_i[1:0]+:4];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      pmpcfg_q  <= '0;
      pmpaddr_q <= '{default: '0};
    end else if (csr_access_i && csr_writes_i && is_pmp_csr(csr_i)) begin
      if (!csr_i[4]) begin
        pmpcfg_q[4*csr_i[1:0]+:4] <= written_cfgs(csr_i[1:0]);
      end else if (is_writable(csr_i[3:0]) && !begins_locked_range(csr_i[3:0])) begin
        pmpaddr_q[csr_i[3:0]] <= csr_write_data_i;
      end
    end
  end

  ////////////
  // Checks //
  ////////////

  function automatic logic is_match(logic [3:0] entry, word_t word);
    word_t address = pmpaddr_q[entry];
    unique case (pmpcfg_q[entry].mode)
      Tor:     return word < address && (entry == '0 || word >= pmpaddr_q[entry-4'd1]);
      Na4:     return word == address;
      Napot:   return ((word ^ address) & ~(address ^ (address + 32'd1))) == '0;
      default: return 1'b0;
    endcase
  endfunction

  function automatic logic [4:0] deciding_entry(word_t address);
    logic [4:0] first = NoEntry;
    for (int entry = Entries - 1; entry >= 0; entry--) begin
      if (is_match(4'(entry), address >> 2)) first = 5'(entry);
    end
    return first;
  endfunction

  function automatic logic denies(logic [4:0] entry, logic user, rights_t needed);
    if (entry == NoEntry) return user;
    return (user || pmpcfg_q[entry[3:0]].locked) && (pmpcfg_q[entry[3:0]].rights & needed) == '0;
  endfunction

  function automatic logic denies_fetch(word_t address);
    return denies(deciding_entry(address), fetch_user_i, Execute);
  endfunction

  // One entry must decide on all of an access, which may not wrap round either.
  function automatic logic denies_data();
    word_t      last = data_address_i + word_t'({data_size_i[1], data_size_i != 2'b00});
    logic [4:0] entry = deciding_entry(data_address_i);
    return entry != deciding_entry(last) || last < data_address_i ||
           denies(entry, data_user_i, data_writes_i ? Write : Read);
  endfunction

  always_comb begin
    fetch_lower_denied_o = 1'b0;
    fetch_upper_denied_o = 1'b0;
    data_denied_o        = 1'b0;
    if (regions_i != '0) begin
      fetch_lower_denied_o = denies_fetch(fetch_pc_i);
      if (!fetch_compressed_i) fetch_upper_denied_o = denies_fetch(fetch_pc_i + 32'd2);
      if (data_check_i) data_denied_o = denies_data();
    end
  end

endmodule
