#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// The distance on Earth, in kilometres, from each point to one place.
kernel void haversine(global const double *latitude,
                      global const double *longitude, global double *out,
                      double lat0, double lon0, int n) {
  int i = get_global_id(0);
  if (i >= n)
    return;
  double a = sin((latitude[i] - lat0) / 2), b = sin((longitude[i] - lon0) / 2);
  out[i] = 12742 * asin(sqrt(a * a + cos(lat0) * cos(latitude[i]) * b * b));
}
