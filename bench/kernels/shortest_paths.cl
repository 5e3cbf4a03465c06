// The step of Floyd and Warshall's algorithm that allows paths through k.
kernel void shortest_paths(global uint *distance, uint nodes, uint k) {
  uint to = get_global_id(0), from = get_global_id(1);
  uint through = distance[from * nodes + k] + distance[k * nodes + to];
  if (through < distance[from * nodes + to])
    distance[from * nodes + to] = through;
}
