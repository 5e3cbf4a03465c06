// Counts the leaves of a tree of boxes that each query overlaps. A box is its
// two corners, and node n has the children 2n and 2n + 1.
kernel void box_query(global const float4 *boxes, global const float4 *queries,
                      global int *out, int leaves) {
  float4 query = queries[get_global_id(0)];
  int stack[24], top = 0, found = 0;
  stack[top++] = 1;
  while (top) {
    int node = stack[--top];
    float4 box = boxes[node];
    if (any(box.xy > query.zw) || any(box.zw < query.xy))
      continue;
    if (node >= leaves) {
      found++;
    } else {
      stack[top++] = 2 * node + 1;
      stack[top++] = 2 * node;
    }
  }
  out[get_global_id(0)] = found;
}
