#include "Driver/Reflection.h"

#include "Backend/Passes/ArgumentTypes.h"
#include "Backend/Passes/KernelDescription.h"
#include "Driver/NeededExtensions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace oclc {

/// Changes only if a member goes away or takes a new meaning.
static constexpr int SchemaVersion = 1;

/// A name from SPIR-V or an `asm` label may be any bytes.
static std::string text(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

/// Writes the attribute "struct".
static void writeRecord(json::OStream &J, const DataType &Type,
                        ArrayRef<RecordLayout> Records) {
  if (Type.Kind != BaseKind::Record)
    return J.attribute("struct", nullptr);
  const RecordLayout &Record = Records[Type.Record];
  auto WriteMember = [&](const RecordMember &Member) {
    J.attribute("name", text(Member.Name));
    J.attribute("type", text(Member.TypeName));
    J.attribute("offset", Member.Offset);
    J.attribute("size", Member.Size);
    writeRecord(J, Member.Type.hasPointer() ? DataType() : Member.Type,
                Records);
  };
  J.attributeObject("struct", [&] {
    J.attribute("name", text(Record.Name));
    J.attribute("union", Record.IsUnion);
    J.attribute("size", Record.Size);
    J.attribute("alignment", Record.Alignment);
    J.attributeArray("members", [&] {
      for (const RecordMember &Member : Record.Members)
        J.object([&] { WriteMember(Member); });
    });
  });
}

static void writeArgument(json::OStream &J, const Argument &Parameter) {
  constexpr const char *Kinds[] = {"value",   "buffer", "local", "image",
                                   "sampler", "pipe",   "queue"};
  constexpr const char *Spaces[] = {"private", "global", "constant", "local",
                                    "generic"};
  constexpr const char *Accesses[] = {"none", "read_only", "write_only",
                                      "read_write"};
  KernelArgument A = describeArgument(Parameter);
  J.attribute("name", text(A.Name));
  J.attribute("type", text(A.TypeName));
  J.attribute("kind", Kinds[unsigned(A.Kind)]);
  J.attribute("address_space", Spaces[std::min(A.Space, GenericSpace)]);
  J.attribute("access", Accesses[unsigned(A.Access)]);
  J.attribute("const", A.IsConst);
  J.attribute("restrict", A.IsRestrict);
  J.attribute("volatile", A.IsVolatile);
  J.attribute("size", A.Size);
  J.attribute("alignment", A.Alignment);
  ArgumentType Type = typeOfArgument(Parameter);
  writeRecord(J, Type.Type, Type.Records);
}

static void writeKernel(json::OStream &J, const Function &Kernel) {
  KernelInfo Info = describeKernel(Kernel);
  J.attribute("name", text(Info.Name));
  J.attributeArray("arguments", [&] {
    for (const Argument &A : Kernel.args())
      J.object([&] { writeArgument(J, A); });
  });
  J.attribute("required_work_group_size",
              Info.RequiredGroupSize[0]
                  ? json::Value(json::Array(Info.RequiredGroupSize))
                  : nullptr);
  J.attribute("uniform_work_groups", Info.NeedsUniformGroups);
  J.attribute("local_memory", Info.LocalMemorySize);
  J.attribute("extensions", json::Array(neededExtensions(Kernel)));
}

std::string describeProgram(const Module &M, const Target &Machine) {
  std::string Text;
  raw_string_ostream OS(Text);
  json::OStream J(OS, /*IndentSize=*/2);
  J.object([&] {
    J.attribute("schema", SchemaVersion);
    J.attribute("target", Machine.Name);
    J.attribute("address_bits", Machine.PointerBits);
    J.attributeArray("kernels", [&] {
      // The kernels that Clang makes for enqueued blocks have no such metadata.
      for (const Function &F : M)
        if (isKernel(F) && F.hasMetadata("kernel_arg_addr_space"))
          J.object([&] { writeKernel(J, F); });
    });
  });
  return Text + "\n";
}

} // namespace oclc
