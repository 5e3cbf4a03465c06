// A matrix in compressed sparse rows times a vector.
kernel void spmv(global const int *starts, global const int *columns,
                 global const float *values, global const float *x,
                 global float *y, int rows) {
  int row = get_global_id(0);
  if (row < rows) {
    float sum = 0;
    for (int j = starts[row]; j < starts[row + 1]; j++)
      sum += values[j] * x[columns[j]];
    y[row] = sum;
  }
}
