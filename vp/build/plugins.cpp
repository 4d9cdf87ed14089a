#include "vp/build/plugins.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <future>

#include "models/common/errors.hpp"
#include "vp/build/file_list.hpp"
#include "vp/build/toolchain.hpp"
#include "vp/cli/installation.hpp"
#include "vp/text/text.hpp"

namespace pqvp {

namespace fs = std::filesystem;

namespace {

constexpr u64 kMaxListBytes = 16 << 20;

bool has_extension(const fs::path& file, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, lower_case(file.extension().string())) != 0;
}

bool is_cpp(const fs::path& file) { return has_extension(file, {".cpp", ".cc", ".cxx", ".c"}); }

bool is_built(const Paths& files) {
  return files.size() == 1 && !is_cpp(files[0]) && !is_file_list(files[0]) &&
         !has_extension(files[0], {".sv", ".v", ".svh", ".vh", ".vlt"});
}

void require_files(const std::string& instance, const Paths& files) {
  for (const fs::path& file : files) {
    std::error_code error;
    if (fs::is_regular_file(file, error)) continue;
    throw InputError(
        fmt::format("{}: there is no source file {}; a path in a platform file starts "
                    "at that file",
                    instance, printable(file.string())));
  }
}

void append(Paths& paths, const Paths& more) {
  paths.insert(paths.end(), more.begin(), more.end());
}

void announce(const std::string& instance, std::string_view what, bool is_quiet) {
  if (!is_quiet) fmt::print(stderr, "pqvp: building the {} of {}\n", what, instance);
}

// Those of the target pqvp_plugin_runtime in cmake/Verilator.cmake.
Command plugin_options(const char* optimisation) {
  const fs::path& verilator = Verilator::get().include_folder;
  return {optimisation,
          "-w",
          "-fvisibility=hidden",
          "-I",
          source_folder(),
          "-isystem",
          verilator,
          "-isystem",
          verilator / "vltstd",
          "-include",
          source_folder() / "rtl-cosim/plugin/hooks.hpp"};
}

// The part that all plug-ins share.
fs::path runtime_object() {
  const Command options = plugin_options("-O1");
  std::vector<std::string> recipe = options;
  recipe.insert(recipe.end(), {Compiler::get().version, Verilator::get().version});
  return cached(recipe, "runtime.o", [&](const fs::path& object) {
    const fs::path source = object.parent_path() / "runtime.cpp";
    std::ofstream(source) << "#include <verilated.cpp>\n#include <verilated_dpi.cpp>\n"
                             "#include <verilated_threads.cpp>\n"
                             "#include \"rtl-cosim/plugin/runtime.cpp\"\n"
                             "#include <verilated_fst_c.cpp>\n";
    return Compiler::get().compile("Verilator's runtime does not compile (is zlib installed?)",
                                   options, source, object);
  });
}

std::string as_cmake_list(std::vector<std::string> words) {
  for (std::string& word : words) {
    if (std::ranges::count(word, '[') != std::ranges::count(word, ']') || word.ends_with('\\')) {
      throw InputError(
          fmt::format("cannot pass '{}' on to Verilator, since it has an unpaired "
                      "bracket or ends in a backslash",
                      printable(word)));
    }
    word = replaced(word, ";", "\\;");
  }
  return fmt::format("{}", fmt::join(words, ";"));
}

class RtlBuild {
 public:
  explicit RtlBuild(RtlSources sources) : sources_(std::move(sources)) {
    std::set<std::string> listed;
    for (const fs::path& file : sources_.files) {
      listed.insert(file.filename());
      if (is_file_list(file)) listed.merge(take_list(file).file_names);
    }
    // It looks for a relative path in the folders of -y first.
    if (needs_relative_paths()) arguments_ = {"-y", "."};
    // Verilator finds a module by its file's name, but a package only if it comes first.
    const Bundle shared = Bundle::rtl(".sv");
    for (const std::string& name : shared.names()) {
      const fs::path file = shared.path_of(name);
      if (name.ends_with("_pkg") && !listed.contains(file.filename())) arguments_.push_back(file);
    }
    for (const fs::path& file : sources_.files) {
      if (is_file_list(file)) arguments_.emplace_back("-F");
      if (!is_cpp(file)) arguments_.push_back(as_argument(file));
    }
    arguments_.insert(arguments_.end(), {"-y", shared.folder(), "--top-module", top()});
    for (const std::string& parameter : sources_.parameters) arguments_.push_back("-G" + parameter);
  }

  std::vector<std::string> recipe() const {
    std::vector<std::string> all = {Verilator::get().version, Compiler::get().version,
                                    sources_.block};
    all.insert(all.end(), sources_.files.begin(), sources_.files.end());
    all.insert(all.end(), arguments_.begin(), arguments_.end());
    all.insert(all.end(), sources_.state.begin(), sources_.state.end());
    return all;
  }

  Paths make(const fs::path& plugin) const {
    const fs::path work = plugin.parent_path();
    Paths inputs = verilate(work / "design.cpp");
    std::future<fs::path> runtime = std::async(std::launch::async, runtime_object);
    Command options = plugin_options("-O2");
    options.insert(options.end(), {"-I", work});
    Paths sources = {work / "design.cpp"};
    std::ranges::copy_if(sources_.files, std::back_inserter(sources), is_cpp);
    Command linked;
    for (const fs::path& source : sources) {
      linked.push_back(work / fmt::format("{}.o", linked.size()));
      append(inputs, Compiler::get().compile(job(), options, source, linked.back()));
    }
    linked.insert(linked.end(), {runtime.get(), "-pthread", "-lz", "-Wl,-z,defs"});
    // Older Verilators bring their own LZ4.
    if (!fs::exists(Verilator::get().include_folder / "gtkwave/lz4.c"))
      linked.emplace_back("-llz4");
    Compiler::get().link(job(), linked, plugin);
    inputs.push_back(source_folder() / "rtl-cosim/plugin/runtime.cpp");
    return inputs;
  }

 private:
  std::string job() const { return sources_.instance + ": the RTL does not build"; }
  std::string top() const { return sources_.top.value_or(sources_.block); }

  fs::path folder() const { return sources_.files.front().parent_path(); }

  // Verilator would take a $ in the names of the folders above for a variable.
  bool needs_relative_paths() const { return folder().string().find('$') != std::string::npos; }
  std::string as_argument(const fs::path& file) const {
    return needs_relative_paths() ? "." / file.lexically_relative(folder()) : file;
  }

  FileList take_list(const fs::path& file) {
    const std::string text = read_input_file(file, "file list", kMaxListBytes);
    // Verilator would take it for the start of a file's name, where nobody can see it.
    if (text.starts_with("\xef\xbb\xbf")) {
      throw InputError(
          fmt::format("{}: Verilator cannot read {}; save it without a byte-order mark",
                      sources_.instance, printable(file.string())));
    }
    FileList list(text);
    for (const auto& [name, value] : list.variables) {
      if (value) continue;
      throw InputError(fmt::format("{}: {} needs the environment variable {}, which is not set",
                                   sources_.instance, printable(file.string()), name));
    }
    if (!sources_.top) sources_.top = list.top;
    if (sources_.state.empty()) sources_.state = list.state;
    return list;
  }

  Paths verilate(const fs::path& design) const {
    const fs::path script = source_folder() / "cmake/VerilatePlugin.cmake";
    const fs::path pattern = source_folder() / "rtl-cosim/plugin/design.cpp.in";
    const std::string hint = fmt::format(" with the top module '{}' ({}.top can name another)",
                                         top(), sources_.instance);
    run_step(job() + (sources_.top ? "" : hint),
             {require_program("cmake", "CMake"), "-DVERILATOR=" + Verilator::get().program.string(),
              "-DBLOCK=" + sources_.block, "-DTOP=" + top(),
              "-DSOURCES=" + as_cmake_list(arguments_), "-DSTATE=" + as_cmake_list(sources_.state),
              "-DTEMPLATE=" + pattern.string(), "-DOUTPUT=" + design.string(), "-P", script},
             folder());
    Paths inputs =
        prerequisites_in(read_input_file(design.string() + ".d", "list of sources", kMaxListBytes));
    // Its version stands for the program, which would take long to read.
    std::erase_if(inputs, [](const fs::path& file) { return file.filename() == "verilator_bin"; });
    append(inputs, sources_.files);
    append(inputs, {script, pattern});
    return inputs;
  }

  RtlSources sources_;
  std::vector<std::string> arguments_;
};

}  // namespace

fs::path rtl_plugin(const RtlSources& sources, bool is_quiet) {
  if (is_built(sources.files)) return sources.files[0];
  require_files(sources.instance, sources.files);
  const RtlBuild build(sources);
  const std::string file_name = sources.block + sources.variant + ".so";
  return cached(build.recipe(), file_name, [&](const fs::path& plugin) {
    announce(sources.instance, "RTL", is_quiet);
    return build.make(plugin);
  });
}

fs::path model_plugin(const std::string& instance, const Paths& files, bool is_quiet) {
  if (is_built(files)) return files[0];
  require_files(instance, files);
  const Command options = {"-O2", "-I", Bundle::headers().folder(), "-I", source_folder()};
  std::vector<std::string> recipe = options;
  recipe.push_back(Compiler::get().version);
  recipe.insert(recipe.end(), files.begin(), files.end());
  return cached(recipe, "model.so", [&](const fs::path& plugin) {
    announce(instance, "model", is_quiet);
    const std::string job = instance + ": the model does not build";
    Paths inputs = files;
    Command objects;
    for (const fs::path& file : files) {
      objects.push_back(plugin.parent_path() / fmt::format("{}.o", objects.size()));
      append(inputs, Compiler::get().compile(job, options, file, objects.back()));
    }
    Compiler::get().link(job, objects, plugin);
    return inputs;
  });
}

}  // namespace pqvp
