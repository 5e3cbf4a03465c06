// launch: first 4 4 zeros:2
kernel void first(global int *out) { out[get_global_id(0)] = 1; }
// launch: first 4 4 zeros:2
// launch: second 2 2 zeros:1
kernel void second(global int *out) { *out = get_global_id(0) + "\"[{"[0]; }

// Each place is reported once, and counted over all launches and processes.
// RUN: not oclc-check oclc-launch %s 2>&1 | %reports
// RUN: not env OCLC_CHECK=1 oclc-launch %s 2>&1 | %reports
// CHECK: <source>:2:60: error: write
// CHECK: <source>:5:44: error: write
// CHECK: oclc-check: 5 errors at 2 places
// CHECK-NEXT: <source>:2:60: out-of-bounds, 4 times, in 'first'
// CHECK-NEXT: <source>:5:44: data-race, 1 time
// RUN: not oclc-check sh -c 'oclc-launch %s; oclc-launch %s; true' 2>&1 \
// RUN:   | grep 'oclc-check: 10 errors at 2 places'

// RUN: not oclc-check --disable=data-race oclc-launch %s 2>&1 | grep '4 errors at 1 place'
// RUN: not env OCLC_CHECK='--checks=data-race --stop' oclc-launch %s 2>&1 | grep '1 error at 1 place'
// RUN: not oclc-check --stop oclc-launch %s 2>&1 | grep '1 error at 1 place'

// The program's own failure comes first.
// RUN: sh -c 'oclc-check --exit-status=42 oclc-launch %s; test $? = 42'
// RUN: sh -c 'oclc-check sh -c "oclc-launch %s; exit 7"; test $? = 7'
// RUN: not oclc-check sh -c 'kill -KILL $$' 2>&1 | FileCheck %s --check-prefix=KILLED
// KILLED: the program was ended by a signal
// KILLED: warning: no kernel was checked

// RUN: printf '# Known.\nout-of-bounds:fir*\napi,data-race: <source>:5\n' > %t.known
// RUN: oclc-check --suppress=%t.known oclc-launch %s 2>&1 | grep 'no errors'
// RUN: printf 'data-race:first\nall:<source>:50\n' > %t.known
// RUN: not oclc-check --suppress=%t.known oclc-launch %s 2>&1 | %reports

// RUN: not oclc-check --sarif=%t.sarif oclc-launch %s
// RUN: python3 -m json.tool %t.sarif | FileCheck %s --check-prefix=SARIF
// SARIF: "startColumn": 60,
// SARIF-NEXT: "startLine": 2
// SARIF: "occurrenceCount": 4,
// SARIF: "ruleId": "out-of-bounds",
// SARIF: + \"\\\"[{\"[0]; }"
// SARIF: "version": "2.1.0"

// RUN: not oclc-check --checks=races true 2>&1 | grep "error: unknown kind 'races'"
// RUN: not oclc-check --suppress=%s true 2>&1 | grep "line 1: unknown kind"
// RUN: not oclc-check --sarif true 2>&1 | grep "needs a value"
// RUN: not oclc-check ./missing 2>&1 | grep "cannot run './missing'"
// RUN: not env OCLC_CHECK=--al oclc-launch %s 2>&1 | grep "in OCLC_CHECK: unknown option '--al'"

// RUN: not oclc-check --stop gdb -q -batch -ex run -ex 'bt 1' --args oclc-launch %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=GDB
// GDB: error: write of 4 bytes past the end
// GDB: SIGTRAP
// GDB: #0 {{.*}}first{{.*}}.cl:2
