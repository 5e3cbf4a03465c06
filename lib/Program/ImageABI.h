// An image as CPU code sees it. Both C++ and OpenCL C include this file, and it
// is part of the launch ABI.

#ifndef OCLC_PROGRAM_IMAGEABI_H
#define OCLC_PROGRAM_IMAGEABI_H

/// The texel at (x, y, z) starts at Address + z * SlicePitch + y * RowPitch +
/// x * TexelSize. The layer of an array, 1D or 2D, takes the place of z.
struct ImageDescriptor {
  unsigned long Address;
  unsigned long RowPitch;
  unsigned long SlicePitch;
  int Width;
  int Height;       ///< 1 for 1D images and their arrays.
  int Depth;        ///< The number of layers of an array; 1 if there is no z.
  int ChannelOrder; ///< A cl_channel_order, which equals its CLK_ constant.
  int ChannelType;  ///< A cl_channel_type, likewise.
  int TexelSize;
};

#endif
