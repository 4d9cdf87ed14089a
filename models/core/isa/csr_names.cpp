#include <fmt/format.h>

#include "models/common/vector_encoding.hpp"
#include "models/core/hart/csr_file.hpp"

// The names are those of the privileged ISA's listing, with the advanced interrupt architecture's.
namespace pqvp::core {
namespace {

// clang-format off
constexpr std::pair<u32, std::string_view> kSingleCsrs[] = {
    // Unprivileged
    {0x001, "fflags"},        {0x002, "frm"},           {0x003, "fcsr"},
    {0x011, "ssp"},           {0x015, "seed"},          {0x017, "jvt"},
    {0xc00, "cycle"},         {0xc01, "time"},          {0xc02, "instret"},
    {0xc80, "cycleh"},        {0xc81, "timeh"},         {0xc82, "instreth"},
    // Supervisor
    {0x100, "sstatus"},       {0x104, "sie"},           {0x105, "stvec"},
    {0x106, "scounteren"},    {0x10a, "senvcfg"},       {0x114, "sieh"},
    {0x120, "scountinhibit"}, {0x140, "sscratch"},      {0x141, "sepc"},
    {0x142, "scause"},        {0x143, "stval"},         {0x144, "sip"},
    {0x14d, "stimecmp"},      {0x14e, "sctrctl"},       {0x14f, "sctrstatus"},
    {0x150, "siselect"},      {0x151, "sireg"},         {0x154, "siph"},
    {0x15c, "stopei"},        {0x15d, "stimecmph"},     {0x15f, "sctrdepth"},
    {0x180, "satp"},          {0x181, "srmcfg"},        {0x5a8, "scontext"},
    {0xda0, "scountovf"},     {0xdb0, "stopi"},
    // Hypervisor
    {0x200, "vsstatus"},      {0x204, "vsie"},          {0x205, "vstvec"},
    {0x214, "vsieh"},         {0x240, "vsscratch"},     {0x241, "vsepc"},
    {0x242, "vscause"},       {0x243, "vstval"},        {0x244, "vsip"},
    {0x24d, "vstimecmp"},     {0x24e, "vsctrctl"},      {0x250, "vsiselect"},
    {0x251, "vsireg"},        {0x254, "vsiph"},         {0x25c, "vstopei"},
    {0x25d, "vstimecmph"},    {0x280, "vsatp"},         {0x600, "hstatus"},
    {0x602, "hedeleg"},       {0x603, "hideleg"},       {0x604, "hie"},
    {0x605, "htimedelta"},    {0x606, "hcounteren"},    {0x607, "hgeie"},
    {0x608, "hvien"},         {0x609, "hvictl"},        {0x60a, "henvcfg"},
    {0x612, "hedelegh"},      {0x613, "hidelegh"},      {0x615, "htimedeltah"},
    {0x618, "hvienh"},        {0x61a, "henvcfgh"},      {0x643, "htval"},
    {0x644, "hip"},           {0x645, "hvip"},          {0x646, "hviprio1"},
    {0x647, "hviprio2"},      {0x64a, "htinst"},        {0x655, "hviph"},
    {0x656, "hviprio1h"},     {0x657, "hviprio2h"},     {0x680, "hgatp"},
    {0x6a8, "hcontext"},      {0xe12, "hgeip"},         {0xeb0, "vstopi"},
    // Machine
    {0x300, "mstatus"},       {0x301, "misa"},          {0x302, "medeleg"},
    {0x303, "mideleg"},       {0x304, "mie"},           {0x305, "mtvec"},
    {0x306, "mcounteren"},    {0x308, "mvien"},         {0x309, "mvip"},
    {0x30a, "menvcfg"},       {0x310, "mstatush"},      {0x312, "medelegh"},
    {0x313, "midelegh"},      {0x314, "mieh"},          {0x318, "mvienh"},
    {0x319, "mviph"},         {0x31a, "menvcfgh"},      {0x320, "mcountinhibit"},
    {0x321, "mcyclecfg"},     {0x322, "minstretcfg"},   {0x340, "mscratch"},
    {0x341, "mepc"},          {0x342, "mcause"},        {0x343, "mtval"},
    {0x344, "mip"},           {0x34a, "mtinst"},        {0x34b, "mtval2"},
    {0x34e, "mctrctl"},       {0x350, "miselect"},      {0x351, "mireg"},
    {0x354, "miph"},          {0x35c, "mtopei"},        {0x721, "mcyclecfgh"},
    {0x722, "minstretcfgh"},  {0x740, "mnscratch"},     {0x741, "mnepc"},
    {0x742, "mncause"},       {0x744, "mnstatus"},      {0x747, "mseccfg"},
    {0x757, "mseccfgh"},      {0xb00, "mcycle"},        {0xb02, "minstret"},
    {0xb80, "mcycleh"},       {0xb82, "minstreth"},     {0xf11, "mvendorid"},
    {0xf12, "marchid"},       {0xf13, "mimpid"},        {0xf14, "mhartid"},
    {0xf15, "mconfigptr"},    {0xfb0, "mtopi"},
    // Debug
    {0x7a0, "tselect"},       {0x7a4, "tinfo"},         {0x7a5, "tcontrol"},
    {0x7a8, "mcontext"},      {0x7aa, "mscontext"},     {0x7b0, "dcsr"},
    {0x7b1, "dpc"},
};
// clang-format on

// Consecutive CSRs whose names differ by an index.
struct CsrSeries {
  u32 first_number;
  std::string_view stem;
  u32 first_index;
  u32 last_index;
  std::string_view suffix{};
};

constexpr CsrSeries kCsrSeries[] = {
    {0x10c, "sstateen", 0, 3},
    {0x152, "sireg", 2, 3},
    {0x155, "sireg", 4, 6},
    {0x252, "vsireg", 2, 3},
    {0x255, "vsireg", 4, 6},
    {0x30c, "mstateen", 0, 3},
    {0x31c, "mstateen", 0, 3, "h"},
    {0x323, "mhpmevent", 3, 31},
    {0x352, "mireg", 2, 3},
    {0x355, "mireg", 4, 6},
    {0x3a0, "pmpcfg", 0, 15},
    {0x3b0, "pmpaddr", 0, 63},
    {0x60c, "hstateen", 0, 3},
    {0x61c, "hstateen", 0, 3, "h"},
    {0x723, "mhpmevent", 3, 31, "h"},
    {0x7a1, "tdata", 1, 3},
    {0x7b2, "dscratch", 0, 1},
    {0xb03, "mhpmcounter", 3, 31},
    {0xb83, "mhpmcounter", 3, 31, "h"},
    {0xc03, "hpmcounter", 3, 31},
    {0xc83, "hpmcounter", 3, 31, "h"},
};

}  // namespace

std::string csr_name(u32 number) {
  for (const auto& [known, name] : kSingleCsrs) {
    if (known == number) return std::string(name);
  }
  for (const CsrSeries& series : kCsrSeries) {
    const u32 offset = number - series.first_number;
    if (offset > series.last_index - series.first_index) continue;
    return fmt::format("{}{}{}", series.stem, series.first_index + offset, series.suffix);
  }
  const std::string_view name = vector_csr_name(number);
  return name.empty() ? fmt::format("{:#x}", number) : std::string(name);
}

}  // namespace pqvp::core
