// RUN: not oclc-check %faulty | %reports
// RUN: not oclc-check --lanes-from=0 %faulty | %reports
// RUN: oclc-check %clean
// RUN: oclc-check --lanes-from=0 %clean

#define ID get_global_id(0)

// launch: send 4 4 pipe:16 iota:4
kernel void send(write_only pipe int out, global int *data) {
  write_pipe(out, data + ID + FAULT);
  // CHECK: :[[@LINE-1]]:3: error: read of 4 bytes past the end of buffer 'data'
}

// launch: receive 4 4 again:2 zeros:4
kernel void receive(read_only pipe int in, global int *out) {
  read_pipe(in, out + (FAULT ? 0 : ID));
  // CHECK: :[[@LINE-1]]:3: error: write of 4 bytes races with a write
}

// launch: empty 1 1 pipe:1 zeros:1
kernel void empty(read_only pipe int in, global int *out) {
  int packet;
  if (read_pipe(in, &packet) == 0 || FAULT)
    *out = packet;
  // CHECK: :[[@LINE-1]]:{{.*}} error: an uninitialized value is stored
}

// launch: unset 1 1 pipe:1
kernel void unset(write_only pipe int out) {
  int packet;
  if (!FAULT)
    packet = 1;
  write_pipe(out, &packet);
  // CHECK: :[[@LINE-1]]:3: error: an uninitialized value is stored
  // CHECK: note: the value is computed from private variable 'packet'
}

// launch: reserved 4 4 pipe:16
kernel void reserved(write_only pipe int out) {
  int packet = ID;
  reserve_id_t all = work_group_reserve_write_pipe(out, 4);
  write_pipe(out, all, ID + FAULT, &packet);
  // CHECK: :[[@LINE-1]]:3: error: the reservation that 'write_pipe' is given has no packet 4 [out-of-bounds]
  if (ID < 4 - FAULT)
    work_group_commit_write_pipe(out, all);
  // CHECK: :[[@LINE-1]]:5: error: 'work_group_commit_write_pipe' is reached by only 3 of the 4
}

// launch: counts 4 4 pipe:16
kernel void counts(write_only pipe int out) {
  reserve_id_t all = sub_group_reserve_write_pipe(out, FAULT ? ID + 4 : 4);
  // CHECK: :[[@LINE-1]]:{{.*}} error: 'sub_group_reserve_write_pipe' is reached with different arguments
  int packet = ID;
  write_pipe(out, all, ID, &packet);
  sub_group_commit_write_pipe(out, all);
}
