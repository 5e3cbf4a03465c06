// Entry points that create and describe images.

#include "Runtime/API/Boundary.h"
#include "Runtime/API/ImageShape.h"
#include "Runtime/API/MemoryFlags.h"
#include "Runtime/Core/ImageFormat.h"
#include "Runtime/Core/Memory.h"
#include "Runtime/Core/Platform.h"
#include "Runtime/Core/Transfer.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace oclc;
using namespace oclc::runtime;

/// Fills in the sizes of \p Image, and the pitches of the data that it is made
/// from, if \p HasData.
static cl_int measure(const cl_image_desc &Description, bool HasData,
                      ImageDescriptor &Image) {
  const ImageShape *Shape = shapeOf(Description.image_type);
  if (!Shape || Description.num_mip_levels || Description.num_samples)
    return CL_INVALID_IMAGE_DESCRIPTOR;
  size_t Width = Description.image_width;
  size_t Height = Shape->HasHeight ? Description.image_height : 1;
  size_t Depth = Shape->HasDepth ? Description.image_depth : 1;
  size_t Layers = Shape->HasLayers ? Description.image_array_size : 1;
  if (std::min({Width, Height, Depth, Layers}) == 0)
    return CL_INVALID_IMAGE_DESCRIPTOR;
  if (std::max({Width, Height, Depth}) > Shape->MaxSize ||
      Layers > device::MaxImageArraySize)
    return CL_INVALID_IMAGE_SIZE;

  size_t RowPitch = Description.image_row_pitch;
  size_t SlicePitch = Shape->hasSlices() ? Description.image_slice_pitch : 0;
  if (!HasData && (RowPitch || SlicePitch))
    return CL_INVALID_IMAGE_DESCRIPTOR;
  size_t RowBytes = Width * Image.TexelSize;
  RowPitch = RowPitch ? RowPitch : RowBytes;
  size_t Plane = SaturatingMultiply(RowPitch, Height);
  SlicePitch = SlicePitch ? SlicePitch : Plane;
  if (RowPitch < RowBytes || RowPitch % Image.TexelSize != 0 ||
      SlicePitch < Plane || SlicePitch % RowPitch != 0)
    return CL_INVALID_IMAGE_DESCRIPTOR;
  if (SaturatingMultiply(SlicePitch, Depth * Layers) >
      Device::get().MaxAllocation)
    return CL_INVALID_IMAGE_SIZE;

  Image.Width = Width;
  Image.Height = Height;
  Image.Depth = Depth * Layers;
  Image.RowPitch = RowPitch;
  Image.SlicePitch = SlicePitch;
  return CL_SUCCESS;
}

/// Checks the buffer or the image that a new image is to share its data with.
static cl_int checkParent(const Memory &Parent, cl_mem_object_type Type,
                          cl_image_format Format, ImageDescriptor &Image,
                          size_t GivenPitch) {
  if (Parent.isBuffer()) {
    if (Type != CL_MEM_OBJECT_IMAGE1D_BUFFER && Type != CL_MEM_OBJECT_IMAGE2D)
      return CL_INVALID_IMAGE_DESCRIPTOR;
    return Image.SlicePitch <= Parent.Size ? CL_SUCCESS : CL_INVALID_IMAGE_SIZE;
  }
  if (Type != CL_MEM_OBJECT_IMAGE2D || Parent.Type != Type)
    return CL_INVALID_IMAGE_DESCRIPTOR;
  if (!areCompatible(Format, Parent.format()) ||
      Image.Width != Parent.Image.Width ||
      Image.Height != Parent.Image.Height ||
      (GivenPitch && GivenPitch != Parent.Image.RowPitch))
    return CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
  Image.RowPitch = Parent.Image.RowPitch;
  Image.SlicePitch = Parent.Image.SlicePitch;
  return CL_SUCCESS;
}

/// Gives a checked image its data. Memory of our own has no gaps.
static Created<Memory> materialise(Context &Owner, cl_mem_object_type Type,
                                   cl_mem_flags Flags, ImageDescriptor Image,
                                   Memory *Parent, void *HostPointer) {
  Placement Given{static_cast<char *>(HostPointer), Image.RowPitch,
                  Image.SlicePitch};
  Extent Size{size_t(Image.Width) * Image.TexelSize, size_t(Image.Height),
              size_t(Image.Depth)};
  bool OwnsData = !Parent && !(Flags & CL_MEM_USE_HOST_PTR);
  if (OwnsData) {
    Image.RowPitch = Size.RowBytes;
    Image.SlicePitch = Size.RowBytes * Size.Rows;
  }
  auto New =
      Ref<Memory>::make(Owner, Type, Flags, Image.SlicePitch * Image.Depth);
  if (Parent)
    New->viewPartOf(*Parent, 0);
  else if (!OwnsData)
    New->useHostMemory(HostPointer);
  else if (!New->allocate())
    return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  else if (HostPointer)
    copyBox(Placement::dense(New->data(), Size), Given, Size);
  New->Image = Image;
  New->Image.Address = reinterpret_cast<uintptr_t>(New->data());
  return New;
}

static Created<Memory> createImage(Context *Owner, cl_mem_flags Flags,
                                   const cl_image_format *Format,
                                   const cl_image_desc *Description,
                                   void *HostPointer) {
  if (!Owner)
    return Context::Invalid;
  if (!areValidFlags(Flags))
    return CL_INVALID_VALUE;
  if (!Format || texelSize(*Format) == 0)
    return CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
  if (!Description)
    return CL_INVALID_IMAGE_DESCRIPTOR;
  cl_mem_object_type Type = Description->image_type;
  Memory *Parent = Memory::from(Description->buffer);
  if (Parent ? Parent->Owner.get() != Owner
             : Description->buffer || Type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
    return CL_INVALID_IMAGE_DESCRIPTOR;
  std::optional<cl_mem_flags> AllFlags =
      Parent ? inheritFlags(Flags, Parent->Flags) : Flags;
  if (!AllFlags)
    return CL_INVALID_VALUE;
  if (!matchesHostPointer(Flags, HostPointer))
    return CL_INVALID_HOST_PTR;

  ImageDescriptor Image{.ChannelOrder = int(Format->image_channel_order),
                        .ChannelType = int(Format->image_channel_data_type),
                        .TexelSize = int(texelSize(*Format))};
  if (cl_int Error = measure(*Description, Parent || HostPointer, Image))
    return Error;
  if (!isSupported(*Format, Type, *AllFlags))
    return CL_IMAGE_FORMAT_NOT_SUPPORTED;
  if (Parent)
    if (cl_int Error = checkParent(*Parent, Type, *Format, Image,
                                   Description->image_row_pitch))
      return Error;
  return materialise(*Owner, Type, *AllFlags, Image, Parent, HostPointer);
}

/// The functions of OpenCL 1.1 have no descriptor to blame.
static Created<Memory> createOldImage(cl_context Owner, cl_mem_flags Flags,
                                      const cl_image_format *Format,
                                      cl_image_desc Description,
                                      void *HostPointer) {
  Created<Memory> Result = createImage(Context::from(Owner), Flags, Format,
                                       &Description, HostPointer);
  if (Result.Error == CL_INVALID_IMAGE_DESCRIPTOR)
    return CL_INVALID_IMAGE_SIZE;
  return Result;
}

cl_mem clCreateImageWithProperties(cl_context Owner,
                                   const cl_mem_properties *Properties,
                                   cl_mem_flags Flags,
                                   const cl_image_format *Format,
                                   const cl_image_desc *Description,
                                   void *HostPointer, cl_int *ErrorOut) {
  if (Context::from(Owner) && Properties && *Properties != 0)
    return deliver<Memory>(CL_INVALID_PROPERTY, ErrorOut);
  Created<Memory> Result = createImage(Context::from(Owner), Flags, Format,
                                       Description, HostPointer);
  if (Result.New)
    Result.New->HasPropertyList = Properties;
  return deliver(std::move(Result), ErrorOut);
}

cl_mem clCreateImage(cl_context Owner, cl_mem_flags Flags,
                     const cl_image_format *Format,
                     const cl_image_desc *Description, void *HostPointer,
                     cl_int *ErrorOut) {
  return clCreateImageWithProperties(Owner, nullptr, Flags, Format, Description,
                                     HostPointer, ErrorOut);
}

cl_mem clCreateImage2D(cl_context Owner, cl_mem_flags Flags,
                       const cl_image_format *Format, size_t Width,
                       size_t Height, size_t RowPitch, void *HostPointer,
                       cl_int *ErrorOut) {
  cl_image_desc Description{
      CL_MEM_OBJECT_IMAGE2D, Width, Height, 1, 0, RowPitch};
  return deliver(createOldImage(Owner, Flags, Format, Description, HostPointer),
                 ErrorOut);
}

cl_mem clCreateImage3D(cl_context Owner, cl_mem_flags Flags,
                       const cl_image_format *Format, size_t Width,
                       size_t Height, size_t Depth, size_t RowPitch,
                       size_t SlicePitch, void *HostPointer, cl_int *ErrorOut) {
  // This function alone refuses a depth of 1.
  cl_image_desc Description{CL_MEM_OBJECT_IMAGE3D,
                            Width,
                            Height,
                            Depth > 1 ? Depth : 0,
                            0,
                            RowPitch,
                            SlicePitch};
  return deliver(createOldImage(Owner, Flags, Format, Description, HostPointer),
                 ErrorOut);
}

cl_int clGetSupportedImageFormats(cl_context Owner, cl_mem_flags Flags,
                                  cl_mem_object_type Type, cl_uint Capacity,
                                  cl_image_format *Out, cl_uint *CountOut) {
  if (!Context::from(Owner))
    return Context::Invalid;
  if (!areValidFlags(Flags & ~cl_mem_flags(CL_MEM_KERNEL_READ_AND_WRITE)) ||
      !shapeOf(Type) || (Out && Capacity == 0))
    return CL_INVALID_VALUE;
  std::vector<cl_image_format> Formats = supportedFormats(Type, Flags);
  if (Out)
    copy(ArrayRef(Formats).take_front(Capacity), Out);
  setIfWanted(CountOut, Formats.size());
  return CL_SUCCESS;
}

cl_int clGetImageInfo(cl_mem Handle, cl_image_info Name, size_t Capacity,
                      void *Out, size_t *SizeOut) {
  Memory *Self = Memory::from(Handle);
  if (!Self || Self->isBuffer())
    return Memory::Invalid;
  const ImageDescriptor &Image = Self->Image;
  const ImageShape &Shape = *shapeOf(Self->Type);
  Memory *Parent = Self->parent();
  Reply R{Capacity, Out, SizeOut};
  switch (Name) {
  case CL_IMAGE_FORMAT:
    return R.value<cl_image_format>(Self->format());
  case CL_IMAGE_ELEMENT_SIZE:
    return R.value<size_t>(Image.TexelSize);
  case CL_IMAGE_ROW_PITCH:
    return R.value<size_t>(Image.RowPitch);
  case CL_IMAGE_SLICE_PITCH:
    return R.value<size_t>(Shape.hasSlices() ? Image.SlicePitch : 0);
  case CL_IMAGE_WIDTH:
    return R.value<size_t>(Image.Width);
  case CL_IMAGE_HEIGHT:
    return R.value<size_t>(Shape.HasHeight ? Image.Height : 0);
  case CL_IMAGE_DEPTH:
    return R.value<size_t>(Shape.HasDepth ? Image.Depth : 0);
  case CL_IMAGE_ARRAY_SIZE:
    return R.value<size_t>(Shape.HasLayers ? Image.Depth : 0);
  case CL_IMAGE_BUFFER:
    return R.value<cl_mem>(Parent && Parent->isBuffer() ? Parent->handle()
                                                        : nullptr);
  case CL_IMAGE_NUM_MIP_LEVELS:
  case CL_IMAGE_NUM_SAMPLES:
    return R.value<cl_uint>(0);
  default:
    return CL_INVALID_VALUE;
  }
}
