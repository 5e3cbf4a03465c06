// Entry points that create and describe images.

#include "Launch/ImageFormat.h"
#include "Runtime/API/Boundary.h"
#include "Runtime/API/ImageShape.h"
#include "Runtime/API/MemoryFlags.h"
#include "Runtime/Core/Memory.h"
#include "Runtime/Core/Transfer.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace oclc;
using namespace oclc::runtime;

/// Fills in the sizes of \p Image, and the pitches of the data that it is made
/// from, if \p HasData.
static Status measure(const cl_image_desc &Description, bool HasData,
                      ImageDescriptor &Image) {
  const ImageShape *Shape = shapeOf(Description.image_type);
  if (!Shape)
    return refuse(CL_INVALID_IMAGE_DESCRIPTOR, "the image type {} is unknown",
                  Hex{Description.image_type});
  if (Description.num_mip_levels || Description.num_samples)
    return refuse(
        CL_INVALID_IMAGE_DESCRIPTOR,
        "the numbers of mip levels and samples must be 0, not {} and {}",
        Description.num_mip_levels, Description.num_samples);
  size_t Width = Description.image_width;
  size_t Height = Shape->HasHeight ? Description.image_height : 1;
  size_t Depth = Shape->HasDepth ? Description.image_depth : 1;
  size_t Layers = Shape->HasLayers ? Description.image_array_size : 1;
  if (std::min({Width, Height, Depth, Layers}) == 0)
    return refuse(CL_INVALID_IMAGE_DESCRIPTOR,
                  "an image of {} x {} x {} with {} layers is empty", Width,
                  Height, Depth, Layers);
  if (std::max({Width, Height, Depth}) > Shape->MaxSize ||
      Layers > device::MaxImageArraySize)
    return refuse(CL_INVALID_IMAGE_SIZE,
                  "an image of {} x {} x {} with {} layers is over the limit "
                  "of {} for a side, or of {} layers",
                  Width, Height, Depth, Layers, Shape->MaxSize,
                  device::MaxImageArraySize);

  size_t RowPitch = Description.image_row_pitch;
  size_t SlicePitch = Shape->hasSlices() ? Description.image_slice_pitch : 0;
  if (!HasData && (RowPitch || SlicePitch))
    return refuse(CL_INVALID_IMAGE_DESCRIPTOR,
                  "without a host pointer the pitches must be 0, not {} and {}",
                  RowPitch, SlicePitch);
  size_t RowBytes = Width * Image.TexelSize;
  RowPitch = RowPitch ? RowPitch : RowBytes;
  size_t Plane = SaturatingMultiply(RowPitch, Height);
  SlicePitch = SlicePitch ? SlicePitch : Plane;
  if (RowPitch < RowBytes || RowPitch % Image.TexelSize != 0)
    return refuse(CL_INVALID_IMAGE_DESCRIPTOR,
                  "the row pitch {} is not {} or more whole texels of {} bytes",
                  RowPitch, Width, Image.TexelSize);
  if (SlicePitch < Plane || SlicePitch % RowPitch != 0)
    return refuse(
        CL_INVALID_IMAGE_DESCRIPTOR,
        "an image's slice pitch {} is not {} or more whole rows of {} bytes",
        SlicePitch, Height, RowPitch);
  if (Status Error =
          checkAllocationSize(SaturatingMultiply(SlicePitch, Depth * Layers),
                              CL_INVALID_IMAGE_SIZE))
    return Error;

  Image.Width = Width;
  Image.Height = Height;
  Image.Depth = Depth * Layers;
  Image.RowPitch = RowPitch;
  Image.SlicePitch = SlicePitch;
  return {};
}

/// Checks the buffer or the image that a new image is to share its data with.
static Status checkParent(const Memory &Parent, cl_mem_object_type Type,
                          cl_image_format Format, ImageDescriptor &Image,
                          size_t GivenPitch) {
  if (Parent.isBuffer()) {
    if (Type != CL_MEM_OBJECT_IMAGE1D_BUFFER && Type != CL_MEM_OBJECT_IMAGE2D)
      return refuse(CL_INVALID_IMAGE_DESCRIPTOR,
                    "an image of the type {} cannot be made from a buffer",
                    Hex{Type});
    return require(Image.SlicePitch <= Parent.Size, CL_INVALID_IMAGE_SIZE,
                   "the image needs {} bytes, but its buffer has {}",
                   Image.SlicePitch, Parent.Size);
  }
  if (Type != CL_MEM_OBJECT_IMAGE2D || Parent.Type != Type)
    return refuse(
        CL_INVALID_IMAGE_DESCRIPTOR,
        "only a 2D image can be made from an image, which must be 2D too");
  if (!areCompatible(Format, Parent.format()))
    return refuse(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                  "an image of {} cannot be viewed as {}",
                  describeFormat(Parent.format()), describeFormat(Format));
  if (Image.Width != Parent.Image.Width ||
      Image.Height != Parent.Image.Height ||
      (GivenPitch && GivenPitch != Parent.Image.RowPitch))
    return refuse(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                  "the new image must have the size {} x {} and the row pitch "
                  "{} of the old",
                  Parent.Image.Width, Parent.Image.Height,
                  Parent.Image.RowPitch);
  Image.RowPitch = Parent.Image.RowPitch;
  Image.SlicePitch = Parent.Image.SlicePitch;
  return {};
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
  else if (Status Error = New->allocate())
    return Error;
  else if (HostPointer)
    copyBox(Owner.Devices[0]->pool(), Placement::dense(New->data(), Size),
            Given, Size);
  New->Image = Image;
  New->Image.Address = reinterpret_cast<uintptr_t>(New->data());
  return New;
}

static Created<Memory> createImage(Context &Owner, cl_mem_flags Flags,
                                   const cl_image_format *Format,
                                   const cl_image_desc *Description,
                                   void *HostPointer) {
  if (Status Error = checkFlags(Flags))
    return Error;
  if (!Format)
    return refuse(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "the format is null");
  if (texelSize(*Format) == 0)
    return refuse(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "{} is no valid format",
                  describeFormat(*Format));
  if (!Description)
    return refuse(CL_INVALID_IMAGE_DESCRIPTOR, "the descriptor is null");
  cl_mem_object_type Type = Description->image_type;
  Memory *Parent = Memory::from(Description->buffer);
  if (!Parent && (Description->buffer || Type == CL_MEM_OBJECT_IMAGE1D_BUFFER))
    return Memory::invalid(Description->buffer, CL_INVALID_IMAGE_DESCRIPTOR);
  if (Parent && &Parent->context() != &Owner)
    return refuse(CL_INVALID_IMAGE_DESCRIPTOR,
                  "the descriptor's memory object is of another context");
  cl_mem_flags AllFlags = Flags;
  if (Status Error = Parent ? inheritFlags(AllFlags, Parent->Flags) : Status())
    return Error;
  if ((AllFlags & ~Flags) & CL_MEM_IMMUTABLE_EXT)
    return refuse(
        CL_INVALID_VALUE,
        "an image of an immutable object needs CL_MEM_IMMUTABLE_EXT too");
  if (Status Error = checkHostPointer(Parent ? 0 : Flags, HostPointer))
    return Error;

  ImageDescriptor Image{.ChannelOrder = int(Format->image_channel_order),
                        .ChannelType = int(Format->image_channel_data_type),
                        .TexelSize = int(texelSize(*Format))};
  if (Status Error = measure(*Description, Parent || HostPointer, Image))
    return Error;
  if (!isSupported(*Format, Type, AllFlags))
    return refuse(CL_IMAGE_FORMAT_NOT_SUPPORTED,
                  "the device lacks {} for the image type {} and the flags {}",
                  describeFormat(*Format), Hex{Type}, Hex{AllFlags});
  if (Parent)
    if (Status Error = checkParent(*Parent, Type, *Format, Image,
                                   Description->image_row_pitch))
      return Error;
  return materialise(Owner, Type, AllFlags, Image, Parent, HostPointer);
}

/// The functions of OpenCL 1.1 have no descriptor to blame.
static Created<Memory> createOldImage(Context &Owner, cl_mem_flags Flags,
                                      const cl_image_format *Format,
                                      cl_image_desc Description,
                                      void *HostPointer) {
  if (Description.image_type == CL_MEM_OBJECT_IMAGE3D &&
      Description.image_depth == 1)
    return refuse(CL_INVALID_IMAGE_SIZE,
                  "this function alone refuses a depth of 1");
  Created<Memory> Result =
      createImage(Owner, Flags, Format, &Description, HostPointer);
  Result.Error.replaceCode(CL_INVALID_IMAGE_DESCRIPTOR, CL_INVALID_IMAGE_SIZE);
  return Result;
}

cl_mem clCreateImageWithProperties(cl_context Handle,
                                   const cl_mem_properties *Properties,
                                   cl_mem_flags Flags,
                                   const cl_image_format *Format,
                                   const cl_image_desc *Description,
                                   void *HostPointer, cl_int *ErrorOut) {
  return createIn<Context>(
      Handle, ErrorOut, [&](Context &Owner) -> Created<Memory> {
        std::vector<cl_mem_properties> List = copyProperties(Properties);
        if (Status Error = checkProperties(List, {}, CL_INVALID_PROPERTY))
          return Error;
        Created<Memory> Result =
            createImage(Owner, Flags, Format, Description, HostPointer);
        if (Result.New)
          Result.New->Properties = std::move(List);
        return Result;
      });
}

cl_mem clCreateImage(cl_context Handle, cl_mem_flags Flags,
                     const cl_image_format *Format,
                     const cl_image_desc *Description, void *HostPointer,
                     cl_int *ErrorOut) {
  return createIn<Context>(Handle, ErrorOut, [&](Context &Owner) {
    return createImage(Owner, Flags, Format, Description, HostPointer);
  });
}

cl_mem clCreateImage2D(cl_context Handle, cl_mem_flags Flags,
                       const cl_image_format *Format, size_t Width,
                       size_t Height, size_t RowPitch, void *HostPointer,
                       cl_int *ErrorOut) {
  return createIn<Context>(Handle, ErrorOut, [&](Context &Owner) {
    return createOldImage(
        Owner, Flags, Format,
        {CL_MEM_OBJECT_IMAGE2D, Width, Height, 1, 0, RowPitch}, HostPointer);
  });
}

cl_mem clCreateImage3D(cl_context Handle, cl_mem_flags Flags,
                       const cl_image_format *Format, size_t Width,
                       size_t Height, size_t Depth, size_t RowPitch,
                       size_t SlicePitch, void *HostPointer, cl_int *ErrorOut) {
  return createIn<Context>(Handle, ErrorOut, [&](Context &Owner) {
    return createOldImage(
        Owner, Flags, Format,
        {CL_MEM_OBJECT_IMAGE3D, Width, Height, Depth, 0, RowPitch, SlicePitch},
        HostPointer);
  });
}

cl_int clGetSupportedImageFormats(cl_context Handle, cl_mem_flags Flags,
                                  cl_mem_object_type Type, cl_uint Capacity,
                                  cl_image_format *Out, cl_uint *CountOut) {
  return callOn<Context>(Handle, [&](Context &) {
    if (Status Error =
            checkFlags(Flags & ~cl_mem_flags(CL_MEM_KERNEL_READ_AND_WRITE)))
      return Error;
    if (!shapeOf(Type))
      return refuse(CL_INVALID_VALUE, "{} is no type of image", Hex{Type});
    if (Status Error = Out ? checkRoom(Out, Capacity, CountOut) : Status())
      return Error;
    std::vector<cl_image_format> Formats = supportedFormats(Type, Flags);
    if (Out)
      copy(ArrayRef(Formats).take_front(Capacity), Out);
    setIfWanted(CountOut, Formats.size());
    return Status();
  });
}

static Status describeImage(Memory &Self, Reply R) {
  if (Status Error = Self.checkKind(MemoryKind::Image))
    return Error;
  const ImageDescriptor &Image = Self.Image;
  const ImageShape &Shape = *shapeOf(Self.Type);
  Memory *Parent = Self.parent();
  switch (R.Name) {
  case CL_IMAGE_FORMAT:
    return R.value<cl_image_format>(Self.format());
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
    return R.unknown();
  }
}

cl_int clGetImageInfo(cl_mem Handle, cl_image_info Name, size_t Capacity,
                      void *Out, size_t *SizeOut) {
  return answer<Memory>(Handle, {Name, Capacity, Out, SizeOut}, describeImage);
}
