// The numbers of the vector unit's CSRs.
package vector_csr_pkg;

  typedef logic [11:0] csr_t;

  parameter csr_t Vstart = 12'h008;
  parameter csr_t Vxsat = 12'h009;
  parameter csr_t Vxrm = 12'h00a;
  parameter csr_t Vcsr = 12'h00f;
  parameter csr_t Vl = 12'hc20;
  parameter csr_t Vtype = 12'hc21;
  parameter csr_t Vlenb = 12'hc22;

  function automatic logic exists(csr_t csr);
    return csr inside {Vstart, Vxsat, Vxrm, Vcsr, Vl, Vtype, Vlenb};
  endfunction

endpackage
