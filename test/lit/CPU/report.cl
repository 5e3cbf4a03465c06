// --report names what costs the most first, with its cause and what to try.
// RUN: oclc -cl-std=CL3.0 --target=x86_64 -mcpu=znver4 --report %s -o %t.bin \
// RUN:   | FileCheck %s --implicit-check-not=remark:
// RUN: oclc -cl-std=CL3.0 --target=x86_64 -mcpu=znver4 --report=json %s -o %t.json.bin \
// RUN:   | python3 -m json.tool | FileCheck %s --check-prefix=JSON
// RUN: not oclc --target=nvptx64 --report=json %s 2>&1 | FileCheck %s --check-prefix=GPU
// GPU: error: '--report=json' is only for CPU targets

// Each kernel of the example has its remark, and loses it once it is tuned.
// DEFINE: %{kinds} = oclc --target=x86_64 -mcpu=znver4 --report=json -S -emit-llvm -o %t.ll \
// DEFINE:   %{root}/examples/tuning/remarks.cl
// RUN: %{kinds} | sed -n 's/ *"kind": //p' | uniq | tr -d '\n' | FileCheck %s --check-prefix=SLOW
// SLOW: "gather","scatter","double","math","division","atomic","private-array",{{$}}
// RUN: %{kinds} -DTUNED | not grep -E '"(gather|scatter|double|division|private-array)"'

#define ID get_global_id(0)

// Only huge arguments take sin off its short path, and a small power is a product.
// CHECK-LABEL: kernel waves
// CHECK:       report.cl:[[#@LINE+3]]:11: remark: 'sin' takes many instructions {{.*}} [math]
// CHECK:       note: use native_sin
kernel void waves(global float *a) {
  a[ID] = sin(a[ID]);
}
// CHECK-LABEL: kernel cubes
kernel void cubes(global float *a) { a[ID] = pow(a[ID], 3); }

// CHECK-LABEL: kernel sparse
// CHECK-NEXT:  vector width: 1{{$}}
// CHECK-COUNT-3: report.cl:[[#@LINE+5]]:{{.*}} remark: {{.*}}indices that come from {{.*}}one work-item at a time
kernel void sparse(global const int *starts, global const int *columns,
                   global const float *values, global float *x) {
  float sum = 0;
  for (int k = starts[ID]; k < starts[ID + 1]; ++k)
    sum += values[k] * x[columns[k]];
  x[ID] = sum;
}

// The access in the loop comes first, although it is written last.
// CHECK-LABEL: kernel ordered
// CHECK:      report.cl:[[#@LINE+9]]:12: remark: neighbouring work-items read 'matrix' at a stride of 'width', which takes a gather
// CHECK-NEXT:   sum += matrix[ID * width + 5 * k];
// CHECK-NEXT:   ^
// CHECK-NEXT: report.cl:[[#@LINE+6]]:12: note: {{.*}}transpose
// CHECK:      report.cl:[[#@LINE+3]]:15: remark: neighbouring work-items read 'records' 64 bytes apart
kernel void ordered(global float *out, global const float *records,
                    global const float *matrix, int width) {
  float sum = records[16 * ID];
  for (int k = 0; k < 100; ++k)
    sum += matrix[ID * width + 5 * k];
  out[ID] = sum;
}
// JSON:      "schema": 1,
// JSON:      "name": "ordered",
// JSON-NEXT: "form": "lanes",
// JSON:      "kind": "gather",
// JSON-NEXT: "file": "{{.*}}report.cl",
// JSON-NEXT: "line": [[#@LINE-8]],
// JSON-NEXT: "column": 12,
// JSON-NEXT: "percent": {{[5-9][0-9]}},
// JSON-NEXT: "cause": "neighbouring work-items read 'matrix'
// JSON-NEXT: "advice": "let neighbouring

// CHECK-LABEL: kernel calls
// CHECK:       report.cl:[[#@LINE+1]]:{{.*}} remark: neighbouring work-items write 'wide' 128 bytes apart
__attribute__((noinline)) void put(global int *p) { *p = 1; }
kernel void calls(global int *wide) { put(wide + 32 * ID); }

// CHECK-LABEL: kernel accident
// CHECK:       report.cl:[[#@LINE+1]]:{{.*}} remark: a constant without 'f' {{.*}} [double]
kernel void accident(global float *a) { a[ID] = exp(-a[ID] * 0.1); }
// CHECK-LABEL: kernel intended
kernel void intended(global double *out, global float *a) { out[ID] = a[ID] * 0.1; }

// CHECK-LABEL: kernel picture
// CHECK:       report.cl:[[#@LINE+2]]:13: remark: 'read_imagef' {{.*}} [image]
kernel void picture(global float4 *out, read_only image2d_t in) {
  out[ID] = read_imagef(in, (int2)(ID, 0));
}

// CHECK-LABEL: kernel escapes
// CHECK:       report.cl:[[#@LINE+3]]:3: remark: work-items leave this loop at different times
kernel void escapes(global float *a) {
  float x = a[ID];
  while (x < 100)
    x = x * x + 1;
  a[ID] = x;
}

// CHECK-LABEL: kernel locks
// CHECK-NEXT:  vector width: 1{{$}}
// CHECK:       report.cl:[[#@LINE+1]]: remark: the kernel runs one work-item at a time, as it waits
kernel void locks(volatile global int *lock) {
  while (atomic_xchg(lock, 1))
    ;
  lock[1] += 1;
  atomic_xchg(lock, 0);
}
