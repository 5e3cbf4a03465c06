// Whole programs that we did not write: clpeak and darktable.

#include "Harness/Contest.h"
#include "Host/Error.h"
#include "Host/System.h"
#include "Sections/Sections.h"

#include <cmath>
#include <cstring>
#include <memory>

using namespace utest;

namespace bench {

/// The program inherits the contender's choice of platform.
static std::string runProgram(const Contender &Self,
                              std::vector<std::string> Command) {
  if (const char *Library = getenv("PEER_INTEL_PRELOAD");
      Library && Self.Name == "intel")
    Command.insert(Command.begin(), {"env", format("LD_PRELOAD=%s", Library)});
  return runCommand(Command, "");
}

/// Seconds for an operation or a byte: the geometric mean over the vector
/// widths. clpeak checks no results.
static Case peakCase(const std::string &Test, const char *TypeName) {
  auto Prepare = [=](const Device &, const Contender &Self) -> Trial {
    return {[=, &Self] {
      std::vector<std::string> Words =
          splitWords(runProgram(Self, {"clpeak", "--" + Test}));
      double Logarithms = 0;
      int Count = 0;
      for (size_t I = 0; I + 2 < Words.size(); ++I)
        if (Words[I].starts_with(TypeName) && Words[I + 1] == ":") {
          Logarithms += std::log(std::stod(Words[I + 2]) * 1e9);
          ++Count;
        }
      if (Count != 5)
        fail("clpeak printed %d figures, not 5", Count);
      return std::exp(-Logarithms / Count);
    }};
  };
  return {"clpeak/" + Test, Prepare, /*IsSlow=*/true};
}

static std::string testPicture(int Width, int Height) {
  std::string Picture = format("P6\n%d %d\n255\n", Width, Height);
  for (int Y = 0; Y != Height; ++Y)
    for (int X = 0; X != 3 * Width; ++X)
      Picture += char(
          128 + 90 * std::sin(X * 0.003 * (1 + X % 3)) * std::cos(Y * 0.02) +
          X * Y % 17);
  return Picture;
}

/// A sidecar file that turns on five filters, with their parameters as
/// darktable stores them.
static std::string editHistory() {
  struct Step {
    const char *Operation;
    int Version;
    const char *Parameters;
  };
  static constexpr Step Steps[] = {
      {"sharpen", 1, "000000400000003f0000003f"},
      {"bloom", 1, "0000a0410000b4420000c841"},
      {"nlmeans", 2, "00000040000048420000003f0000803f"},
      {"bilat", 3, "010000000000003f0000003f0000803e0000003f"},
      {"soften", 1, "000020410000c842c3f5a83e00004842"}};
  std::string Items;
  for (const Step &Next : Steps)
    Items +=
        format("<rdf:li darktable:num='%td' darktable:operation='%s' "
               "darktable:enabled='1' darktable:modversion='%d' "
               "darktable:params='%s' darktable:multi_name='' "
               "darktable:multi_priority='0'/>",
               &Next - Steps, Next.Operation, Next.Version, Next.Parameters);
  return format(
      "<?xml version='1.0' encoding='UTF-8'?>\n"
      "<x:xmpmeta xmlns:x='adobe:ns:meta/'><rdf:RDF "
      "xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>"
      "<rdf:Description xmlns:darktable='http://darktable.sf.net/' "
      "rdf:about='' darktable:auto_presets_applied='1' "
      "darktable:xmp_version='4' darktable:history_end='%zu' "
      "darktable:iop_order_version='2'><darktable:history><rdf:Seq>%s"
      "</rdf:Seq></darktable:history></rdf:Description></rdf:RDF></x:xmpmeta>",
      std::size(Steps), Items.c_str());
}

namespace {
/// Exports one picture, with a configuration and a kernel cache of its own.
class Darktable {
public:
  explicit Darktable(const Contender &Self) : Self(Self) {
    writeFile(path("in.ppm"), testPicture(750, 500));
    writeFile(path("in.xmp"), editHistory());
    keepNeededPrograms();
    // The first run finds the device, and turns it off because it is a CPU.
    exportTo("plain.ppm");
    std::string Settings = readFile(path("darktablerc"));
    size_t Key = Settings.find("cldevice_v4_");
    if (Key == std::string::npos)
      fail("darktable 4.2 did not find the device");
    // The last but one is the time of its own benchmark, which must beat the
    // CPU's.
    DeviceSetting = Settings.substr(Key, Settings.find('=', Key) - Key) +
                    "=0 0 0 16 16 128 0 0 0.001 0.0";
  }

  /// The time in the pixel pipeline, which leaves out building the kernels.
  double measure() {
    std::string Log = exportTo("device.ppm");
    constexpr std::string_view Label = "pixel pipeline processing took ";
    size_t At = Log.find(Label);
    for (const char *Filter :
         {"sharpen", "bloom", "astrophoto denoise", "local contrast", "soften"})
      if (Log.find(format("`%s' on GPU", Filter)) == std::string::npos)
        fail("darktable did not run '%s' on the device", Filter);
    return std::stod(Log.substr(At + Label.size()));
  }

  /// darktable's two code paths differ, by 1.6 levels on average on Intel's
  /// runtime too.
  void check() const {
    std::string Wanted = readFile(path("plain.ppm")),
                Got = readFile(path("device.ppm"));
    if (Got.size() != Wanted.size())
      fail("the picture has the wrong size");
    // The samples have 16 bits, the high byte first, and end the file.
    double Error = 0;
    for (size_t I = Got.size() % 2; I != Got.size(); I += 2)
      Error += std::abs(uint8_t(Got[I]) - uint8_t(Wanted[I]));
    if (double Mean = 2 * Error / Got.size(); Mean > 2)
      fail("the picture is off by %.2f of 256 levels on average", Mean);
  }

private:
  std::string path(const std::string &Name) const {
    return Folder.Path + "/" + Name;
  }

  /// darktable builds all the programs of a list, which would take minutes.
  void keepNeededPrograms() {
    std::string List = path("data/kernels/programs.conf");
    runCommand({"cp", "-rs", "/usr/share/darktable", path("data")}, "");
    std::string Needed =
        "basic|blendop|bloom|colorspaces|locallaplacian|nlmeans|sharpen|soften";
    runCommand({"sed", "-i", "-nE", "/^(" + Needed + ")\\.cl/p", List}, "");
  }

  std::string exportTo(const std::string &Name) {
    remove(path(Name).c_str());
    return runProgram(Self, {"darktable-cli", path("in.ppm"), path("in.xmp"),
                             path(Name), "--core", "--configdir", Folder.Path,
                             "--cachedir", Folder.Path, "--datadir",
                             path("data"), "-d", "perf", "--conf",
                             "opencl_scheduling_profile=very fast GPU",
                             "--conf", DeviceSetting});
  }

  const Contender &Self;
  TemporaryFolder Folder;
  std::string DeviceSetting = "opencl=true";
};
} // namespace

static Trial prepareExport(const Device &, const Contender &Self) {
  auto Program = std::make_shared<Darktable>(Self);
  // Some drivers compile a kernel at its first launch.
  Program->measure();
  return {[Program] { return Program->measure(); },
          [Program] { Program->check(); }};
}

void applicationSection(Session &Run) {
  Contenders Field = cpuContenders(Run.Given);
  compare(Run, "Time for an operation or a byte", {"ps", 1e12}, Field,
          {peakCase("global-bandwidth", "float"),
           peakCase("compute-sp", "float"), peakCase("compute-dp", "double"),
           peakCase("compute-integer", "int")});
  TemporaryFolder Cache;
  enableCaches(Field, Cache.Path);
  compare(Run, "Exporting a picture", Milliseconds, Field,
          {{"darktable/export", prepareExport, /*IsSlow=*/true}});
}

} // namespace bench
