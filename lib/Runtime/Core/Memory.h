// Buffers, images and pipes. The host and the device share one copy of the
// data.

#ifndef OCLC_RUNTIME_CORE_MEMORY_H
#define OCLC_RUNTIME_CORE_MEMORY_H

#include "Program/ImageABI.h"
#include "Runtime/Check/Session.h"
#include "Runtime/Core/Context.h"

#include <unordered_set>

namespace oclc::runtime {

enum class MemoryKind { Buffer, Image, Pipe };

/// As in "a buffer".
inline const char *nameOf(MemoryKind Kind) {
  constexpr const char *Names[] = {"a buffer", "an image", "a pipe"};
  return Names[int(Kind)];
}

class Memory
    : public Object<Memory, cl_mem, Tag::Memory, CL_INVALID_MEM_OBJECT> {
public:
  /// The object is usable once one of the three functions below has given it
  /// its data.
  Memory(Context &Owner, cl_mem_object_type Type, cl_mem_flags Flags,
         size_t Size)
      : Object(&Owner), Owner(&Owner), Type(Type), Flags(Flags), Size(Size) {}
  ~Memory() {
    OnDestruction.run();
    retire(std::move(Storage), Owner->Spares);
  }

  Status allocate() {
    Storage = Owner->Spares.take(Size);
    Data = Storage.data();
    if (Storage)
      Checked = enlist(Data, Size, Flags, !isBuffer());
    return require(bool(Storage), CL_MEM_OBJECT_ALLOCATION_FAILURE,
                   "the system has no {} bytes to give", Size);
  }
  void useHostMemory(void *Pointer) {
    Data = static_cast<char *>(Pointer);
    if (check::Session::get())
      shareChecks(Owner->Shared.blockAt(Pointer).Checked);
  }
  void viewPartOf(Memory &Whole, size_t Offset) {
    Parent = &Whole;
    Data = Whole.Data + Offset;
    if (Whole.Checked)
      shareChecks(Whole.Checked);
  }

  char *data() const { return Data; }
  /// What a sub-buffer or an image was made from, or null.
  Memory *parent() const { return Parent.get(); }
  bool isBuffer() const { return Type == CL_MEM_OBJECT_BUFFER; }
  MemoryKind kind() const {
    return isBuffer()                   ? MemoryKind::Buffer
           : Type == CL_MEM_OBJECT_PIPE ? MemoryKind::Pipe
                                        : MemoryKind::Image;
  }
  const char *kindName() const { return nameOf(kind()); }
  Status checkKind(MemoryKind Wanted) const {
    return require(kind() == Wanted, Invalid, "{} was given in place of {}",
                   kindName(), nameOf(Wanted));
  }
  /// What a kernel gets for it.
  const void *argument() const {
    return kind() == MemoryKind::Image ? static_cast<const void *>(&Image)
                                       : Data;
  }
  cl_image_format format() const {
    return {cl_uint(Image.ChannelOrder), cl_uint(Image.ChannelType)};
  }

  void addMapping(void *Pointer) {
    std::lock_guard Guard(Lock);
    Mappings.insert(Pointer);
  }
  /// Fails unless \p Pointer is mapped.
  bool removeMapping(void *Pointer) {
    std::lock_guard Guard(Lock);
    return bool(Mappings.extract(Pointer));
  }
  size_t mappingCount() {
    std::lock_guard Guard(Lock);
    return Mappings.size();
  }

  const Ref<Context> Owner;
  const cl_mem_object_type Type;
  const cl_mem_flags Flags;
  const size_t Size;
  std::vector<cl_mem_properties> Properties;
  ImageDescriptor Image = {};
  DestructorCallbacks OnDestruction;
  /// Null except under oclc-check.
  std::shared_ptr<check::Block> Checked;

private:
  /// \p Whole is null for memory that the host has allocated.
  void shareChecks(const std::shared_ptr<check::Block> &Whole) {
    Checked = Whole ? Whole : std::make_shared<check::Block>(Data, Size);
    // The checker does not follow which texels are initialised.
    if (size_t Offset = Data - Checked->Start; !isBuffer())
      Checked->write(Offset, std::min(Size, Checked->Size - Offset));
  }

  char *Data = nullptr;
  Allocation Storage;
  Ref<Memory> Parent;
  std::mutex Lock;
  std::unordered_multiset<void *> Mappings;
};

} // namespace oclc::runtime

#endif
