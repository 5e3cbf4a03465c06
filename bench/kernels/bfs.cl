typedef struct {
  int first, count;
} Node;

// One level of a breadth-first search.
kernel void bfs(global const Node *nodes, global const int *edges,
                global volatile int *depth, int level, int count) {
  int node = get_global_id(0);
  if (node >= count || depth[node] != level)
    return;
  for (int e = nodes[node].first; e < nodes[node].first + nodes[node].count;
       e++) {
    int next = edges[e];
    if (depth[next] < 0)
      atomic_cmpxchg(&depth[next], -1, level + 1);
  }
}
