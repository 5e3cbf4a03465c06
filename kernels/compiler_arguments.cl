// Kernel arguments of all kinds, and the layout of vectors and structs.

typedef struct {
  char tag;
  short3 triple;
  int counts[3];
  long total;
} Settings;

// Each work-item changes its own copy of the struct.
kernel void compiler_struct_argument(char before, Settings settings,
                                     short after, global long *out) {
  int i = get_global_id(0);
  settings.counts[i % 3] += i;
  out[i] = settings.total + settings.tag * settings.triple.z +
           settings.counts[i / 3 % 3] + before * after;
}

// Values of all sizes, in an order that needs padding.
kernel void compiler_value_arguments(uchar a, long b, char3 c, float d,
                                     ushort16 e, short f, int3 g, ulong2 h,
                                     global long8 *out) {
  *out = (long8)(a, b, c.z, d, e.sf, f, g.z, h.y);
}

// Local arguments and variables do not overlap, and are aligned for their type.
kernel void compiler_local_arguments(local char *bytes, local long16 *wide,
                                     global int *none, global int *out) {
  local char flag;
  local int4 quads[5];
  int me = get_local_id(0), other = 4 - me;
  bytes[me] = me;
  wide[me] = 10 * me;
  quads[me] = 100 * me;
  if (me == 0)
    flag = none == 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  int misaligned = (size_t)wide % 128 + (size_t)quads % 16;
  out[get_global_id(0)] =
      bytes[other] + wide[other].sf + quads[other].w + 1000 * flag + misaligned;
}

// A vector of three takes the room of four, except under vload3 and vstore3.
kernel void compiler_vec3_layout(global const short3 *padded,
                                 global int *packed) {
  size_t i = get_global_id(0);
  short3 pair[2] = {padded[i], (short3)sizeof(Settings)};
  vstore3(convert_int3(pair[i % 2].zyx + pair[1 - i % 2]), i, packed);
}

// The quotient is unspecified, but the comparison after it is not.
kernel void compiler_division_by_zero(global const int *in, int common,
                                      global int *quotients, global int *out) {
  size_t i = get_global_id(0);
  int divisor = in[i];
  quotients[i] = INT_MIN / divisor + INT_MIN % divisor + 7 / common;
  out[i] = (divisor == 0) + 2 * (divisor == -1) + 4 * (common == 0);
}

// An initial value has the padding of its vectors too.
constant Settings Presets[] = {{1, {2, 3, 4}, {5, 6, 7}, 8},
                               {11, {12, 13, 14}, {15, 16, 17}, 18}};
constant uchar3 Colors[] = {{21, 22, 23}, {31, 32, 33}};

kernel void compiler_vec3_initializer(global int4 *out) {
  size_t i = get_global_id(0);
  out[i] = (int4)(Presets[i].triple.z, Presets[i].counts[i], Presets[i].total,
                  Colors[i].x);
}
