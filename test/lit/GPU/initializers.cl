// A vector of three takes the room of four in an initial value too.

// RUN: oclc --target=nvptx64 %s -o - | FileCheck %s

// CHECK-DAG: rows[16] = {0, 0, 0, 0, 1, 2, 3, 0, 0, 0, 0, 0, 4, 5, 6
constant uchar3 rows[] = {0, {1, 2, 3}, 0, {4, 5, 6}};

// CHECK-DAG: records[24] = {7, 0, 0, 0, 1, 2, 3, 0, 8, 0, 0, 0, 9, 0, 0, 0, 4, 5, 6, 0, 10
constant struct {
  uchar before;
  uchar3 middle;
  uchar after;
} records[] = {{7, {1, 2, 3}, 8}, {9, {4, 5, 6}, 10}};

kernel void k(global int *out, int i) { *out = rows[i].z + records[i].after; }
