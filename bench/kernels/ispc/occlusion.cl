// Ambient occlusion of spheres on a floor. A sphere is its centre and its radius.
#define SPHERES 3
#define SAMPLES 64
#define FLOOR -0.5f
#define FAR 1e9f

typedef struct {
  float distance;
  float3 normal;
} Hit;

Hit trace(global const float4 *spheres, float3 origin, float3 direction) {
  Hit hit = {FAR, (float3)(0, 1, 0)};
  if (direction.y < 0)
    hit.distance = (FLOOR - origin.y) / direction.y;
  for (int i = 0; i < SPHERES; i++) {
    float3 offset = origin - spheres[i].xyz;
    float radius = spheres[i].w, b = dot(offset, direction);
    float square = b * b - dot(offset, offset) + radius * radius;
    if (square > 0) {
      float t = -b - sqrt(square);
      if (t > 0 && t < hit.distance) {
        hit.distance = t;
        hit.normal = (offset + t * direction) / radius;
      }
    }
  }
  return hit;
}

float draw(uint *state) {
  *state = *state * 1664525 + 1013904223;
  return (int)(*state >> 8) * 0x1p-24f;
}

kernel void occlusion(global const float4 *restrict spheres, global float *restrict out,
                      int size) {
  int x = get_global_id(0), y = get_global_id(1);
  float step = 2.0f / size;
  float3 view = normalize((float3)((x + 0.5f) * step - 1, 1 - (y + 0.5f) * step, -1));
  Hit seen = trace(spheres, 0, view);
  int open = 0;
  if (seen.distance < FAR) {
    float3 normal = seen.normal, point = seen.distance * view + 1e-3f * normal;
    float3 axis = fabs(normal.x) < 0.6f ? (float3)(1, 0, 0) : (float3)(0, 1, 0);
    float3 u = normalize(cross(axis, normal)), v = cross(normal, u);
    uint state = (y * size + x) * 2654435761u;
    for (int i = 0; i < SAMPLES; i++) {
      float square = draw(&state), angle = 2 * M_PI_F * draw(&state);
      float cosine, sine = sincos(angle, &cosine), radius = sqrt(square);
      float3 ray = radius * cosine * u + radius * sine * v + sqrt(1 - square) * normal;
      if (trace(spheres, point, ray).distance >= FAR)
        open++;
    }
  }
  out[y * size + x] = (float)open / SAMPLES;
}
