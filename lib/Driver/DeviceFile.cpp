#include "Driver/DeviceFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace oclc {
namespace {

class DeviceReader {
public:
  explicit DeviceReader(const json::Object &Fields) : Fields(Fields) {}

  /// The N of each "SPIR-V_1.N" that the device takes.
  SmallVector<unsigned> spirvVersions() const {
    SmallVector<unsigned> Minors;
    for (StringRef Word : words("CL_DEVICE_IL_VERSION"))
      if (unsigned N; Word.consume_front("SPIR-V_1.") && to_integer(Word, N))
        Minors.push_back(N);
    return Minors;
  }

  Expected<TargetDevice> read() {
    D.Name = Fields.getString("CL_DEVICE_NAME").value_or("").trim();
    D.SPIRVMinorVersion = *max_element(spirvVersions());
    SmallVector<StringRef> Version = words("CL_DEVICE_VERSION");
    if (double Number; Version.size() > 1 && to_float(Version[1], Number))
      D.Version = std::lround(100 * Number);
    else
      Missing = "CL_DEVICE_VERSION";
    D.AddressBits = number("CL_DEVICE_ADDRESS_BITS");
    readFeatures();
    readLimits();
    if (!Missing.empty())
      return createStringError("the device '" + D.Name + "' has no " + Missing);
    return std::move(D);
  }

private:
  SmallVector<StringRef> words(StringRef Key) const {
    SmallVector<StringRef> Words;
    SplitString(Fields.getString(Key).value_or(""), Words);
    return Words;
  }

  /// A set of bits is an object, with its number as "raw".
  uint64_t number(StringRef Key) {
    const json::Object *Bits = Fields.getObject(Key);
    const json::Value *Value = Bits ? Bits->get("raw") : Fields.get(Key);
    std::optional<uint64_t> Number =
        Value ? Value->getAsUINT64() : std::nullopt;
    if (!Number)
      Missing = Key;
    return Number.value_or(0);
  }

  std::vector<uint64_t> numbers(StringRef Key) const {
    std::vector<uint64_t> Numbers;
    if (const json::Array *List = Fields.getArray(Key))
      for (const json::Value &Item : *List)
        Numbers.push_back(Item.getAsUINT64().value_or(0));
    return Numbers;
  }

  void addIf(bool Condition, std::initializer_list<StringRef> Names) {
    if (Condition)
      D.Features.insert(D.Features.end(), Names.begin(), Names.end());
  }

  /// Before version 3.0, the version and other queries imply the features.
  void readFeatures() {
    for (StringRef Name : words("CL_DEVICE_EXTENSIONS"))
      addIf(isIdentifier(Name), {Name});
    if (const auto *Features = Fields.getObject("CL_DEVICE_OPENCL_C_FEATURES"))
      for (const auto &Entry : *Features)
        addIf(isIdentifier(Entry.first), {Entry.first});
    bool IsVersion2 = D.Version / 100 == 2;
    bool HasImages = Fields.getBoolean("CL_DEVICE_IMAGE_SUPPORT") == true;
    addIf(HasImages, {"__opencl_c_images"});
    addIf(Fields.getString("CL_DEVICE_PROFILE") != "EMBEDDED_PROFILE" ||
              D.has("cles_khr_int64"),
          {"__opencl_c_int64"});
    addIf(IsVersion2 && HasImages,
          {"__opencl_c_read_write_images", "cl_khr_3d_image_writes",
           "cl_khr_depth_images"});
    addIf(IsVersion2,
          {"__opencl_c_atomic_order_acq_rel", "__opencl_c_atomic_order_seq_cst",
           "__opencl_c_atomic_scope_all_devices",
           "__opencl_c_atomic_scope_device", "__opencl_c_device_enqueue",
           "__opencl_c_generic_address_space", "__opencl_c_pipes",
           "__opencl_c_program_scope_global_variables",
           "__opencl_c_work_group_collective_functions"});
    addIf((IsVersion2 && D.Version >= 210) || D.has("__opencl_c_subgroups"),
          {"cl_khr_subgroups"});
    sort(D.Features);

    if (D.Version >= 300) {
      D.Atomics = number("CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES");
      D.Fences = number("CL_DEVICE_ATOMIC_FENCE_CAPABILITIES");
    } else if (IsVersion2) {
      D.Atomics = D.Fences = UINT64_MAX;
    } else {
      D.Fences = TargetDevice::OrderSequential;
    }
  }

  void readLimits() {
    D.GroupSize = number("CL_DEVICE_MAX_WORK_GROUP_SIZE");
    std::vector<uint64_t> Sides = numbers("CL_DEVICE_MAX_WORK_ITEM_SIZES");
    Sides.resize(D.GroupSides.size(), D.GroupSize);
    copy(Sides, D.GroupSides.begin());
    D.SubGroupSizes = numbers("CL_DEVICE_SUB_GROUP_SIZES_INTEL");
    D.LocalMemory = number("CL_DEVICE_LOCAL_MEM_SIZE");
    D.ConstantBuffer = number("CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE");
    D.ConstantArguments = number("CL_DEVICE_MAX_CONSTANT_ARGS");
    D.ArgumentBytes = number("CL_DEVICE_MAX_PARAMETER_SIZE");
    if (D.has("__opencl_c_program_scope_global_variables"))
      D.GlobalVariable = number("CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE");
    if (D.has("__opencl_c_images")) {
      D.Samplers = number("CL_DEVICE_MAX_SAMPLERS");
      D.ReadImages = number("CL_DEVICE_MAX_READ_IMAGE_ARGS");
      D.WriteImages = number("CL_DEVICE_MAX_WRITE_IMAGE_ARGS");
    }
    if (D.has("__opencl_c_read_write_images"))
      D.ReadWriteImages = number("CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS");
  }

  const json::Object &Fields;
  TargetDevice D;
  StringRef Missing;
};

} // namespace

/// The file has a list of devices for each platform.
static SmallVector<const json::Object *> devicesOf(const json::Value &Root) {
  auto ObjectsOf = [](const json::Object *Parent, StringRef Key) {
    SmallVector<const json::Object *> Objects;
    if (const json::Array *List = Parent ? Parent->getArray(Key) : nullptr)
      for (const json::Value &Item : *List)
        if (const json::Object *Object = Item.getAsObject())
          Objects.push_back(Object);
    return Objects;
  };
  SmallVector<const json::Object *> Devices;
  for (const json::Object *Platform : ObjectsOf(Root.getAsObject(), "devices"))
    Devices.append(ObjectsOf(Platform, "online"));
  return Devices;
}

static Expected<std::vector<TargetDevice>> parseDevices(StringRef Text) {
  Expected<json::Value> Root =
      json::parse(json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text));
  if (!Root)
    return createStringError("not the output of 'clinfo --json': " +
                             toString(Root.takeError()));
  SmallVector<const json::Object *> All = devicesOf(*Root);
  if (All.empty())
    return createStringError("lists no device; expected the output of "
                             "'clinfo --json'");
  std::vector<TargetDevice> Devices;
  for (const json::Object *Fields : All)
    if (DeviceReader Reader(*Fields); !Reader.spirvVersions().empty())
      if (Error E = Reader.read().moveInto(Devices.emplace_back()))
        return E;
  if (Devices.empty())
    return createStringError("none of its devices takes SPIR-V");
  for (const TargetDevice &Device : Devices)
    if (Device.AddressBits != Devices[0].AddressBits)
      return createStringError(
          "'" + Devices[0].Name + "' and '" + Device.Name +
          "' differ in the width of addresses; describe one with 'clinfo "
          "--json -d PLATFORM:DEVICE'");
  return Devices;
}

Expected<std::vector<TargetDevice>> readDeviceFile(StringRef Path) {
  auto File = errorOrToExpected(MemoryBuffer::getFile(Path));
  auto Devices = File ? parseDevices((*File)->getBuffer()) : File.takeError();
  if (!Devices)
    return createStringError(Path + ": " + toString(Devices.takeError()));
  return Devices;
}

ExtensionSet sharedExtensions(ArrayRef<TargetDevice> Devices) {
  ExtensionSet Shared;
  for (StringRef Name : Devices.front().Features)
    if (all_of(Devices, [&](const TargetDevice &D) { return D.has(Name); }))
      Shared.enable(Name);
  return Shared;
}

} // namespace oclc
