// Ambient occlusion of spheres on a floor.
#include "vector.isph"

#define SPHERES 3
#define SAMPLES 64
#define FLOOR -0.5f
#define FAR 1e9f

struct Sphere {
  float x, y, z, radius;
};

struct Hit {
  float distance;
  float3 normal;
};

static inline Hit trace(const uniform Sphere spheres[], float3 origin, float3 direction) {
  Hit hit;
  hit.distance = FAR;
  hit.normal = make(0, 1, 0);
  if (direction.y < 0)
    hit.distance = (FLOOR - origin.y) / direction.y;
  for (uniform int i = 0; i < SPHERES; i++) {
    float3 offset = origin - make(spheres[i].x, spheres[i].y, spheres[i].z);
    uniform float radius = spheres[i].radius;
    float b = dot(offset, direction);
    float square = b * b - dot(offset, offset) + radius * radius;
    if (square > 0) {
      float t = -b - sqrt(square);
      if (and(t > 0, t < hit.distance)) {
        hit.distance = t;
        hit.normal = (offset + t * direction) / radius;
      }
    }
  }
  return hit;
}

static inline float draw(unsigned int &state) {
  state = state * 1664525 + 1013904223;
  return (int)(state >> 8) * 0x1p-24f;
}

task void row(const uniform Sphere spheres[], uniform float out[], uniform int size) {
  uniform int y = taskIndex;
  uniform float step = 2.0f / size;
  foreach (x = 0 ... size) {
    float3 view = normalize(make((x + 0.5f) * step - 1, 1 - (y + 0.5f) * step, -1));
    Hit seen = trace(spheres, make(0, 0, 0), view);
    int open = 0;
    cif (seen.distance < FAR) {
      float3 normal = seen.normal;
      float3 point = seen.distance * view + 1e-3f * normal;
      float sideways = abs(normal.x) < 0.6f ? 1.0f : 0.0f;
      float3 u = normalize(cross(make(sideways, 1 - sideways, 0), normal));
      float3 v = cross(normal, u);
      unsigned int state = (y * size + x) * 2654435761u;
      for (uniform int i = 0; i < SAMPLES; i++) {
        float square = draw(state), angle = 2 * PI * draw(state);
        float sine, cosine, radius = sqrt(square);
        sincos(angle, &sine, &cosine);
        float3 ray = radius * cosine * u + radius * sine * v + sqrt(1 - square) * normal;
        Hit blocker = trace(spheres, point, ray);
        if (blocker.distance >= FAR)
          open++;
      }
    }
    out[y * size + x] = (float)open / SAMPLES;
  }
}

export void occlusion(const uniform Sphere spheres[], uniform float out[], uniform int size) {
  launch[size] row(spheres, out, size);
}
